"""Reads the mesh of an Abaqus or CalculiX deck.

meshio's own reader lacks most plane elements, keeps only the last *NODE block, and can put an
ELSET on the wrong elements.
"""
import re
from pathlib import Path
from typing import Any, Iterator

import meshio
import numpy as np

SOLIDS = {4: "tetra", 10: "tetra10", 8: "hexahedron", 20: "hexahedron20"}
PLANES = {3: "triangle", 6: "triangle6", 4: "quad", 8: "quad8", 9: "quad9"}
# The corners of the faces S1, S2 and so on.
FACES = {"tetra": "012 031 132 230", "hexahedron": "0123 4765 0451 1562 2673 3740",
         "triangle": "01 12 20", "quad": "01 12 23 30"}
UNSUPPORTED = {"NGEN", "NFILL", "NCOPY", "NMAP", "ELGEN", "ELCOPY"}
MOST_GENERATED, MOST_INCLUDED = 10 ** 8, 16


class DeckError(ValueError):
    pass


def cell_type(name: str) -> tuple[str, int]:
    """meshio's name for it, and its number of nodes."""
    for form, types in ((r"D?C3D(\d+)", SOLIDS),
                        (r"(?:CPS|CPEG?|DC2D|M3D|R3D|SFM3D|STRI|S)(\d)", PLANES),
                        (r"(?:T[23]D|R2D)(\d)", {2: "line", 3: "line3"})):
        found = re.match(form, name)
        if found and int(found[1]) in types:
            return types[int(found[1])], int(found[1])
    if re.match(r"B[23][12]", name):
        return ("line", 2) if name[2] == "1" else ("line3", 3)
    cause = ("a prism" if re.match(r"C3D(6|15)", name) else
             "axisymmetric" if name.startswith("CAX") else "unknown")
    raise ValueError(f"element type {name} is {cause}, and not supported")


class Deck:
    def __init__(self) -> None:
        self.place = ""
        self.nodes: dict[int, list[float]] = {}
        self.elements: dict[int, tuple[str, list[int]]] = {}
        self.sets: dict[str, dict[str, list[Any]]] = {"NSET": {}, "ELSET": {}, "SURFACE": {}}
        self.spellings: dict[str, str] = {}
        self.keyword = ""
        self.options: dict[str, str] = {}
        self.pending: list[int] = []
        self.counts = {"PART": 0, "INSTANCE": 0}
        self.moves: list[list[float]] = []
        self.is_assembled = False

    def lines(self, file: Path, depth: int) -> Iterator[str]:
        text = file.read_text(encoding="utf-8-sig", errors="surrogateescape")
        for number, line in enumerate(text.split("\n"), 1):
            self.place = f"line {number}" + (f" of {file.name}" if depth else "")
            line = line.strip()
            if not line or line.startswith("**"):
                continue
            source = line[0] == "*" and re.search(r'INPUT\s*=\s*"?([^,"]*)', line, re.IGNORECASE)
            if not line.upper().startswith("*INCLUDE"):
                yield line
            if source and re.match(r"\*(INCLUDE|NODE|ELEMENT)\s*,", line, re.IGNORECASE):
                if depth == MOST_INCLUDED:
                    raise ValueError("the deck includes itself")
                yield from self.lines(file.parent / source[1].strip(), depth + 1)

    def named(self, kind: str, name: str) -> list[Any]:
        """Names are the same in either case, and keep their first spelling."""
        name = self.spellings.setdefault(name.upper(), name)
        return self.sets[kind].setdefault(name, [])

    def members(self, kind: str, word: str) -> list[int]:
        if word.isdigit():
            return [int(word)]
        for name in (word, word.partition(".")[2]):  # an instance's name may come first
            if name.isdigit():
                return [int(name)]
            if self.spellings.get(name.upper()) in self.sets[kind]:
                return list(dict.fromkeys(self.named(kind, name)))
        raise ValueError(f"there is no {kind} named {word}")

    def begin(self, line: str) -> None:
        if self.pending:
            raise ValueError(f"element {self.pending[0]} has too few nodes: is the file truncated?")
        keyword, *options = line[1:].split(",")
        self.keyword = keyword.replace(" ", "").upper()
        self.options = {key.strip().upper(): value.strip().strip('"')
                        for key, _, value in (option.partition("=") for option in options)}
        self.is_assembled |= self.keyword == "ENDINSTANCE"
        if self.keyword in UNSUPPORTED or (
                self.keyword == "NODE" and self.options.get("SYSTEM", "R").upper() != "R"):
            raise ValueError(f"{line} is not supported: export the mesh with every node listed")
        if self.keyword in self.counts:
            self.counts[self.keyword] += 1
            if self.counts[self.keyword] > 1:
                raise ValueError("a deck of several parts or instances is not supported: write it "
                                 "without parts and assemblies")
        if self.keyword == "ELEMENT":
            self.type, self.width = cell_type(self.options.get("TYPE", "").upper())
        if self.keyword == "NSET" and "ELSET" in self.options:
            for label in self.members("ELSET", self.options["ELSET"]):
                self.named("NSET", self.options["NSET"]).extend(self.elements[label][1])

    def add_element(self, words: list[str]) -> None:
        self.pending += [int(word) for word in words if word]
        label, *nodes = self.pending
        if len(nodes) < self.width:
            return
        if len(nodes) > self.width or label in self.elements:
            raise ValueError(f"element {label} is repeated, or has not {self.width} nodes")
        self.elements[label], self.pending = (self.type, nodes), []
        if "ELSET" in self.options:
            self.named("ELSET", self.options["ELSET"]).append(label)

    def add_to_set(self, words: list[str]) -> None:
        members = self.named(self.keyword, self.options[self.keyword])
        if "GENERATE" in self.options:
            first, last, step = ([int(word) for word in words if word] + [1])[:3]
            if last - first > MOST_GENERATED * step:
                raise ValueError(f"GENERATE makes more than {MOST_GENERATED} members")
            members.extend(range(first, last + 1, step))
        else:
            for word in filter(None, words):
                members.extend(self.members(self.keyword, word))

    def add_to_surface(self, words: list[str]) -> None:
        if self.options.get("TYPE", "").upper() == "NODE":
            self.named("NSET", self.options["NAME"]).extend(self.members("NSET", words[0]))
        elif len(words) > 1 and re.fullmatch(r"[Ss][1-6]", words[1]):
            for label in self.members("ELSET", words[0]):
                name, nodes = self.elements[label]
                face = FACES[name.rstrip("0123456789")].split()[int(words[1][1]) - 1]
                self.named("SURFACE", self.options["NAME"]).append([nodes[int(c)] for c in face])

    def add(self, words: list[str]) -> None:
        if self.keyword == "NODE" and not self.is_assembled:  # later ones are reference points
            x = [float(word.upper().replace("D", "E") or 0) for word in words[1:4]]
            self.nodes[int(words[0])] = (x + [0, 0, 0])[:3]
            if "NSET" in self.options:
                self.named("NSET", self.options["NSET"]).append(int(words[0]))
        elif self.keyword == "ELEMENT":
            self.add_element(words)
        elif self.keyword in ("NSET", "ELSET"):
            if "INSTANCE" in self.options or not self.is_assembled or not words[0].isdigit():
                self.add_to_set(words)
        elif self.keyword == "SURFACE":
            self.add_to_surface(words)
        elif self.keyword == "INSTANCE":
            self.moves.append([float(word or 0) for word in words])
        elif self.keyword == "SYSTEM" and any(float(word or 0) for word in words):
            raise ValueError("*SYSTEM is not supported: export the nodes in global coordinates")

    def points(self) -> Any:
        """Where the instance puts them: a shift, then a turn in degrees about a line."""
        x = np.reshape(list(self.nodes.values()), (-1, 3))
        for move in self.moves:
            if len(move) < 7:
                x = x + (move + [0, 0])[:3]
                continue
            axis, angle = np.subtract(move[3:6], move[:3]), np.radians(move[6])
            axis /= np.linalg.norm(axis)
            across = np.cross(axis, x - move[:3])
            x = x + np.sin(angle) * across + (1 - np.cos(angle)) * np.cross(axis, across)
        return x

    def mesh(self) -> Any:
        index = {label: n for n, label in enumerate(self.nodes)}
        rows: dict[str, list[list[int]]] = {}
        labels: dict[str, list[int]] = {}

        def add_cell(name: str, nodes: list[int], label: int) -> tuple[str, int]:
            if missing := [node for node in nodes if node not in index]:
                raise DeckError(f"element {label} uses node {missing[0]}, which is missing")
            rows.setdefault(name, []).append([index[node] for node in nodes])
            labels.setdefault(name, []).append(label)
            return name, len(rows[name]) - 1

        # A quadratic line has its middle node second.
        cells = {label: add_cell("line", nodes[::2], label) if name == "line3" else
                 add_cell(name, nodes, label) for label, (name, nodes) in self.elements.items()}
        groups = {name: [cells[label] for label in members if label in cells]
                  for name, members in self.sets["ELSET"].items()}
        for name, faces in self.sets["SURFACE"].items():
            groups.setdefault(name, []).extend(
                add_cell(("line", "triangle", "quad")[len(face) - 2], face, 0) for face in faces)
        return meshio.Mesh(
            self.points(), list(rows.items()),
            cell_data={"abaqus:label": list(labels.values())},
            cell_sets={name: [[k for kind, k in members if kind == block] for block in rows]
                       for name, members in groups.items()},
            point_sets={name: [index[label] for label in members if label in index]
                        for name, members in self.sets["NSET"].items()})


def read(file: Path) -> Any:
    deck = Deck()
    try:
        for line in deck.lines(file, 0):
            if line.startswith("*"):
                deck.begin(line)
            else:
                deck.add([word.strip().strip('"') for word in line.split(",")])
        deck.begin("*END")
    except (KeyError, IndexError) as error:
        raise DeckError(f"{deck.place}: *{deck.keyword} needs {error}, which is missing") from error
    except (ValueError, OSError) as error:
        raise DeckError(f"{deck.place}: {error}") from error
    return deck.mesh()
