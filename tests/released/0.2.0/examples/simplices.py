"""Linear triangles and tetrahedra of St Venant and Kirchhoff's material, on any mesh of them"""
from math import factorial
from types import SimpleNamespace
from typing import Any

import numpy as np

needs_no_lattice = True
needs_simplices = True
equals = "stvk"
order = 2
promises = ["invariant", "isotropic", "hookean", "uniform", "keeps momentum", "keeps angular momentum", "keeps energy"]


def edges(field: np.ndarray, nodes: np.ndarray) -> np.ndarray:
    """For each element, a matrix whose columns lead from its first node to the others."""
    return (field[nodes[:, 1:]] - field[nodes[:, :1]]).transpose(0, 2, 1)


def start(mesh: Any, dim: int) -> SimpleNamespace:
    [block] = mesh.blocks
    rest = edges(mesh.rest, block.nodes)
    return SimpleNamespace(nodes=block.nodes, lam=block.lam[:, None, None], mu=block.mu[:, None, None],
                           inverse=np.linalg.inv(rest), volume=abs(np.linalg.det(rest))[:, None, None] / factorial(dim))


def strain_and_stress(u: np.ndarray, dim: int, state: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    F = np.eye(dim) + edges(u, state.nodes) @ state.inverse
    E = (F.transpose(0, 2, 1) @ F - np.eye(dim)) / 2
    return F, E, 2 * state.mu * E + state.lam * np.einsum("eii->e", E)[:, None, None] * np.eye(dim)


def energy(u: np.ndarray, dim: int, state: Any) -> float:
    _, E, S = strain_and_stress(u, dim, state)
    return float(np.sum(state.volume * S * E) / 2)


def force(u: np.ndarray, dim: int, state: Any) -> np.ndarray:
    F, _, S = strain_and_stress(u, dim, state)
    pulls = -state.volume * state.inverse @ S @ F.transpose(0, 2, 1)  # a row for each node but the first
    pulls = np.concatenate([-pulls.sum(axis=1, keepdims=True), pulls], axis=1)
    return np.stack([np.bincount(state.nodes.ravel(), pulls[..., i].ravel(), len(u)) for i in range(dim)], axis=1)
