"""Elastic P and SV waves on a staggered grid, recorded by a line of geophones."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy
from jax import lax
from jitting import unrollings

STEPS, DT, F0, SPONGE = 700, 1.2e-3, 12, 20
PHASE = (numpy.pi * F0 * (numpy.arange(1, STEPS + 1) * DT - 1.2 / F0)) ** 2
RICKER = (1e6 * (1 - 2 * PHASE) * numpy.exp(-PHASE)).astype("float32")


def d_x(f, ahead=0):
    """Half a cell before the inner points, or with AHEAD 1, half a cell after them."""
    a, b, c, d = (f[2:-2, k + ahead : len(f) - 4 + k + ahead] for k in range(4))
    return 9 / 8 * (c - b) - (d - a) / 24


def d_z(f, ahead=0):
    a, b, c, d = (f[k + ahead : len(f) - 4 + k + ahead, 2:-2] for k in range(4))
    return 9 / 8 * (c - b) - (d - a) / 24


@partial(jax.jit, static_argnames="unroll")
def simulate(buoyancy, lame, mu, damp, unroll):
    n = len(damp)
    inner = jnp.arange(3, n - 1)

    def advanced(f, change):
        return (f + jnp.pad(change, 2)) * damp

    def step(state, pulse):
        vx, vz, sxx, szz, sxz, shaking = state
        vx = advanced(vx, buoyancy * (d_x(sxx, 1) + d_z(sxz)))
        vz = advanced(vz, buoyancy * (d_x(sxz) + d_z(szz, 1)))
        exx, ezz = d_x(vx), d_z(vz)
        at_source = (inner[:, None] == SPONGE + 8) & (inner == (n + 1) // 2)
        dilation = lame * (exx + ezz) + jnp.where(at_source, pulse, 0)
        sxx = advanced(sxx, dilation + 2 * mu * exx)
        szz = advanced(szz, dilation + 2 * mu * ezz)
        sxz = advanced(sxz, mu * (d_z(vx, 1) + d_x(vz, 1)))
        shaking = jnp.maximum(shaking, vx**2 + vz**2)
        return (vx, vz, sxx, szz, sxz, shaking), vz[SPONGE + 1, SPONGE:-SPONGE:2]

    state = (jnp.zeros_like(damp),) * 6
    (*_, shaking), traces = lax.scan(step, state, RICKER, unroll=unroll)
    return {
        "traces": traces,
        "peak_velocity": jnp.sqrt(shaking),
        "rms_amplitude": jnp.sqrt((traces**2).mean(0)),
    }


def scanned(put, n, unroll=1):
    return simulate(put(), put(), put(), put(), unroll)


JAX = [scanned, *unrollings(scanned, (2, 10))]
