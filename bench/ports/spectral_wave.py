"""The field is real, so the loop uses the half-size transforms."""

import math

import cupy
import torch
from porting import hot, nearest


def cupy_kick(u, v, gain, laplacian, dt):
    laplacian *= gain
    v += laplacian
    u += dt / 2 * v


@hot
def torch_kick(u, v, gain, laplacian, dt):
    u.add_(v.addcmul_(gain, laplacian), alpha=dt / 2)


def cupy_drift(u, v, dt):
    u += dt / 2 * v


def torch_drift(u, v, dt):
    u.add_(v, alpha=dt / 2)


def run(xp, drift, kick, put, n):
    L = 2 * math.pi
    x, k = put(), put()
    X, Y = x, x[:, None]
    symbol = -(k[: n // 2 + 1] ** 2 + k[:, None] ** 2)
    c = 1 - 0.4 * xp.exp(-((X + 0.8) ** 2 + (Y - 0.3) ** 2))
    u = xp.exp(-8 * ((X + 1) ** 2 + Y**2))
    v = xp.zeros_like(u)
    dt = 0.3 * L / n
    gain = dt * c * c
    probe = put.constant([0] * 80)
    sensor = u[nearest(n / 2) - 1, nearest(n / 3) - 1, ...]
    for t in range(len(probe)):
        drift(u, v, dt)
        U = xp.fft.rfft2(u)
        U *= symbol
        kick(u, v, gain, xp.fft.irfft2(U, (n, n)), dt)
        probe[t] = sensor
    U = xp.fft.fft2(u)
    ux = xp.fft.ifft2(1j * k * U).real
    uy = xp.fft.ifft2(1j * k[:, None] * U).real
    low = put.constant([mode % n for mode in range(-4, 5)], "int64")
    return {
        "u": u,
        "probe": probe,
        "energy": (L / n) ** 2 * ((v / c) ** 2 + ux * ux + uy * uy).sum() / 2,
        "low_power": abs(U[low[:, None], low]) ** 2 / n**4,
        "low_modes": U[:4, :4] / n**2,
    }


CUPY = [lambda put, n: run(cupy, cupy_drift, cupy_kick, put, n)]
TORCH = [lambda put, n: run(torch, torch_drift, torch_kick, put, n)]
