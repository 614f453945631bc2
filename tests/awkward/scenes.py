"""Makes awkward scenes from a seed, and writes each in any units and orientation.

A scene is first drawn with length, modulus and density 1: a bar along x of that length, which may be
tapered, bent and unevenly divided. A Frame then gives it units, turns it, and perhaps mirrors it.
"""

import math
import random
from dataclasses import dataclass, field


def between(rng, low, high):
    """Evenly in the logarithm."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))


@dataclass
class Frame:
    length: float
    modulus: float
    density: float
    axes: list  # an orthogonal matrix

    @property
    def time(self):
        return self.length * math.sqrt(self.density / self.modulus)

    def vector(self, parts, unit):
        return ["+".join(f"({unit * q!r})*({part})" for q, part in zip(row, parts) if q and part) or "0"
                for row in self.axes]

    def along(self):
        """The drawn x, in the scene's own coordinates."""
        return "(" + "+".join(f"({row[0] / self.length!r})*{x}" for row, x in zip(self.axes, "xyz")) + ")"


def random_frame(rng, dim, turns, mirrors):
    axes = [[float(i == j) for j in range(dim)] for i in range(dim)]
    for i, j in [(0, 1), (1, 2), (0, 1)][:2 * dim - 3] if turns else []:
        angle = rng.uniform(0, 2 * math.pi)
        c, s = math.cos(angle), math.sin(angle)
        axes[i], axes[j] = ([c * a - s * b for a, b in zip(axes[i], axes[j])],
                            [s * a + c * b for a, b in zip(axes[i], axes[j])])
    if mirrors:
        axes[0] = [-a for a in axes[0]]
    return Frame(between(rng, 1e-6, 1e4), between(rng, 1e-3, 1e12), between(rng, 1e-9, 1e4), axes)


@dataclass
class Scene:
    kind: str
    dim: int
    depth: float
    width: float
    shape: list
    cells: list
    degree: int
    poisson: float
    plane: str
    law: str = "hooke"
    alignment: str = "local"
    density: str = "1"  # formulas may hold X and T, for the drawn x and time
    damping: float = 0
    supports: list = field(default_factory=list)  # (place, fixed components or None, move or None)
    loads: list = field(default_factory=list)  # (kind, place or None, value, follows)
    probes: dict = field(default_factory=dict)
    analysis: dict = field(default_factory=dict)
    shortest_pulse: float = 0
    force: float = 0  # of the largest load
    may_turn: bool = True  # a roller lies along the axes
    is_unstable: bool = False  # by Euler's or Beck's load
    is_extreme: bool = False  # so heavily loaded that it may truly buckle, snap or invert

    @property
    def area(self):
        return self.depth * self.width

    @property
    def bending(self):
        return self.area * self.depth**2 / 12

    def across(self, size):
        """A vector along the drawn y, which is the thinnest direction."""
        return ["", size, ""][:self.dim]

    def written(self, frame):
        """The scene's document."""
        def formula(text):
            return str(text).replace("X", frame.along()).replace("T", f"(t/{clock!r})")

        def vector(parts, unit):
            return frame.vector([formula(part) for part in parts], unit)

        clock = frame.time if self.kind == "dynamic" else 1
        units = {"force": frame.modulus * frame.length**(self.dim - 1), "traction": frame.modulus,
                 "gravity": frame.length / frame.time**2,
                 "body_force": frame.modulus / frame.length}
        loads = []
        for kind, place, value, follows in self.loads:
            load = {"at": place} if place else {}
            if kind == "pressure":
                load.update(pressure=f"{frame.modulus!r}*({formula(value)})", follow=follows)
            else:
                load[kind] = vector(value, units[kind])
            loads.append(load)
        supports = [{"at": place, **({"fix": fix} if fix else {}),
                     **({"move": vector(move, frame.length)} if move else {})} for place, fix, move in self.supports]
        analysis = {"type": self.kind, **self.analysis}
        if self.kind == "dynamic":
            analysis["end"] *= frame.time
        return {
            "body": {"map": frame.vector(self.shape, frame.length), "cells": self.cells,
                     **({"plane": self.plane} if self.dim == 2 else {})},
            "material": {"young": frame.modulus, "poisson": self.poisson, "law": self.law,
                         "density": f"{frame.density!r}*({formula(self.density)})",
                         "damping": self.damping * frame.modulus * frame.time},
            "method": {"degree": self.degree, "alignment": self.alignment},
            "supports": supports, "loads": loads, "analysis": analysis, "probes": self.probes}


def draw_body(rng, kind, is_straight=False):
    moves = kind == "dynamic"
    dim = 3 if rng.random() < 0.15 else 2
    depth = 1 / between(rng, 1.5, 12 if moves else 100 if dim == 3 else 5000)
    width = 1 if dim == 2 else min(1, depth * between(rng, 1.3, 3 if moves else 20))
    grading = rng.uniform(-0.5, 0.5)
    s = f"(u*(1+{grading!r}*(1-u)))"
    taper = 0 if is_straight else rng.uniform(-0.4, 0.4)
    y = f"({depth!r}*(v*(1+{rng.uniform(-0.3, 0.3)!r}*(1-v))-0.5)*(1+{taper!r}*{s}))"
    angle = 0 if is_straight or rng.random() < 0.6 else rng.uniform(0.1, min(1.5, 0.6 / depth))
    shape = [f"({1 / angle!r}+{y})*sin({angle!r}*{s})",
             f"{y}*cos({angle!r}*{s})-{2 / angle!r}*sin({angle / 2!r}*{s})^2"] if angle else [s, y]
    degree = rng.choice([1, 2, 2, 3, 3] if moves else [1, 2, 3, 4, 4, 5, 5, 6])
    if dim == 3:
        degree = min(degree, 2 if moves else 3)
    cells = [rng.randint(2, 4 if moves or dim == 3 else 12), rng.randint(1, 1 if dim == 3 else 2), 1][:dim]
    poisson = rng.choice([0, rng.uniform(-0.5, 0.45), rng.uniform(0.1, 0.4), rng.uniform(0.1, 0.4),
                          0.5 - between(rng, 0.01 if moves else 1e-5, 0.04)])
    scene = Scene(kind, dim, depth, width, (shape + [f"{width!r}*(w-0.5)"])[:dim], cells, degree, poisson,
                  rng.choice(["stress", "strain"]))
    scene.law = rng.choice(["hooke"] * 4 + ["stvk", "neo-hookean", "fixed-corotated", "metric"])
    if scene.law == "hooke" and rng.random() < 0.2 and not is_straight:
        scene.alignment = "classical"
    scene.density = rng.choice(["1", "1+2*u+v", f"u < {rng.random()!r} ? {between(rng, 0.2, 5)!r} : 1"])
    return scene


def draw_supports(rng, scene, may_be_free):
    """Returns how many times stiffer than a cantilever the bar is, roughly."""
    root, tip = {"u": 0}, {"u": 1}
    choice = rng.choice(["clamp", "clamp", "clamps", "roller"] + ["free"] * may_be_free)
    if choice != "free":
        scene.supports.append((root, None, None))
    if choice == "clamps":
        scene.supports.append((tip, None, None))
    if choice == "roller":
        scene.supports.append((tip, ["y"], None))
        scene.may_turn = False
    return {"clamp": 1, "free": 1, "roller": 10, "clamps": 30}[choice]


def draw_load(rng, scene, force, history="", is_held_at_tip=False):
    """A load of about that total, mostly across the bar."""
    scene.force = max(scene.force, abs(force))
    brief = 4e-5 * scene.analysis["end"] / scene.shortest_pulse if history else 0  # the limit on both at once
    width = between(rng, max(brief, 2e-4 if scene.dim == 2 else 0.01), 0.5)
    start = rng.choice([rng.uniform(0.2, 0.9 - width), 1 / scene.cells[0]])
    s = rng.choice(["u", "X"])
    patch = rng.choice([f"({start!r} < {s} < {start + width!r})", f"({s} >= {start!r} && {s} <= {start + width!r})",
                        f"exp(-pi*(({s}-{start + width / 2!r})/{width!r})^2)"])
    if scene.dim == 3 and rng.random() < 0.5:
        patch += "*(w > 0.37)"
    times = f"*({history})" if history else ""
    kinds = ["gravity", "pressure", "pressure", "traction", "body_force"]
    kind = rng.choice(kinds + ["force"] * 2 * (not is_held_at_tip))
    on_face = f"{force / width / scene.width!r}*{patch}{times}"
    if kind == "pressure":
        scene.loads.append((kind, {"v": 1}, on_face, scene.alignment == "local" and rng.random() < 0.4))
    elif kind == "traction":
        scene.loads.append((kind, {"v": 0}, scene.across(on_face), False))
    elif kind == "force":
        scene.loads.append((kind, {"u": 1}, [f"{0.3 * force!r}{times}", f"{force!r}{times}", ""][:scene.dim], False))
    else:
        part = f"*(u > {start!r})" if kind == "body_force" else ""
        scene.loads.append((kind, None, scene.across(f"{force / scene.area!r}{part}{times}"), False))


def draw_probes(rng, scene):
    inside = dict(zip("uvw", [rng.uniform(0.25, 0.45), rng.choice([0.1, 0.9]), 0.4][:scene.dim]))
    scene.probes = {"move": {"at": {"u": 0.6}, "quantity": "displacement"}}
    others = {"stress": {"at": inside, "quantity": "stress"}, "energy": {"quantity": "energy"},
              "hold": {"at": {"u": 0}, "quantity": "reaction"} if scene.supports else {"quantity": "momentum"}}
    scene.probes.update({name: probe for name, probe in others.items() if rng.random() < 0.6})


def draw_column(rng, kind):
    """A straight cantilever under a thrust, well under or well over the load at which it gives way."""
    scene = draw_body(rng, kind, is_straight=True)
    while scene.depth > 0.05 or scene.degree < 3 or not 0 <= scene.poisson < 0.4:
        scene = draw_body(rng, kind, is_straight=True)
    scene.supports.append(({"u": 0}, None, None))
    scene.density = "1"
    scene.is_unstable = rng.random() < 0.5
    follows = scene.dim == 2 and rng.random() < 0.4
    share = between(rng, 1.5, 2 if follows else 12) if scene.is_unstable else rng.uniform(0.05, 0.8)
    critical = (20.05 if follows else math.pi**2 / 4) * scene.bending
    scene.loads.append(("pressure", {"u": 1}, repr(share * critical / scene.area), follows))
    return scene


def draw_loaded(rng, kind):
    scene = draw_body(rng, kind)
    stiffness = draw_supports(rng, scene, may_be_free=False)
    scene.is_extreme = rng.random() < 0.15
    # With both ends held a bent bar is an arch, which bears little before it snaps.
    most = 0.3 * min(scene.depth, 0.05) if stiffness > 1 else min(0.5, 0.01 / scene.depth)
    deflection = most * (between(rng, 1, 30) if scene.is_extreme else between(rng, 1e-12, 1) ** rng.choice([0.1, 1]))
    if stiffness == 30 and rng.random() < 0.3:
        scene.supports[1] = ({"u": 1}, None, scene.across(repr(deflection)))
    else:
        for share in [1, 0.6][:rng.randint(1, 2)]:  # loads that cancel leave no result to be relative to
            force = rng.choice([-share, share]) * deflection * stiffness * scene.bending
            draw_load(rng, scene, force, "", stiffness > 1)
    return scene


def draw_static(rng):
    scene = draw_column(rng, "static") if rng.random() < 0.12 else draw_loaded(rng, "static")
    scene.analysis = {"steps": rng.choice([1, 1, 3])}
    draw_probes(rng, scene)
    return scene


def draw_modes(rng):
    choice = rng.random()
    if choice < 0.4:
        scene = draw_column(rng, "modes") if choice < 0.15 else draw_loaded(rng, "modes")
    else:
        scene = draw_body(rng, "modes")
        draw_supports(rng, scene, may_be_free=True)
        if rng.random() < 0.15 and scene.depth > 0.01:  # its modes are then clustered
            scene.supports = [({"v": 0}, None, None)]
    scene.analysis = {"count": rng.randint(1, 4) + (0 if scene.supports else 3 * scene.dim - 3)}
    return scene


def draw_history(rng, scene, end, is_smooth):
    """A function of time whose greatest value is 1, and its impulse."""
    width = end * between(rng, 1.05e-4, 0.3)
    start = rng.uniform(0.05, 0.6) * end
    x = f"((T-{start!r})/{width!r})"
    scene.shortest_pulse = width
    pulses = [f"exp(-pi*({x}-0.5)^2)", f"(0 < {x} < 1 ? sin(pi*{x})^2 : 0)", f"max(0, 1-abs(2*{x}-1))"]
    if not is_smooth:
        pulses.append(f"({x} > 0 && {x} < 1)")
    lasting = [f"min(max({x}, 0), 1)", f"sin({rng.uniform(2, 20) / end!r}*T)"] + [f"({x} >= 0)", ""] * (not is_smooth)
    return (rng.choice(pulses), width) if rng.random() < 0.6 else (rng.choice(lasting), end)


def draw_dynamic(rng):
    scene = draw_body(rng, "dynamic")
    stiffness = draw_supports(rng, scene, may_be_free=True)
    frequency = min(1.5, scene.depth * math.sqrt(stiffness))
    end = between(rng, 0.3, 6) / frequency
    size = between(rng, 1e-12, 1) ** rng.choice([0.1, 1]) * (0.02 if stiffness == 1 else 0.1 * min(scene.depth, 0.05))
    scene.analysis = {"end": end, "frames": rng.choice([7, 20, 50])}
    scene.damping = rng.choice([0, 0, between(rng, 1e-3, 0.1) * scene.depth])
    if scene.supports and rng.random() < 0.25:
        history, duration = draw_history(rng, scene, end, is_smooth=True)
        quick = min(1, 0.3 * scene.shortest_pulse)  # so that it moves well under the speed of sound
        scene.supports[0] = ({"u": 0}, None, scene.across(f"{0.1 * size * quick!r}*{history}"))
    else:
        history, duration = draw_history(rng, scene, end, is_smooth=False)
        draw_load(rng, scene, size * stiffness * scene.bending * min(10, end / duration), history, stiffness > 1)
    integrator = rng.choice(["rk45"] * 6 + ["adams", "adams", "midpoint", "midpoint", "implicit-euler", "euler"])
    if integrator == "implicit-euler" and scene.degree == 1 and scene.dim == 2 and scene.cells[0] == 2:
        integrator = "rk1imp"
    scene.analysis["integrator"] = integrator
    draw_probes(rng, scene)
    return scene


def draw(seed):
    """A scene, and two frames for it: the second is turned and mirrored."""
    rng = random.Random(seed)
    scene = rng.choices([draw_static, draw_modes, draw_dynamic], [0.45, 0.28, 0.27])[0](rng)
    return scene, random_frame(rng, scene.dim, False, False), random_frame(rng, scene.dim, scene.may_turn, True)
