"""An age-structured SEIRS epidemic in towns joined by travel, with local restrictions."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jax import lax

STEPS, DT, BETA, SEASON, IMPOSE, LIFT, CUT = 730, 0.5, 0.04, 0.2, 0.02, 0.005, 0.45
ONSET, RECOVERY, WANING = (1 - math.exp(-DT / days) for days in (3, 5, 300))


def by_product(travel, shares):
    return shares @ travel.T


def by_sums(travel, shares):
    """One reduction of several operands reads TRAVEL once, and may beat so thin a product."""
    terms = tuple(travel * share for share in shares)
    return lax.reduce(terms, (0.0,) * len(terms), lambda a, b: tuple(map(jnp.add, a, b)), (1,))


@partial(jax.jit, static_argnames=("mix", "unroll"))
def simulate(travel, contacts, severity, groups, i, mix, unroll):
    people = groups.sum(0)

    def step(state, beta):
        s, e, i, cases, restricted, days = state  # An age group to a row.
        prevalence = sum(i) / people
        restricted = (prevalence > IMPOSE) | (restricted & (prevalence > LIFT))
        rate = beta * (1 - CUT * restricted)
        met = mix(travel, i / groups)
        force = rate * sum(contacts[:, g, None] * share for g, share in enumerate(met))
        infected = s * (1 - jnp.exp(-DT * force))
        onset, waned = e * ONSET, (groups - s - e - i) * WANING
        s, e, i = s + (waned - infected), e + (infected - onset), i + (onset - i * RECOVERY)
        state = s, e, i, cases + onset, restricted, days + DT * restricted
        return state, onset

    zero = jnp.zeros_like(i)
    state = groups - i, zero, i, zero, i.sum(0) / people > IMPOSE, jnp.zeros_like(people)
    betas = BETA * (1 + SEASON * jnp.cos(2 * jnp.pi * DT * jnp.arange(1.0, STEPS + 1) / 365))
    (*_, cases, restricted, days), onsets = lax.scan(step, state, betas, unroll=unroll)
    return {
        "admissions": (onsets * severity[:, None]).sum((1, 2)) / DT,
        "attack_rate": (cases / groups).T,
        "days_restricted": days,
        "still_restricted": restricted,
    }


def scanned(put, n, mix=by_product, unroll=1):
    return simulate(put(), put(), put(), put(axes=(1, 0)), put(axes=(1, 0)), mix, unroll)


JAX = [scanned, partial(scanned, unroll=10), partial(scanned, mix=by_sums, unroll=10)]
