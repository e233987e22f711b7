"""Cahn-Hilliard phase separation, by a semi-implicit spectral method with real transforms."""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax
from jitting import unrollings

STEPS, EVERY, DT, KAPPA, STABILISER = 600, 20, 0.25, 1, 2


@partial(jax.jit, static_argnames="unroll")
def simulate(k2, c, unroll):
    n = len(c)
    k2 = k2[:, : n // 2 + 1]
    gain = DT * k2 / (1 + DT * k2 * (STABILISER + KAPPA * k2))
    # The inner columns of a half spectrum stand for two modes each.
    weight = jnp.where(jnp.arange(n // 2 + 1) % (n // 2) == 0, 1, 2) * (k2 > 0) / float(n) ** 4

    def step(state, undercooling):
        c, c_hat = state
        c_hat -= gain * (jnp.fft.rfft2(c**3 - undercooling * c) + KAPPA * k2 * c_hat)
        return (jnp.fft.irfft2(c_hat, c.shape), c_hat), None

    def interval(state, undercoolings):
        (c, c_hat), _ = lax.scan(step, state, undercoolings, unroll=unroll)
        s = weight * jnp.abs(c_hat) ** 2
        bulk = c**4 / 4 - undercoolings[-1] * c**2 / 2
        energy = bulk.mean() + KAPPA * (k2 * s).sum() / 2
        return (c, c_hat), (energy, 2 * jnp.pi * s.sum() / (jnp.sqrt(k2) * s).sum())

    schedule = 1 - 0.5 * jnp.exp(-DT * jnp.arange(1.0, STEPS + 1).reshape(-1, EVERY) / 20)
    (c, _), (energy, domain) = lax.scan(interval, (c, jnp.fft.rfft2(c)), schedule)
    return {"composition": c, "energy": energy, "domain": domain}


def scanned(put, n, unroll=1):
    return simulate(put(), put(), unroll)


JAX = [scanned, *unrollings(scanned, (4, EVERY))]
