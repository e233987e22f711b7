"""A sample is a column."""

import cupy
import numpy
import torch
from cupyx.scipy.special import expit
from porting import hot

PENALTY = 1


@hot
def derivatives(sigmoid, X, y, w, ridge):
    p = sigmoid(w @ X)
    return X @ (p - y) + PENALTY * w, (X * (p * (1 - p))) @ X.T + ridge


def run(xp, sigmoid, solve, cholesky, put, n):
    y, X = put(dtype="float64"), put(axes=(1, 0))
    X -= X.mean(1)[:, None]
    X /= xp.sqrt((X * X).sum(1) / (n - 1))[:, None]
    X = xp.concatenate([xp.ones_like(X[:1]), X])
    w = put()
    identity = put.constant(numpy.eye(len(w)))
    ridge = PENALTY * identity
    for _ in range(25):
        g, H = derivatives(sigmoid, X, y, w, ridge)
        step = solve(H, g)
        w -= step
        if step.dot(step) < 1e-20 * w.dot(w):
            break
    z = w @ X
    positive = z > 0
    return {
        "weights": w,
        "std_error": xp.sqrt(solve(H, identity).diagonal()),
        "loss": (xp.logaddexp(z, xp.zeros_like(z)) - y * z).mean(),
        "accuracy": (positive == y).sum() / n,
        "recall": (positive * y).sum() / y.sum(),
        "log_det_hessian": 2 * xp.log(cholesky(H).diagonal()).sum(),
    }


def with_torch(put, n):
    # The _ex forms do not wait for the status.
    def solve(A, b):
        return torch.linalg.solve_ex(A, b).result

    return run(torch, torch.sigmoid, solve, lambda A: torch.linalg.cholesky_ex(A).L, put, n)


CUPY = [lambda put, n: run(cupy, expit, cupy.linalg.solve, cupy.linalg.cholesky, put, n)]
TORCH = [with_torch]
