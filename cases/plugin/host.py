"""Serves one plug-in in Python to Flexy, over the socket on descriptor 3.

A message is three 64-bit numbers (its kind, the instance that it concerns, and its length in bytes), and then doubles
or text. python_process.h lists the kinds.
"""
from __future__ import annotations

import difflib
import enum
import faulthandler
import importlib.machinery
import inspect
import json
import os
import socket
import struct
import sys
import traceback
import types
from typing import Any, Callable

try:
    import numpy as np
except ImportError:
    sys.exit(127)  # as if there were no Python

Kind = enum.IntEnum("Kind", "describe start stop extract energy stress force variation step factor solve answer error")
HEADER = struct.Struct("=3Q")

# Each kind of method has the first of its functions. A function is handed the arguments that it names.
AT_POINTS = ["F", "H", "R", "lam", "mu", "dim", "state"]
AT_NODES = ["u", "mesh", "lam", "mu", "dim", "state"]
FUNCTIONS: dict[str, dict[str, list[str]]] = {
    "extractor": {"extract": ["F", "R", "dim", "state"], "start": []},
    "law": {"stress": AT_POINTS, "energy": AT_POINTS, "variation": AT_POINTS + ["dF", "dR"], "start": []},
    "scheme": {"force": AT_NODES, "energy": AT_NODES, "variation": AT_NODES + ["du"],
               "start": ["mesh", "lam", "mu", "dim"]},
    "integrator": {"step": ["motion", "t", "h", "u", "v", "state"], "start": []},
}
SETTINGS: dict[str, type] = {
    "name": str, "summary": str, "order": int, "accuracy": float, "only_dim": int, "equals": str, "reach": int,
    "remembers": bool, "objective": bool, "has_degree": bool, "needs_no_lattice": bool, "needs_simplices": bool,
}


class Misuse(Exception):
    """The plug-in does not keep to the interface. No traceback would say more."""


def send(kind: Kind, payload: bytes) -> None:
    channel.sendall(HEADER.pack(kind, 0, len(payload)) + payload)


def read(size: int) -> bytearray:
    data = bytearray(size)
    if incoming.readinto(data) != size:
        raise EOFError
    return data


def receive() -> tuple[Kind, int, bytearray]:
    kind, instance, size = HEADER.unpack(read(HEADER.size))
    return Kind(kind), instance, read(size)


def shaped(value: Any, shape: tuple[int, ...], verb: str = "returned") -> np.ndarray:
    try:
        array = np.asarray(value)
    except ValueError:  # its rows differ in length
        array = np.asarray(None)
    if array.dtype.kind not in "fiu":
        what = "None" if value is None else f"a {type(value).__name__} that is no array of real numbers"
        raise Misuse(f"{verb} {what}, where Flexy needs the shape {shape}")
    if array.shape != shape:
        raise Misuse(f"{verb} the shape {array.shape}, where Flexy needs {shape}")
    return array.astype(np.float64, copy=False)


def tensors(value: Any, count: int, dim: int, corner: float) -> np.ndarray:
    if dim == 3 or getattr(value, "shape", None) != (count, 2, 2):
        return shaped(value, (count, 3, 3))
    padded = np.zeros((count, 3, 3))
    padded[:, :2, :2] = shaped(value, (count, 2, 2))
    padded[:, 2, 2] = corner
    return padded


class Motion:
    """What an integrator is given: flexy_motion in method.h."""

    def __init__(self, dim: int, steps: int, mass: np.ndarray, constrained: np.ndarray) -> None:
        self.dim, self.steps, self.mass, self.constrained = dim, steps, mass, constrained

    def _ask(self, kind: Kind, numbers: list[float], *vectors: Any) -> np.ndarray:
        parts = [shaped(each, self.mass.shape, f"gave motion.{kind.name}()") for each in vectors]
        send(kind, np.concatenate([np.array(numbers, float)] + parts).tobytes())
        return np.frombuffer(receive()[2])

    def force(self, t: float, u: np.ndarray, v: np.ndarray) -> np.ndarray:
        return self._ask(Kind.force, [t], u, v)

    def factor(self, t: float, u: np.ndarray, v: np.ndarray,
               by_mass: float = 0, by_damping: float = 0, by_stiffness: float = 0) -> bool:
        return bool(self._ask(Kind.factor, [t, by_mass, by_damping, by_stiffness], u, v)[0])

    def solve(self, right_side: np.ndarray) -> np.ndarray:
        return self._ask(Kind.solve, [], right_side)


def read_setting(key: str, value: Any) -> Any:
    wanted = SETTINGS[key]
    if not isinstance(value, (int, float) if wanted is float else wanted) or value != value:
        raise Misuse(f"sets `{key}` to {value!r:.40}, where Flexy needs a value of type {wanted.__name__}")
    return value if wanted in (str, bool) else wanted(max(-1e9, min(value, 1e9)))


def read_parameters(given: Any) -> dict[str, list[float]]:
    try:
        rows = {str(name): np.array(value if np.ndim(value) else (value, 0, 0), float) for name, value in given.items()}
        if all(row.shape == (3,) and not np.isnan(row).any() and np.isfinite(row[0]) for row in rows.values()):
            return {name: np.nan_to_num(row).tolist() for name, row in rows.items()}
    except (AttributeError, TypeError, ValueError):
        pass
    raise Misuse("must give `parameters` as {name: value} or {name: (value, least, most)}")


class Plugin:
    def __init__(self, file: str) -> None:
        sys.path.insert(0, os.path.dirname(os.path.abspath(file)))
        loader = importlib.machinery.SourceFileLoader("flexy_plugin", file)
        module = sys.modules[loader.name] = types.ModuleType(loader.name)
        module.__file__ = file
        exec(loader.source_to_code(loader.get_data(file), file), vars(module))
        self.members = {key: value for key, value in vars(module).items() if value is not getattr(np, key, module)}
        mains = {next(iter(functions)): kind for kind, functions in FUNCTIONS.items()}
        found = [main for main in mains if callable(self.members.get(main))]
        if len(found) != 1:
            raise Misuse("must define exactly one of the functions extract, stress, force and step, but has "
                         + (" and ".join(found) or "none"))
        self.kind = mains[found[0]]
        self.parameters = read_parameters(self.members.get("parameters", {}))
        self.arguments = {name: self.arguments_of(name, offered)
                          for name, offered in FUNCTIONS[self.kind].items() if callable(self.members.get(name))}
        self.instances: dict[int, dict[str, Any]] = {}

    def arguments_of(self, function: str, offered: list[str]) -> list[str]:
        for name in set(offered) & set(self.parameters):
            raise Misuse(f"has a parameter `{name}`, which is the name of an argument of {function}()")
        offered = offered + list(self.parameters)
        named = inspect.signature(self.members[function]).parameters.values()
        if any(each.kind == each.VAR_KEYWORD for each in named):
            return offered
        for each in named:
            if each.name not in offered and each.default is each.empty:
                raise Misuse(f"gives {function}() an argument `{each.name}`; it may name these: "
                             + (", ".join(offered) or "none"))
        return [each.name for each in named if each.name in offered]

    def describe(self) -> dict[str, Any]:
        for key in ("promises", "parameters", "accuracy", "only_dim", "remembers", "objective", "variation"):
            for near in [] if key in self.members else difflib.get_close_matches(key, self.members, 1, 0.85):
                print(f"flexy: warning: {sys.argv[1]} has `{near}`, which Flexy does not read; it reads `{key}`")
        promises = self.members.get("promises", [])
        if not isinstance(promises, (list, tuple, set)) or not all(isinstance(each, str) for each in promises):
            raise Misuse('must give `promises` as a list of names, such as ["invariant", "keeps energy"]')
        return {"name": os.path.splitext(os.path.basename(sys.argv[1]))[0],
                "summary": (self.members.get("__doc__") or "").strip().split("\n")[0],
                **{key: read_setting(key, self.members[key]) for key in SETTINGS if key in self.members},
                "kind": self.kind, "functions": dict.fromkeys(self.arguments, True), "promises": list(promises),
                "parameters": self.parameters, "python": sys.executable}

    def call(self, function: str, given: dict[str, Any]) -> Any:
        return self.members[function](**{name: given[name] for name in self.arguments[function]})

    def start(self, given: dict[str, Any]) -> dict[str, Any]:
        if "mesh" in given:
            mesh = given["mesh"] = types.SimpleNamespace(**given["mesh"])
            mesh.rest = np.reshape(mesh.rest, (-1, mesh.dim))
            mesh.blocks = [types.SimpleNamespace(**{key: np.array(value) if isinstance(value, list) else value
                                                    for key, value in block.items()}) for block in mesh.blocks]
            for block in mesh.blocks:
                block.nodes = block.nodes.reshape(len(block.mu), -1)
                block.reference = block.reference.reshape(-1, mesh.dim)
        given["state"] = self.call("start", given) if "start" in self.arguments else types.SimpleNamespace()
        return given

    def at_points(self, function: str, given: dict[str, Any], points: dict[str, np.ndarray]) -> np.ndarray:
        """numpy raises for a whole array where C would give NaN at one point, which an extreme F excuses."""
        F = points["F"]
        try:
            value = self.call(function, {**given, **points})
        except np.linalg.LinAlgError:
            if len(F) > 1:
                halves = [{key: np.array_split(each, 2)[half] for key, each in points.items()} for half in (0, 1)]
                return np.concatenate([self.at_points(function, given, half) for half in halves])
            if np.sum(F * F) < 9 and np.linalg.det(F[0]) > 0.25:
                raise
            return np.full((1,) if function == "energy" else (1, 3, 3), np.nan)
        if function == "energy":
            return shaped(value, (len(F),))
        return tensors(value, len(F), given["dim"], function == "extract")

    def at_nodes(self, function: str, given: dict[str, Any], fields: dict[str, np.ndarray]) -> np.ndarray:
        """The same, where only the first call is known to be an ordinary one."""
        shape = () if function == "energy" else fields["u"].shape
        try:
            value = self.call(function, {**given, **fields})
        except np.linalg.LinAlgError:
            if "has answered" not in given:
                raise
            value = np.full(shape, np.nan)
        given["has answered"] = True
        return shaped(value, shape)

    def compute(self, function: str, given: dict[str, Any], data: np.ndarray) -> np.ndarray:
        if self.kind == "extractor":
            points = dict(zip(("F", "R"), data[1:].reshape(2, -1, 3, 3)))
            return self.at_points(function, {**given, "dim": int(data[0])}, points)
        if self.kind == "law":
            points = dict(zip(("H", "R", "dF", "dR"), data[3:].reshape(4 if function == "variation" else 2, -1, 3, 3)))
            points["F"] = points["H"] + np.eye(3)
            moduli = {"dim": int(data[0]), "lam": float(data[1]), "mu": float(data[2])}
            return self.at_points(function, {**given, **moduli}, points)
        if self.kind == "scheme":
            shape = given["mesh"].rest.shape
            return self.at_nodes(function, given, dict(zip(("u", "du"), data.reshape(-1, *shape))))
        u, v, mass, constrained = data[4:].reshape(4, -1)
        motion = Motion(int(data[0]), int(data[1]), mass, constrained != 0)
        t, h = data[2:4].tolist()
        value = self.call(function, {**given, "motion": motion, "t": t, "h": h, "u": u, "v": v})
        return np.empty(0) if value is False else shaped(value, (2, len(u)), "should return u and v, but returned")

    def answer(self, kind: Kind, instance: int, payload: bytearray) -> bytes:
        if kind == Kind.describe:
            return json.dumps(self.describe()).encode()
        if kind == Kind.start:
            self.instances[instance] = self.start(json.loads(payload))
        elif kind == Kind.stop:
            del self.instances[instance]
        else:
            return self.compute(kind.name, self.instances[instance], np.frombuffer(payload)).tobytes()
        return b""


def explain(error: BaseException) -> str:
    """One line, and then the traceback without this file's frames."""
    if isinstance(error, Misuse):
        return f"{error}\n"
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(("<flexy>", "<frozen"))]
    lines = [frame.lineno for frame in report.stack if frame.filename == sys.argv[1]]
    place = f" at line {lines[-1]} of {os.path.basename(sys.argv[1])}" if lines else ""
    hint = f"; this is {sys.executable}, and FLEXY_PYTHON names another" if isinstance(error, ImportError) else ""
    words = " ".join(str(error).split())[:200]
    return f"raised {type(error).__name__}{place}{': ' if words else ''}{words}{hint}\n" + "".join(report.format())


def attempt(work: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return work(*arguments)
    except BaseException as error:  # sys.exit() too
        send(Kind.error, explain(error).encode(errors="replace"))
        return None


def serve() -> None:
    plugin = None
    while True:
        request = receive()
        plugin = plugin or attempt(Plugin, sys.argv[1])
        answer = attempt(plugin.answer, *request) if plugin else None
        if answer is not None:
            send(Kind.answer, answer)


os.closerange(4, 4096)
os.set_inheritable(3, False)
channel = socket.socket(fileno=3)
channel.setblocking(True)
incoming = channel.makefile("rb")
faulthandler.enable()
np.seterr(all="ignore")  # Flexy judges each NaN itself, and Newton's method may stray
try:
    serve()
except (EOFError, ConnectionError):
    pass
