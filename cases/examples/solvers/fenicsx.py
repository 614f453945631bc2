#!/usr/bin/python3
"""Attaches FEniCSx (0.5, Debian's python3-dolfinx) to `flexy verify --solver`. README.md gives the protocol.

FEniCSx assembles the force, the tangent and a consistent mass. Motion is the implicit midpoint rule.
"""
import sys
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import spsolve

DESCRIPTION = """protocol 1
name FEniCSx
cells quad9 triangle6 tetra
laws neo-hookean stvk linear
analyses static dynamic
takes materials
promises momentum angular-momentum energy
time-order 2
accuracy 1e-9"""

# Any of these may be added to the description.
SHAPES = {"triangle": ("triangle", 1), "triangle6": ("triangle", 2), "quad": ("quadrilateral", 1),
          "quad9": ("quadrilateral", 2), "tetra": ("tetrahedron", 1), "tetra10": ("tetrahedron", 2),
          "hexahedron": ("hexahedron", 1), "hexahedron27": ("hexahedron", 2)}


class Body:
    def __init__(self, cell: str, law: str, X: np.ndarray, cells: np.ndarray, materials: np.ndarray) -> None:
        import ufl  # here, so that `describe` is quick
        from dolfinx import cpp, fem, mesh
        from mpi4py import MPI

        shape, degree = SHAPES[cell]
        element, dim = ufl.VectorElement("Lagrange", shape, degree), X.shape[1]
        order = cpp.io.perm_vtk(mesh.to_type(shape), cells.shape[1])
        domain = mesh.create_mesh(MPI.COMM_SELF, cells[:, order], X, ufl.Mesh(element))
        space = fem.FunctionSpace(domain, element)
        # FEniCSx numbers nodes and cells afresh.
        given = np.array(domain.geometry.input_global_indices)[domain.geometry.dofmap.array]
        own = np.empty(len(X), int)
        own[given] = space.dofmap.list.array
        self.dofs = (dim * own[:, None] + np.arange(dim)).ravel()
        young, poisson, density = (fem.Function(fem.FunctionSpace(domain, ("DG", 0))) for _ in range(3))
        for field, values in zip((young, poisson, density), materials.T):
            field.x.array[:] = values[domain.topology.original_cell_index]

        self.u, v, du = fem.Function(space), ufl.TestFunction(space), ufl.TrialFunction(space)
        mu, lam = young / (2 * (1 + poisson)), young * poisson / ((1 + poisson) * (1 - 2 * poisson))
        H = ufl.grad(self.u)
        E = ufl.sym(H) if law == "linear" else ufl.sym(H) + H.T * H / 2
        log_J = ufl.ln(ufl.det(ufl.Identity(dim) + H))
        W = (mu * (ufl.tr(E) - log_J) + lam / 2 * log_J**2 if law == "neo-hookean"
             else mu * ufl.inner(E, E) + lam / 2 * ufl.tr(E)**2)
        dx = ufl.Measure("dx", domain, metadata={"quadrature_degree": 2 * degree})
        force = ufl.derivative(W * dx, self.u, v)
        self.fem, self.force, self.tangent = fem, fem.form(force), fem.form(ufl.derivative(force, self.u, du))
        self.mass = self.matrix(fem.form(density * ufl.inner(du, v) * dx))

    def matrix(self, form: object) -> sparse.csr_matrix:
        A = self.fem.petsc.assemble_matrix(form)
        A.assemble()
        return sparse.csr_matrix(A.getValuesCSR()[::-1])[self.dofs][:, self.dofs]

    def resistance(self, u: np.ndarray) -> np.ndarray:
        self.u.x.array[self.dofs] = u
        return self.fem.assemble_vector(self.force).array[self.dofs]

    def balance(self, u: np.ndarray, load: np.ndarray, held: np.ndarray, target: np.ndarray, c: float) -> np.ndarray:
        """Newton's method for resistance(u) + c mass u = load, with u = target where it is held."""
        for _ in range(50):
            residual = load - self.resistance(u) - c * self.mass @ u
            K = (self.matrix(self.tangent) + c * self.mass)[~held]
            update = np.where(held, target - u, 0)
            update[~held] = spsolve(K[:, ~held], residual[~held] - K @ update)
            u = u + update
            if abs(update).max() <= 1e-7 * abs(u).max() + 1e-14:
                return u
        sys.exit("Newton's method did not converge")


def main(folder: Path) -> None:
    def read(name: str) -> np.ndarray:
        return np.loadtxt(folder / f"{name}.txt", ndmin=2)

    problem = dict(line.split() for line in (folder / "problem.txt").read_text().splitlines())
    steps, dt, held = int(problem["steps"]), float(problem["step"]), read("held").ravel() == 1
    body = Body(problem["cell"], problem["law"], read("nodes"), read("cells").astype(np.int64), read("materials"))
    prescribed, forces = (read(name).reshape(steps + 1, -1) for name in ("prescribed", "forces"))
    u, v, displacements, reactions = read("initial-displacement").ravel(), read("initial-velocity").ravel(), [], []
    for n in range(1, steps + 1):
        if problem["analysis"] == "static":
            u = body.balance(u, forces[n], held, prescribed[n], 0)
            reactions.append(body.resistance(u) - forces[n])
        else:
            c, coasting = 4 / dt**2, u + dt / 2 * v
            load = (forces[n - 1] + forces[n]) / 2 + c * body.mass @ coasting
            middle = body.balance(coasting, load, held, (u + prescribed[n]) / 2, c)
            u, v = 2 * middle - u, 4 / dt * (middle - u) - v
        displacements.append(u)
    np.savetxt(folder / "displacements.txt", displacements)
    if reactions:
        np.savetxt(folder / "reactions.txt", reactions)


if __name__ == "__main__":
    if sys.argv[1:] == ["describe"]:
        print(DESCRIPTION)
    else:
        main(Path(sys.argv[2]))
