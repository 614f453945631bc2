"""A neo-Hookean law that is a polynomial in F, and so is defined for an inverted body

W = mu (|F|^2 - 3) / 2 - mu (J - 1) + (lam + mu) (J - 1)^2 / 2. Each F is an array of shape (points, 3, 3).
"""
import numpy as np

objective = True
order = 3
promises = ["invariant", "isotropic", "hookean", "keeps angular momentum", "keeps energy", "recovers"]


def energy(F: np.ndarray, lam: float, mu: float) -> np.ndarray:
    J = np.linalg.det(F)
    return mu / 2 * (np.sum(F * F, axis=(1, 2)) - 3) - mu * (J - 1) + (lam + mu) / 2 * (J - 1) ** 2


def stress(F: np.ndarray, lam: float, mu: float) -> np.ndarray:
    cofactor = np.cross(F[:, [1, 2, 0]], F[:, [2, 0, 1]])
    J = np.sum(F[:, 0] * cofactor[:, 0], axis=1)
    return mu * F + ((lam + mu) * (J - 1) - mu)[:, None, None] * cofactor
