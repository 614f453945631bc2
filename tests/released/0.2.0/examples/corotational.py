#!/usr/bin/python3
"""A whole solver for `flexy verify --solver`, to copy: corotational linear triangles and tetrahedra.

Statics is Newton's method, and motion the implicit midpoint rule with a lumped mass. README.md gives the protocol.
"""
import math
import sys
from pathlib import Path

import numpy as np

DESCRIPTION = """protocol 1
name corotational
cells triangle tetra
laws hooke
analyses static dynamic
takes tractions materials
promises momentum angular-momentum energy
time-order 2
accuracy 1e-9"""


class Body:
    def __init__(self, X: np.ndarray, cells: np.ndarray, materials: np.ndarray, held: np.ndarray) -> None:
        self.X, self.cells, self.held, self.dim = X, cells, held, X.shape[1]
        young, poisson, density = materials.T
        self.mu = (young / (2 * (1 + poisson)))[:, None, None]
        self.lam = (young * poisson / ((1 + poisson) * (1 - 2 * poisson)))[:, None, None]
        edges = X[cells[:, 1:]] - X[cells[:, :1]]
        self.volume = np.linalg.det(edges) / math.factorial(self.dim)
        slopes = np.linalg.inv(edges).transpose(0, 2, 1)
        self.slopes = np.concatenate([-slopes.sum(1, keepdims=True), slopes], 1)  # of each shape function
        self.mass = np.zeros((len(X), 1))
        np.add.at(self.mass, cells, (density * self.volume / (self.dim + 1))[:, None, None])
        # Equations are numbered along the body, which keeps the matrix to a narrow band.
        rank = np.argsort(np.argsort(X[:, np.ptp(X, axis=0).argmax()]))
        self.equation = rank[:, None] * self.dim + np.arange(self.dim)
        self.iterations = 0

    def resistance(self, u: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The gradient of the elastic energy at each node, and each cell's tangent."""
        eye = np.eye(self.dim)
        F = eye + u[self.cells].transpose(0, 2, 1) @ self.slopes
        U, stretch, Vt = np.linalg.svd(F)
        flip = np.sign(np.linalg.det(U @ Vt))  # an inverted cell has a negative stretch, not a reflection
        U[:, :, -1] *= flip[:, None]
        stretch[:, -1] *= flip
        R = U @ Vt
        pressure = self.lam * (stretch - 1).sum(1)[:, None, None]
        P = 2 * self.mu * (F - R) + pressure * R
        force = np.zeros_like(u)
        np.add.at(force, self.cells, self.volume[:, None, None] * self.slopes @ P.transpose(0, 2, 1))
        # One change of F for each of the cell's unknowns, and the change of P that follows.
        dF = np.einsum("ik,caj->cakij", eye, self.slopes).reshape(len(F), -1, self.dim, self.dim)
        turned = U.transpose(0, 2, 1)[:, None] @ dF @ Vt.transpose(0, 2, 1)[:, None]
        spin = (turned - turned.swapaxes(2, 3)) / (stretch[:, :, None] + stretch[:, None, :] + eye)[:, None]
        dP = (2 * self.mu[:, None] * dF + (pressure - 2 * self.mu)[:, None] * (U[:, None] @ spin @ Vt[:, None])
              + (self.lam * R)[:, None] * np.einsum("cnii->cn", turned)[:, :, None, None])
        return force, np.einsum("c,cmij,cnij->cmn", self.volume, dF, dP, optimize=True)

    def solve(self, tangents: np.ndarray, diagonal: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Block elimination along the band. A held component's equation sets it to its right side."""
        dofs = self.equation[self.cells].reshape(len(tangents), -1)
        width = max(np.ptp(dofs, axis=1).max(), 16)
        count = right.size // width + 1
        rows, columns = dofs[:, :, None], dofs[:, None, :]
        places = rows * 3 * width + columns - (rows // width - 1) * width
        free = ~self.held[self.cells].reshape(dofs.shape)[:, :, None]
        A = np.bincount(places.ravel(), (tangents * free).ravel(), count * 3 * width**2).reshape(count, width, -1)
        extra, b = np.ones(count * width), np.zeros(count * width)
        extra[self.equation], b[self.equation] = np.where(self.held, 1, diagonal), right
        A[:, :, width:2 * width] = A[:, :, width:2 * width] + extra.reshape(count, width, 1) * np.eye(width)
        reduced = [np.zeros((width, width + 1))]
        for (lower, middle, upper), part in zip((np.hsplit(row, 3) for row in A), b.reshape(count, width)):
            carried = lower @ reduced[-1]
            reduced.append(np.linalg.solve(middle - carried[:, :-1], np.column_stack([upper, part - carried[:, -1]])))
        x = [np.zeros(width)]
        for block in reduced[:0:-1]:
            x.append(block[:, -1] - block[:, :-1] @ x[-1])
        return np.concatenate(x[:0:-1])[self.equation]

    def balance(self, u: np.ndarray, load: np.ndarray, target: np.ndarray, inertia: np.ndarray) -> np.ndarray:
        """Solves resistance(u) + inertia u = load. The first update carries the supports' move through the body."""
        for _ in range(50):
            force, tangents = self.resistance(u)
            update = self.solve(tangents, inertia, np.where(self.held, target - u, load - force - inertia * u))
            u = u + update
            self.iterations += 1
            if abs(update).max() <= 1e-7 * abs(u).max() + 1e-14 * np.ptp(self.X):  # the next would be its square
                return u
        sys.exit("Newton's method did not converge")


def main(folder: Path) -> None:
    def read(name: str) -> np.ndarray:
        return np.loadtxt(folder / f"{name}.txt", ndmin=2)

    problem = dict(line.split() for line in (folder / "problem.txt").read_text().splitlines())
    X, steps, dt = read("nodes"), int(problem["steps"]), float(problem["step"])
    body = Body(X, read("cells").astype(int), read("materials"), read("held") == 1)
    prescribed, forces = (read(name).reshape(steps + 1, *X.shape) for name in ("prescribed", "forces"))
    for row in read("tractions") if int(problem["tractions"]) else np.empty(0):
        face, traction = row[:body.dim].astype(int), row[body.dim:]
        edges = X[face[1:]] - X[face[0]]
        area = np.sqrt(np.linalg.det(edges @ edges.T)) / math.factorial(body.dim - 1)
        forces[:, face] += np.linspace(0, 1, steps + 1)[:, None, None] * traction * area / body.dim

    u, v, displacements, reactions = read("initial-displacement"), read("initial-velocity"), [], []
    for n in range(1, steps + 1):
        if problem["analysis"] == "static":
            u = body.balance(u, forces[n], prescribed[n], 0 * body.mass)
            reactions.append((body.resistance(u)[0] - forces[n]) * body.held)
        else:
            inertia, coasting = 4 / dt**2 * body.mass, u + dt / 2 * v
            load = (forces[n - 1] + forces[n]) / 2 + inertia * coasting
            middle = body.balance(coasting, load, (u + prescribed[n]) / 2, inertia)
            u, v = 2 * middle - u, 4 / dt * (middle - u) - v
        displacements.append(u)
    np.savetxt(folder / "displacements.txt", np.concatenate(displacements))
    if reactions:
        np.savetxt(folder / "reactions.txt", np.concatenate(reactions))
    (folder / "work.txt").write_text(f"forces {body.iterations}\nfactorisations {body.iterations}\n")


if __name__ == "__main__":
    if sys.argv[1:] == ["describe"]:
        print(DESCRIPTION)
    else:
        main(Path(sys.argv[2]))
