"""The intelligent driver model on a hilly ring road."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jax import lax
from jitting import unrollings

STEPS, DT, JAM_GAP, COMFORT, HARDEST, GRADE, CRAWL = 800, 0.25, 2, 2, 8, 0.02, 3
BRAKE_FROM, BRAKE_UNTIL = 20, 35


@partial(jax.jit, static_argnames="unroll")
def simulate(desired, headway, accel, mass, brakes, x, gap, v, unroll):
    road = 36 * len(x)
    hills = 2 * jnp.pi * math.ceil(road / 3000) / road
    caution = 1 / (2 * jnp.sqrt(accel * COMFORT))

    def step(state, t):
        x, v, gap, fuel = state
        closing = v - jnp.roll(v, -1)
        wanted = JAM_GAP + jnp.maximum(v * (headway + closing * caution), 0)
        climb = 9.81 * GRADE * jnp.sin(hills * x)
        a = accel * (1 - (v / desired) ** 4 - (wanted / gap) ** 2) - climb
        a = jnp.where(brakes & (t >= BRAKE_FROM) & (t < BRAKE_UNTIL), jnp.minimum(a, -1.5), a)
        v_new = jnp.maximum(v + DT * jnp.maximum(a, -HARDEST), 0)
        moved = DT * (v + v_new) / 2
        traction = mass * ((v_new - v) / DT + climb + 0.1) + 0.5 * v**2
        fuel += 2e-4 * DT + jnp.maximum(traction, 0) * moved / 1e7
        state = x + moved, v_new, gap + (jnp.roll(moved, -1) - moved), fuel
        return state, v_new

    state, times = (x, v, gap, jnp.zeros_like(v)), DT * jnp.arange(1.0, STEPS + 1)
    (_, v, gap, fuel), speeds = lax.scan(step, state, times, unroll=unroll)
    # One pass over the history costs less than the launches of two reductions in every step.
    flow, queued = 3600 * speeds.sum(1) / road, (speeds < CRAWL).sum(1)
    return {"flow": flow, "queued": queued, "fuel": fuel, "speed": v, "least_gap": gap.min()}


def scanned(put, n, unroll=1):
    return simulate(*(put() for _ in range(8)), unroll)


JAX = [scanned, *unrollings(scanned, (4, 16))]
