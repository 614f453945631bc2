#!/usr/bin/python3
"""Attaches CalculiX (`ccx`, Debian's calculix-ccx) to `flexy verify --solver`. README.md gives the protocol.

Under NLGEOM its elastic material is St Venant and Kirchhoff's. Motion is Newmark's trapezoidal rule.
"""
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

# It prints seven digits.
DESCRIPTION = """protocol 1
name CalculiX
cells hexahedron20 tetra10
laws stvk
analyses static dynamic
takes materials
promises momentum angular-momentum energy
time-order 2
accuracy 1e-6"""

# It numbers their nodes as VTK does.
ELEMENTS = {"tetra": "C3D4", "tetra10": "C3D10", "hexahedron": "C3D8", "hexahedron20": "C3D20"}


def line(*fields: object) -> str:
    """A field has at most 20 characters, and a line at most 16 fields."""
    words = [f"{field:.12e}" if isinstance(field, float) else str(field) for field in fields]
    return ",\n".join(",".join(words[k:k + 15]) for k in range(0, len(words), 15))


def model(problem: dict[str, str], files: dict[str, np.ndarray]) -> Iterator[str]:
    yield "*NODE, NSET=ALL"
    yield from (line(node + 1, *X) for node, X in enumerate(files["nodes"]))
    materials, which = np.unique(files["materials"], axis=0, return_inverse=True)
    for m, (young, poisson, density) in enumerate(materials):
        yield f"*ELEMENT, TYPE={ELEMENTS[problem['cell']]}, ELSET=E{m}"
        yield from (line(cell + 1, *files["cells"][cell].astype(int) + 1) for cell in np.flatnonzero(which == m))
        yield f"*MATERIAL, NAME=M{m}\n*ELASTIC\n{line(young, poisson)}\n*DENSITY\n{line(density)}"
        yield f"*SOLID SECTION, ELSET=E{m}, MATERIAL=M{m}"
    for name in ("displacement", "velocity"):
        initial = files[f"initial-{name}"]
        if initial.any():
            yield f"*INITIAL CONDITIONS, TYPE={name.upper()}"
            yield from (line(node + 1, i + 1, value) for (node, i), value in np.ndenumerate(initial))


def analysis(problem: dict[str, str], files: dict[str, np.ndarray]) -> Iterator[str]:
    """One step of equal increments, in which each load and each moving support has an amplitude of its own."""
    steps, dt = int(problem["steps"]), float(problem["step"])
    cards = []
    for keyword, name in (("*BOUNDARY", "prescribed"), ("*CLOAD", "forces")):
        history = files[name].reshape(steps + 1, -1, 3)
        for node, i in np.argwhere(files["held"] if name == "prescribed" else history.any(axis=0)):
            place = line(node + 1, i + 1, i + 1) if name == "prescribed" else line(node + 1, i + 1)
            if not history[:, node, i].any():
                cards.append(f"{keyword}\n{place}")
                continue
            yield f"*AMPLITUDE, NAME=A{len(cards)}"
            yield from (line(n * dt, value) for n, value in enumerate(history[:, node, i]))
            cards.append(f"{keyword}, AMPLITUDE=A{len(cards)}\n{place},1.0")
    yield f"*STEP, NLGEOM, INC={steps + 1}"
    yield "*CONTROLS, PARAMETERS=FIELD\n1e-7,1e-7,,,1e-7"
    yield "*STATIC, DIRECT" if problem["analysis"] == "static" else "*DYNAMIC, DIRECT, ALPHA=0"
    yield line(dt, steps * dt)
    yield from cards
    yield "*NODE PRINT, NSET=ALL\nU,RF\n*END STEP"


def printed(lines: Iterable[str], heading: str) -> np.ndarray:
    rows, is_wanted = [], False
    for words in filter(None, map(str.split, lines)):
        if not words[0].isdigit():
            is_wanted = words[0] == heading
        elif is_wanted:
            rows.append([float(word) for word in words[1:]])
    return np.array(rows)


def main(folder: Path) -> None:
    problem = dict(row.split() for row in (folder / "problem.txt").read_text().splitlines())
    names = ["nodes", "cells", "materials", "held", "prescribed", "forces", "initial-displacement", "initial-velocity"]
    files = {name: np.loadtxt(folder / f"{name}.txt", ndmin=2) for name in names}
    (folder / "job.inp").write_text("\n".join([*model(problem, files), *analysis(problem, files), ""]))
    run = subprocess.run(["ccx", "job"], cwd=folder, stdout=subprocess.PIPE, text=True)
    print(run.stdout)
    if run.returncode != 0 or "*ERROR" in run.stdout:
        sys.exit(" ".join(run.stdout[run.stdout.find("*ERROR"):].split()[:20]) or "ccx failed")
    lines = (folder / "job.dat").read_text().splitlines()
    np.savetxt(folder / "displacements.txt", printed(lines, "displacements"))
    if problem["analysis"] == "static":  # what it calls RF includes the loads
        np.savetxt(folder / "reactions.txt", printed(lines, "forces") - files["forces"][len(files["nodes"]):])


if __name__ == "__main__":
    if sys.argv[1:] == ["describe"]:
        print(DESCRIPTION)
    else:
        main(Path(sys.argv[2]))
