"""The field is real, so the loop uses the half-size transforms."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jitting import unrollings

L = 2 * math.pi


@partial(jax.jit, static_argnames="unroll")
def program(x, k, unroll):
    n, X, Y = len(x), x, x[:, None]
    symbol = -(k[: n // 2 + 1] ** 2 + k[:, None] ** 2)
    c = 1 - 0.4 * jnp.exp(-((X + 0.8) ** 2 + (Y - 0.3) ** 2))
    u = jnp.exp(-8 * ((X + 1) ** 2 + Y**2))
    dt = 0.3 * L / n
    gain = dt * c * c

    def step(state, _):
        u, v = state
        u += dt / 2 * v
        v += gain * jnp.fft.irfft2(symbol * jnp.fft.rfft2(u), (n, n))
        u += dt / 2 * v
        return (u, v), u[(n - 1) // 2, round(n / 3) - 1]

    (u, v), probe = jax.lax.scan(step, (u, jnp.zeros_like(u)), length=80, unroll=unroll)
    U = jnp.fft.fft2(u)
    ux, uy = jnp.fft.ifft2(1j * k * U).real, jnp.fft.ifft2(1j * k[:, None] * U).real
    low = jnp.arange(-4, 5) % n
    return {
        "u": u,
        "probe": probe,
        "energy": (L / n) ** 2 * ((v / c) ** 2 + ux * ux + uy * uy).sum() / 2,
        "low_power": abs(U[low[:, None], low]) ** 2 / n**4,
        "low_modes": U[:4, :4] / n**2,
    }


JAX = unrollings(lambda put, n, unroll: program(put(), put(), unroll), (1, 4))
