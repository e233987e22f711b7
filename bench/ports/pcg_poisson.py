"""The grid is flat, and the search direction has a margin of zeros, so a neighbour is a view."""

import math

import cupy
import torch
from porting import hot


def neighbours(padded, n):
    return [padded[n + shift : n + shift + n * n] for shift in (-n, n, -1, 1)]


def apply(M, faces, v, around):
    q = M * v
    for face, neighbour in zip(faces, around):
        q -= face * neighbour
    return q


def cupy_step(M, faces, u, r, p, around, rho):
    q = apply(M, faces, p, around)
    alpha = rho / p.dot(q)
    u += alpha * p
    r -= alpha * q
    z = r / M
    following = r.dot(z)
    p *= following / rho
    p += z
    return following, r.dot(r)


@hot
def torch_advance(M, faces, u, r, p, around, rho):
    q = M * p
    for face, neighbour in zip(faces, around):
        q.addcmul_(face, neighbour, value=-1)
    alpha = rho / p.dot(q)
    u.addcmul_(alpha, p)
    r.addcmul_(alpha, q, value=-1)
    z = r / M
    following = r.dot(z)
    return z, following / rho, following, r.dot(r)


def torch_step(M, faces, u, r, p, around, rho):
    z, beta, rho, residual = torch_advance(M, faces, u, r, p, around, rho)
    torch.addcmul(z, beta, p, out=p)
    return rho, residual


def run(xp, step, put, n):
    h = 1 / (n + 1)
    x = put()
    a = 2 + xp.sin(2 * math.pi * x)[:, None] * xp.cos(3 * math.pi * x)
    f = put().ravel()
    inner = a[1:-1, 1:-1]
    sides = (a[:-2, 1:-1], a[2:, 1:-1], a[1:-1, :-2], a[1:-1, 2:])
    faces = [((inner + side) / (2 * h * h)).ravel() for side in sides]
    M = faces[0] + faces[1] + faces[2] + faces[3]
    faces[2][::n] = 0
    faces[3][n - 1 :: n] = 0

    u, r = xp.zeros_like(f), f + 0
    padded = xp.concatenate([u[:n], r / M, u[:n]])
    p, around = padded[n:-n], neighbours(padded, n)
    rho, residual = r.dot(p), r.dot(r)
    size = math.sqrt(residual.item())
    for _ in range(20 * n):
        if math.sqrt(residual.item()) <= 1e-11 * size:
            break
        rho, residual = step(M, faces, u, r, p, around, rho)
    p[:] = u
    return {
        "u": u.reshape(n, n),
        "peak": u.max(),
        "energy": h * h * f.dot(u) / 2,
        "converged": xp.linalg.norm(f - apply(M, faces, p, around)) < 1e-7 * size,
    }


CUPY = [lambda put, n: run(cupy, cupy_step, put, n)]
TORCH = [lambda put, n: run(torch, torch_step, put, n)]
