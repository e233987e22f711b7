"""A test for the end waits for the device, so several steps share one. Surplus steps stay put."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jitting import sumsq, unrollings


@jax.jit
def conductivity(x):
    return 2 + jnp.sin(2 * math.pi * x)[:, None] * jnp.cos(3 * math.pi * x)


@partial(jax.jit, static_argnames="unroll")
def program(a, f, unroll):
    n = len(f)
    h = 1 / (n + 1)
    ax = (a[:-1, 1:-1] + a[1:, 1:-1]) / (2 * h * h)
    ay = (a[1:-1, :-1] + a[1:-1, 1:]) / (2 * h * h)
    M = ax[:-1] + ax[1:] + ay[:, :-1] + ay[:, 1:]
    size = sumsq(f)

    def apply(v):
        padded = jnp.pad(v, 1)
        vertical = ax[:-1] * padded[:-2, 1:-1] + ax[1:] * padded[2:, 1:-1]
        return M * v - vertical - ay[:, :-1] * padded[1:-1, :-2] - ay[:, 1:] * padded[1:-1, 2:]

    def goes_on(state):
        count, residual, *_ = state
        return (residual > 1e-22 * size) & (count < 20 * n)

    def advance(state):
        for _ in range(unroll):
            count, _, u, r, p, rho = state
            going, q = goes_on(state), apply(p)
            alpha = jnp.where(going, rho / (p * q).sum(), 0)
            u, r = u + alpha * p, r - alpha * q
            z = r / M
            following = (r * z).sum()
            p = z + jnp.where(going, following / rho, 0) * p
            state = count + 1, sumsq(r), u, r, p, following
        return state

    state = 0, size, jnp.zeros_like(f), f, f / M, (f * (f / M)).sum()
    _, _, u, *_ = jax.lax.while_loop(goes_on, advance, state)
    return {
        "u": u,
        "peak": u.max(),
        "energy": h * h * (f * u).sum() / 2,
        "converged": sumsq(f - apply(u)) < 1e-14 * size,
    }


JAX = unrollings(lambda put, n, unroll: program(conductivity(put()), put(), unroll), (1, 8, 32))
