"""Landau damping, by an electrostatic particle-in-cell model."""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax

STEPS, CELLS, L, DT = 400, 128, 4 * jnp.pi, 0.1
DX = L / CELLS


@partial(jax.jit, static_argnames=("copies", "unroll"))
def simulate(inverse_k, x, v, copies, unroll):
    solver = -1j * inverse_k[: CELLS // 2 + 1].at[-1].set(0)
    # Neighbours deposit on different copies of the grid, so that fewer atomics collide.
    copy = jnp.arange(len(x), dtype="int32") % copies

    def step(state, _):
        x, v = state
        s = x / DX
        node = jnp.floor(s)
        w = s - node
        left = node.astype("int32") % CELLS
        right = (left + 1) % CELLS
        # A cell's deposits on its two nodes lie side by side, so that one scatter makes both.
        shares = jnp.stack([1 - w, w], 1)
        deposits = jax.ops.segment_sum(shares, copy * CELLS + left, copies * CELLS)
        on_left, on_right = deposits.reshape(copies, CELLS, 2).sum(0).T
        density = on_left + jnp.roll(on_right, 1)
        field = jnp.fft.irfft(solver * jnp.fft.rfft(1 - CELLS / len(x) * density))
        pushed = v - DT * ((1 - w) * field[left] + w * field[right])
        return ((x + DT * pushed) % L, pushed), (field, (v * pushed).sum())

    (_, v), (fields, products) = lax.scan(step, (x, v), length=STEPS, unroll=unroll)
    return {
        "field_energy": DX / 2 * (fields**2).sum(1),
        "kinetic_energy": L / (2 * len(x)) * products,
        "field": fields[-1],
        "heat_flux": (v**3).mean(),
    }


def scanned(put, n, copies=64, unroll=1):
    return simulate(put(), put(), put(), copies, unroll)


JAX = [scanned, partial(scanned, unroll=8), partial(scanned, copies=256, unroll=8)]
