"""convert.py FILE FOLDER mesh|fields: reads FILE through meshio, and writes FOLDER/converted.

That holds 8-byte integers and doubles, with a count before each list and each name:
  points  x, y, z
  lists   shape, degree, is incomplete, cells (tag, nodes in VTK's order)
  groups  name, number, list, cells
  fields  name, components, three values a point
"""
import contextlib
import io
import itertools
import math
import re
import sys
from pathlib import Path
from typing import Any, BinaryIO, Iterator

try:
    import meshio
    import numpy as np
except ImportError:
    sys.exit(127)

import abaqus

Array = Any
Kind = tuple[int, int, bool]
VERTEX, LINE, TRIANGLE, QUAD, TETRA, HEXAHEDRON = range(6)
DIM = (0, 1, 2, 2, 3, 3)
CORNERS = (1, 2, 3, 4, 4, 8)
SHAPES = {name: shape for shape, names in enumerate([
    "vertex", "line line3 line4 VTK_LAGRANGE_CURVE", "triangle triangle6 VTK_LAGRANGE_TRIANGLE",
    "quad pixel quad8 quad9 VTK_LAGRANGE_QUADRILATERAL", "tetra tetra10 VTK_LAGRANGE_TETRAHEDRON",
    "hexahedron hexahedron20 hexahedron27 VTK_LAGRANGE_HEXAHEDRON"]) for name in names.split()}
# The arrays whose values are a format's region numbers, the likeliest first.
MARKERS = (r"gmsh:physical|.*:(ref|material|index|tag|zone)|cell_tags",
           r"(material|region|subdomain|cellentity|attribute|marker|tag|ref)_?(ids?|s)?")
MOST_NAMED_VALUES = 1000


class Unsupported(ValueError):
    pass


def kind_of(block: Any) -> Kind:
    if block.type not in SHAPES:
        name = block.type.replace("wedge", "prism")
        raise ValueError(f"its cells of type {name} are not supported: Flexy reads triangles, "
                         "quadrilaterals, tetrahedra and hexahedra")
    shape, width = SHAPES[block.type], block.data.shape[1]
    if block.type in ("quad8", "hexahedron20"):
        return shape, 2, True
    dim = DIM[shape]
    for p in range(1, 7):
        if width == (math.comb(p + dim, dim) if shape in (TRIANGLE, TETRA) else (p + 1) ** dim):
            return shape, p, False
    raise ValueError(f"its cells of type {block.type} with {width} nodes are not supported")


def in_vtk_order(block: Any, degree: int, points: Array) -> Array:
    nodes = np.array(block.data, dtype=np.int64)
    if block.type == "pixel":
        return nodes[:, [0, 1, 3, 2]]
    if block.type == "VTK_LAGRANGE_HEXAHEDRON" and degree > 1:
        # VTK 9 swapped two edges, and not every writer's version number says which it follows.
        a, b = (8 + edge * (degree - 1) + np.arange(degree - 1) for edge in (10, 11))
        apart = points[nodes[:, a[0]]] - points[nodes[:, b[0]]]
        if np.sum(apart * (points[nodes[:, 2]] - points[nodes[:, 3]])) < 0:
            nodes[:, a], nodes[:, b] = nodes[:, b], nodes[:, a]
    return nodes


def read_vtu(file: Path, scratch: Path) -> Any:
    data = file.read_bytes()
    if data.partition(b"<AppendedData")[0].count(b"<Piece ") > 1:
        raise Unsupported("it is in several pieces, of which meshio would keep one: merge them")
    # meshio refuses version 2, which differs only in those two edges.
    copy = scratch / "copy.vtu"
    copy.write_bytes(re.sub(rb"(<VTKFile[^>]*version=.)2\.\d", rb"\g<1>1.0", data, count=1))
    return meshio.vtu.read(copy)


def read_pvtu(file: Path, scratch: Path) -> Any:
    """The pieces side by side, without their ghost cells. They share no points."""
    pieces = [read_vtu(file.parent / name, scratch)
              for name in re.findall(r'Source="([^"]*)"', file.read_text())]
    cells, first = [], 0
    for piece in pieces:
        ghosts = piece.cell_data.get("vtkGhostType", [np.zeros(len(b)) for b in piece.cells])
        cells += [(block.type, first + block.data[np.ravel(is_ghost) == 0])
                  for block, is_ghost in zip(piece.cells, ghosts)]
        first += len(piece.points)
    return meshio.Mesh(np.concatenate([piece.points for piece in pieces]), cells,
                       {name: np.concatenate([piece.point_data[name] for piece in pieces])
                        for name in pieces[0].point_data})


def read_xdmf(file: Path) -> Any:
    if b'"Temporal"' not in file.read_bytes():
        return meshio.xdmf.read(str(file))
    with meshio.xdmf.TimeSeriesReader(file) as series:
        points, cells = series.read_points_cells()
        fields = {}
        for series.collection in series.domain.findall("Grid[@CollectionType='Temporal']"):
            fields.update(series.read_data(len(series.collection) - 1)[1])
        return meshio.Mesh(points, cells, fields)


def read_tetgen(file: Path) -> Any:
    for part in (file.with_suffix(".node"), file.with_suffix(".ele")):
        if not re.search(r"^\s*\d", part.read_text(), re.MULTILINE):  # meshio would never return
            raise Unsupported(f"{part.name} is empty")
    mesh = meshio.tetgen.read(file)
    if file.with_suffix(".face").exists():
        first = int(np.loadtxt(file.with_suffix(".node"), usecols=0, max_rows=2)[1])
        with file.with_suffix(".face").open() as lines:
            count, is_marked = np.loadtxt(lines, dtype=int, max_rows=1)
            if count and is_marked:
                faces = np.loadtxt(lines, dtype=int, ndmin=2)
                mesh.cells.append(meshio.CellBlock("triangle", faces[:, 1:4] - first))
                marks = mesh.cell_data.get("tetgen:ref", [np.zeros(len(mesh.cells[0]), int)])
                mesh.cell_data = {"tetgen:ref": marks + [faces[:, 4]]}
    return mesh


def read(file: Path, scratch: Path) -> Any:
    suffix = file.suffix.lower()
    if suffix == ".pvd":
        frames = re.findall(r'file="([^"]*)"', file.read_text())
        times = re.findall(r'timestep="([^"]*)"', file.read_text())
        if not frames or len(set(times)) < len(times):
            raise Unsupported("it must list one file for each time")
        return read(file.parent / frames[-1], scratch)
    if suffix == ".vtu":
        return read_vtu(file, scratch)
    if suffix == ".pvtu":
        return read_pvtu(file, scratch)
    if suffix in (".xdmf", ".xmf"):
        return read_xdmf(file)
    if suffix in (".node", ".ele"):
        return read_tetgen(file)
    if suffix == ".inp":
        return abaqus.read(file)
    if not any(file.name.lower().endswith(known) for known in meshio.extension_to_filetypes):
        raise Unsupported("its name does not end as a mesh's does: .msh, .geo, .vtu, .inp, .mesh, "
                          ".ele, or another suffix that meshio knows")
    return meshio.read(file)


class Converted:
    """A mesh with one list for each kind of cell. Cells are counted through the file's blocks."""

    def __init__(self, mesh: Any) -> None:
        self.points = three_columns(mesh.points)
        if not np.isfinite(self.points).all():
            raise ValueError("a point has a coordinate that is not finite")
        self.lists: dict[Kind, list[Array]] = {}
        self.sizes: dict[Kind, int] = {}
        self.blocks: list[tuple[Kind, int, Array]] = []
        self.groups: dict[tuple[str, int, Kind], list[Array]] = {}
        self.numbers: dict[str, int] = {}
        labels, done = mesh.cell_data.pop("abaqus:label", None), 0
        for b, block in enumerate(mesh.cells):
            if not len(block):
                self.blocks.append(((VERTEX, 1, False), 0, np.zeros((0, 1), int)))
                continue
            tags = labels[b] if labels else done + np.arange(len(block))
            missing = np.argwhere((block.data < 0) | (block.data >= len(self.points)))
            if len(missing):
                raise ValueError(f"element {tags[missing[0, 0]]} uses a node that is missing")
            kind = kind_of(block)
            nodes = in_vtk_order(block, kind[1], self.points)
            self.blocks.append((kind, self.add_cells(kind, nodes, tags), nodes))
            done += len(block)

    def add_cells(self, kind: Kind, nodes: Array, tags: Array) -> int:
        first = self.sizes.get(kind, 0)
        self.lists.setdefault(kind, []).append(np.column_stack([tags, nodes]))
        self.sizes[kind] = first + len(nodes)
        return first

    def add_group(self, name: str, number: int, kind: Kind, cells: Array) -> None:
        if len(cells):
            number = number or self.numbers.setdefault(name, -1 - len(self.numbers))
            self.groups.setdefault((name, number, kind), []).append(cells)

    def add_markers(self, mesh: Any) -> None:
        """The values of one array are region numbers. Any whole value is the region ARRAY=VALUE."""
        whole = {name: [np.ravel(values) for values in blocks]
                 for name, blocks in mesh.cell_data.items()
                 if len(blocks) == len(self.blocks) and all(
                     np.size(values) == len(block[2]) and np.all(np.mod(values, 1) == 0)
                     for values, block in zip(blocks, self.blocks))}
        likely = [name for form in MARKERS for name in whole if re.fullmatch(form, name.lower())]
        marker = likely[0] if likely else next(iter(whole)) if len(whole) == 1 else None
        names = {(int(v[0]), int(v[1])): name for name, v in mesh.field_data.items()
                 if np.shape(v) == (2,)}
        for array, blocks in whole.items():
            if array != marker and len(np.unique(np.concatenate(blocks))) > MOST_NAMED_VALUES:
                continue
            for values, (kind, first, _) in zip(blocks, self.blocks):
                for value, cells in by_value(values):
                    if array == marker and 0 < value < 2 ** 31:
                        self.add_group(names.get((value, DIM[kind[0]]), ""), value, kind,
                                       first + cells)
                    elif array != marker or value != 0 or DIM[kind[0]] == self.dim():
                        self.add_group(f"{array}={value}", 0, kind, first + cells)
                    for family in getattr(mesh, "cell_tags", {}).get(value, []):
                        if array == "cell_tags":
                            self.add_group(family, 0, kind, first + cells)

    def dim(self) -> int:
        return max((DIM[kind[0]] for kind in self.lists), default=0)

    def add_sets(self, mesh: Any) -> None:
        for name, blocks in mesh.cell_sets.items():
            chosen = [np.asarray([] if cells is None else cells, dtype=np.int64) for cells in blocks]
            # Abaqus gives a face's name to its nodes, and also to the elements behind it.
            if name in mesh.point_sets:
                own = [block[2][cells].ravel() for cells, block in zip(chosen, self.blocks)]
                if set(np.concatenate(own)) == set(mesh.point_sets[name]):
                    del mesh.point_sets[name]
                else:
                    name += ".elements"
            for cells, (kind, first, _) in zip(chosen, self.blocks):
                self.add_group(name, 0, kind, first + cells)
        for name, points in mesh.point_sets.items():
            self.add_point_set(name, points)

    def add_point_set(self, name: str, points: Array) -> None:
        """The cells that it fills; or else its outer faces, and then edges and vertices."""
        inside = np.zeros(len(self.points), bool)
        inside[np.asarray(points, dtype=np.int64)] = True
        body = [(kind, first, nodes) for kind, first, nodes in self.blocks
                if DIM[kind[0]] == self.dim()]
        left = np.zeros_like(inside)
        for kind, _, nodes in body:
            left[nodes[:, :CORNERS[kind[0]]]] = True
        left &= inside
        filled = [np.flatnonzero(inside[nodes].all(axis=1)) for _, _, nodes in body]
        rest = left.copy()
        for (_, _, nodes), cells in zip(body, filled):
            rest[nodes[cells]] = False
        if not rest.any():
            for (kind, first, _), cells in zip(body, filled):
                self.add_group(name, 0, kind, first + cells)
            return
        facets = (QUAD, TRIANGLE) if self.dim() == 3 else (LINE,)
        for shape, is_outer in [*itertools.product(facets, [True]),
                                *itertools.product((QUAD, TRIANGLE, LINE, VERTEX), [False])]:
            items, uses = np.unique(np.sort(parts_within(body, shape, inside), axis=1), axis=0,
                                    return_counts=True)
            items = items[uses == 1 if is_outer else left[items].any(axis=1)]
            if len(items) and DIM[shape] < self.dim():
                left[items] = False
                first = self.add_cells((shape, 1, False), items, np.zeros(len(items), int))
                self.add_group(name, 0, (shape, 1, False), first + np.arange(len(items)))

    def write(self, out: BinaryIO, fields: dict[str, Array]) -> None:
        put(out, len(self.points), self.points, len(self.lists))
        for kind, rows in self.lists.items():
            put(out, *kind, self.sizes[kind], np.concatenate(rows).astype(np.int64))
        put(out, len(self.groups))
        for (name, number, kind), parts in self.groups.items():
            cells = np.concatenate(parts).astype(np.int64)
            put(out, name, number, list(self.lists).index(kind), len(cells), cells)
        put(out, len(fields))
        for name, values in fields.items():
            put(out, name, np.size(values) // max(len(self.points), 1), three_columns(values))


# The corners of each shape's faces and edges. Edges are in the order of a quadratic cell's nodes.
PARTS = {(TETRA, TRIANGLE): "013 123 023 012", (HEXAHEDRON, QUAD): "0374 1265 0154 3267 0123 4567",
         (TRIANGLE, LINE): "01 12 20", (QUAD, LINE): "01 12 23 30",
         (TETRA, LINE): "01 12 20 03 13 23",
         (HEXAHEDRON, LINE): "01 12 23 30 45 56 67 74 04 15 26 37"}


def parts_within(body: list[tuple[Kind, int, Array]], part: int, inside: Array) -> Array:
    found = [np.zeros((0, CORNERS[part]), np.int64)]
    for (shape, degree, _), _, nodes in body:
        nodes = nodes[inside[nodes].any(axis=1)]
        words = "01234567"[:CORNERS[shape]] if part == VERTEX else PARTS.get((shape, part), "").split()
        for word in words:
            corners = [int(digit) for digit in word]
            middles = [CORNERS[shape] + e for e, edge in enumerate(PARTS[shape, LINE].split())
                       if degree == 2 and set(edge) <= set(word)]
            found.append(nodes[inside[nodes[:, corners + middles]].all(axis=1)][:, corners])
    return np.concatenate(found)


def by_value(values: Array) -> Iterator[tuple[int, Array]]:
    order = np.argsort(values, kind="stable")
    distinct, starts = np.unique(values[order], return_index=True)
    return zip(map(int, distinct), np.split(order, starts[1:]))


def three_columns(values: Array) -> Array:
    rows = np.zeros((len(values), 3))
    if len(values):
        given = np.reshape(values, (len(values), -1))[:, :3]
        rows[:, :given.shape[1]] = given
    return rows


def put(out: BinaryIO, *items: Any) -> None:
    for item in items:
        if isinstance(item, str):
            item = item.encode(errors="surrogateescape")
            out.write(np.int64(len(item)).tobytes() + item)
        else:
            out.write((item if isinstance(item, np.ndarray) else np.int64(item)).tobytes())


def convert(file: Path, scratch: Path, wants_fields: bool) -> None:
    said = io.StringIO()
    try:
        with contextlib.redirect_stdout(said), contextlib.redirect_stderr(said):
            mesh = read(file, scratch)
    except (abaqus.DeckError, Unsupported):
        raise
    except (ImportError, OSError, MemoryError) as error:
        raise ValueError(f"cannot read it: {str(error) or 'not enough memory'}") from error
    except (Exception, SystemExit) as error:
        cause = " ".join((said.getvalue() if isinstance(error, SystemExit) else str(error)).split())
        raise ValueError("cannot read it: it is truncated or malformed, or of a kind that meshio "
                         f"lacks ({cause or type(error).__name__})") from error
    if "cannot handle" in said.getvalue():  # meshio would leave those cells out
        raise ValueError(" ".join(said.getvalue().split()[1:]))
    converted = Converted(mesh)
    if not wants_fields:
        converted.add_markers(mesh)
        converted.add_sets(mesh)
    with (scratch / "converted").open("wb") as out:
        converted.write(out, mesh.point_data if wants_fields else {})


if __name__ == "__main__":
    try:
        convert(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3] == "fields")
    except (ValueError, MemoryError) as fault:
        sys.exit(str(fault) or "not enough memory to read the mesh")
