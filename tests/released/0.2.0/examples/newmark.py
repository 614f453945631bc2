"""Newmark's method, by Newton's iteration on the acceleration

As it stands it is the trapezoidal rule. A gamma above 1/2 damps, and lowers the order to 1.
"""
from typing import Any

import numpy as np

order = 2
promises = ["keeps momentum", "keeps energy", "stable", "damped order"]
parameters = {"beta": (0.25, 0, 1), "gamma": (0.5, 0, 1)}


def step(motion: Any, t: float, h: float, u: np.ndarray, v: np.ndarray, beta: float, gamma: float) -> Any:
    a = motion.force(t, u, v) / motion.mass
    u = u + h * v + (0.5 - beta) * h * h * a
    v = v + (1 - gamma) * h * a
    a = np.zeros_like(a)
    for _ in range(25):
        end = u + beta * h * h * a, v + gamma * h * a
        motion.factor(t + h, *end, by_mass=1, by_damping=gamma * h, by_stiffness=beta * h * h)
        change = motion.solve(motion.force(t + h, *end) - motion.mass * a)
        a += change
        if h * h * np.abs(change).max() <= 1e-10 * np.abs([u, end[0]]).max():
            return u + beta * h * h * a, v + gamma * h * a
    return False
