"""The cube of cube.h in FEniCSx 0.5: Newton's method, with PETSc's CG under GAMG.

Usage: cube.py CELLS POISSON LOAD TOLERANCE CACHE. It prints one line of JSON. The clock runs from
making the mesh to the answer, but stops while the forms are compiled."""
import json
import logging
import os
import resource
import sys
import time

# One process needs neither Open MPI's daemon nor a network.
os.environ.update(OMPI_MCA_ess_singleton_isolated="1", OMPI_MCA_btl="self", OMPI_MCA_pml="ob1")
try:
    import numpy as np
    import ufl
    from dolfinx import fem, mesh
    from mpi4py import MPI
    from petsc4py import PETSc
except ImportError:
    sys.exit(127)

LINEAR_TOLERANCE = 1e-4
MOST_ITERATIONS = 30


def cube_space(cells: int) -> fem.FunctionSpace:
    cube = mesh.create_unit_cube(MPI.COMM_WORLD, cells, cells, cells, mesh.CellType.hexahedron)
    return fem.VectorFunctionSpace(cube, ("Lagrange", 2))


def compile_forms(u: fem.Function, poisson: float, load: float, cache: str) -> list:
    """The residual and its derivative, with Flexy's three Gauss points along each axis."""
    shear, lame = 0.5 / (1 + poisson), poisson / (1 + poisson) / (1 - 2 * poisson)
    v, identity = ufl.TestFunction(u.function_space), ufl.Identity(3)
    F = identity + ufl.grad(u)
    E = (F.T * F - identity) / 2
    P = F * (lame * ufl.tr(E) * identity + 2 * shear * E)
    residual = (ufl.inner(P, ufl.grad(v)) + load * v[1]) * ufl.dx(metadata={"quadrature_degree": 5})
    jit = {"cffi_extra_compile_args": ["-O3", "-march=native"], "cache_dir": cache}
    return [fem.form(form, jit_params=jit) for form in (residual, ufl.derivative(residual, u))]


def rigid_modes(X: np.ndarray) -> PETSc.NullSpace:
    slides = [np.broadcast_to(axis, X.shape) for axis in np.eye(3)]
    turns = [np.cross(axis, X) for axis in np.eye(3)]
    basis = np.linalg.qr(np.array([mode.ravel() for mode in slides + turns]).T)[0]
    return PETSc.NullSpace().create(vectors=[
        PETSc.Vec().createWithArray(column.copy(), bsize=3) for column in basis.T])


def linear_solver() -> PETSc.KSP:
    options = PETSc.Options()
    for name, value in {"ksp_type": "cg", "ksp_rtol": LINEAR_TOLERANCE, "pc_type": "gamg",
                        "mg_levels_ksp_type": "chebyshev", "mg_levels_pc_type": "jacobi"}.items():
        options[name] = value
    solver = PETSc.KSP().create()
    solver.setFromOptions()
    return solver


def solve(cells: int, poisson: float, load: float, tolerance: float, cache: str) -> dict:
    cube_space(1)  # compiles the element
    started = time.process_time()
    space = cube_space(cells)
    u = fem.Function(space)
    paused = time.process_time()
    residual, tangent = compile_forms(u, poisson, load, cache)
    started += time.process_time() - paused

    X = space.tabulate_dof_coordinates()
    wall = [fem.dirichletbc(np.zeros(3), np.flatnonzero(X[:, 0] < 1e-9).astype(np.int32), space)]
    K = fem.petsc.create_matrix(tangent)
    K.setNearNullSpace(rigid_modes(X))
    K.setOption(PETSc.Mat.Option.SPD, True)
    solver, update = linear_solver(), K.createVecRight()
    for iteration in range(1, MOST_ITERATIONS + 1):
        K.zeroEntries()
        fem.petsc.assemble_matrix(K, tangent, bcs=wall)  # type: ignore[misc]
        K.assemble()
        force = fem.petsc.assemble_vector(residual)
        fem.petsc.set_bc(force, wall)
        solver.setOperators(K)
        solver.solve(force, update)
        if solver.getConvergedReason() < 0:
            sys.exit("FEniCSx: conjugate gradients did not converge")
        u.x.array[:] -= update.array
        if abs(update.array).max() <= tolerance * abs(u.x.array).max():
            return {"seconds": time.process_time() - started, "iterations": iteration,
                    "corner": u.x.array.reshape(-1, 3)[X.sum(axis=1).argmax()].tolist(),
                    "bytes": 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss}
    sys.exit("FEniCSx: Newton's method did not converge")


if __name__ == "__main__":
    logging.disable(logging.INFO)
    print(json.dumps(solve(int(sys.argv[1]), float(sys.argv[2]), float(sys.argv[3]),
                           float(sys.argv[4]), sys.argv[5])))
