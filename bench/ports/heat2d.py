"""Two plates take turns, so that the old one is never copied."""

import cupy
import torch
from cupyx.scipy import ndimage
from porting import hot, nearest

ALPHA = 0.2


def cupy_step(new, u, disc):
    around = u[:-2, 1:-1] + u[2:, 1:-1]
    around += u[1:-1, :-2]
    around += u[1:-1, 2:]
    around *= ALPHA
    cupy.add(around, (1 - 4 * ALPHA) * u[1:-1, 1:-1], out=new[1:-1, 1:-1])
    new[:, -1] = new[:, -2]
    cupy.copyto(new, 60.0, where=disc)


def with_ndimage(put, n):
    weights = put.constant([[0, ALPHA, 0], [ALPHA, 1 - 4 * ALPHA, ALPHA], [0, ALPHA, 0]])

    def step(new, u, disc):
        ndimage.correlate(u, weights, output=new, mode="constant")
        new[:, 0] = 100
        new[:: n - 1] = 20
        new[:, -1] = new[:, -2]
        cupy.copyto(new, 60.0, where=disc)

    return run(cupy, step, put, n)


@hot
def torch_step(new, u, disc):
    around = (u[:-2, 1:-1] + u[2:, 1:-1]).add_(u[1:-1, :-2]).add_(u[1:-1, 2:])
    inner = u[1:-1, 1:-1]
    around.sub_(inner, alpha=4)
    if torch.compiler.is_compiling():  # It cannot trace a strided out.
        new[1:-1, 1:-1] = inner + ALPHA * around
    else:
        torch.add(inner, around, alpha=ALPHA, out=new[1:-1, 1:-1])
    new[:, -1] = new[:, -2]
    new.masked_fill_(disc, 60)


def run(xp, advance, put, n):
    u, x = put(), put()
    square = x * x
    disc = square + square[:, None] < 0.0437
    u[:, 0] = 100
    u[:: n - 1] = 20
    u = xp.where(disc, 60.0, u)
    old = u + 0
    for step in range(1, 201):
        u, old = old, u
        advance(u, old, disc)
        if step % 10 == 0:
            change = abs(u - old).max().item()
            if change < 1e-4:
                break
    down, across = (u[1:] - u[:-1]).ravel(), (u[:, 1:] - u[:, :-1]).ravel()
    middle = nearest(n / 2) - 1
    return {
        "u": u,
        "steps": step,
        "last_change": change,
        "profile": u.mean(0),
        "centre": u[middle, middle],
        "inflow": (u[:, 0] - u[:, 1]).sum(),
        "roughness": down.dot(down) + across.dot(across),
    }


CUPY = [lambda put, n: run(cupy, cupy_step, put, n), with_ndimage]
TORCH = [lambda put, n: run(torch, torch_step, put, n)]
