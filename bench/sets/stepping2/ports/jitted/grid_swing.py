"""A power grid's swing equations with governors, by the midpoint rule."""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax
from jitting import unrollings

STEPS, DT, TRIP_TIME = 800, 0.01, 0.205
DAMPING, DROOP, BAND, RESERVE, LAG = 0.02, 0.08, 0.05, 0.1, 2


@partial(jax.jit, static_argnames="unroll")
def simulate(start, end, capacity, inertia, lost, theta, unroll):
    start, end = start - 1, end - 1
    buses = jnp.concatenate([start, end])

    def less_exports(power, theta):
        loading = jnp.sin(theta[start] - theta[end])
        flow = capacity * loading
        return power.at[buses].add(jnp.concatenate([-flow, flow])), loading

    dispatch = -less_exports(jnp.zeros_like(theta), theta)[0]
    weight = inertia / inertia.sum()

    def rates(theta, omega, governor, tripped):
        supply = dispatch - tripped * lost + governor - DAMPING * omega
        surplus, loading = less_exports(supply, theta)
        demand = jnp.clip(-DROOP * (omega - jnp.clip(omega, -BAND, BAND)), -RESERVE, RESERVE)
        return surplus / inertia, (demand - governor) / LAG, loading

    def step(state, tripped):
        theta, omega, governor, nadir, loading = state
        h = DT / 2
        accel, ramp, load_now = rates(theta, omega, governor, tripped)
        half = omega + h * accel
        accel, ramp, _ = rates(theta + h * omega, half, governor + h * ramp, tripped)
        theta, omega, governor = theta + DT * half, omega + DT * accel, governor + DT * ramp
        nadir, loading = jnp.minimum(nadir, omega), jnp.maximum(loading, jnp.abs(load_now))
        return (theta, omega, governor, nadir, loading), omega

    zero = jnp.zeros_like(theta)
    state = theta, zero, zero, zero, jnp.zeros_like(capacity)
    tripped = DT * jnp.arange(STEPS) > TRIP_TIME
    (*_, nadir, loading), speeds = lax.scan(step, state, tripped, unroll=unroll)
    return {
        "frequency": speeds @ weight / (2 * jnp.pi),
        "nadir": nadir / (2 * jnp.pi),
        "loading": loading,
        "stressed_lines": (loading > 0.3).sum(),
    }


def scanned(put, n, unroll=1):
    return simulate(put(dtype="int32"), put(dtype="int32"), put(), put(), put(), put(), unroll)


JAX = [scanned, *unrollings(scanned, (4, 16))]
