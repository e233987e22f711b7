"""A point is a column. A product with the memberships gives all the new centres at once."""

import cupy
import torch
from porting import hot

K = 12


# The distances leave out the points' own squares, which do not change the nearest centre.
def cupy_assign(X, C):
    D = (-2 * C) @ X
    D += (C * C).sum(1, keepdims=True)
    return D, D.argmin(0)


@hot
def torch_assign(X, C):
    D = torch.addmm((C * C).sum(1, keepdim=True), C, X, alpha=-2)
    return D, D.argmin(0)


@hot
def recentre(xp, X, C, label, clusters, ones):
    member = xp.asarray(label == clusters, dtype=xp.float64)
    counts = (member @ ones)[:, None]
    return xp.where(counts > 0, member @ X.T / counts, C)


def run(xp, assign, put):
    X = put(axes=(1, 0))
    C = xp.stack([X[:, j] for j in range(K)])
    xx = (X * X).sum(0)
    previous = put(dtype="int64") - 1
    clusters = put.constant(range(K), "int64")[:, None]
    ones = xp.ones_like(xx)
    for iteration in range(1, 26):
        D, label = assign(X, C)
        if (label == previous).all():
            break
        previous = label
        C = recentre(xp, X, C, label, clusters, ones)
    offset = (X - C.T[:, label]).ravel()
    return {
        "centres": C,
        "labels": label + 1,
        "counts": xp.bincount(label, minlength=K),
        "inertia": (xp.amin(D, 0) + xx).sum(),
        "rms_radius": xp.sqrt(offset.dot(offset) / len(xx)),
        "iterations": iteration,
    }


CUPY = [lambda put, n: run(cupy, cupy_assign, put)]
TORCH = [lambda put, n: run(torch, torch_assign, put)]
