"""A day is a row. One way scans whole arrays; the other carries each path from day to day."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jitting import unrollings

S0, K, BARRIER, RATE, SIGMA, STEPS = 100, 102, 130, 0.03, 0.25, 252
DT = 1 / STEPS
DRIFT, SHOCK = (RATE - SIGMA**2 / 2) * DT, SIGMA * math.sqrt(DT)


def by_arrays(Z):
    S = S0 * jnp.exp(jnp.pad(DRIFT + SHOCK * jnp.hstack([Z, -Z]), ((1, 0), (0, 0))).cumsum(0))
    wealth = (2 * S[1:] / S[:-1] - (1 + RATE * DT)).cumprod(0)
    drawdown = 1 - (wealth / jax.lax.cummax(wealth, 0)).min(0)
    return S[-1], S[1:].sum(0), S.min(0), (S >= BARRIER).argmax(0), wealth[-1], drawdown, S.mean(1)


def by_days(Z, unroll):
    def day(state, today):
        S, total, low, knock, wealth, peak, drawdown = state
        t, z = today
        growth = jnp.exp(DRIFT + SHOCK * jnp.concatenate([z, -z]))
        S, wealth = S * growth, wealth * (2 * growth - (1 + RATE * DT))
        peak = jnp.maximum(peak, wealth)
        knock = jnp.where((knock == 0) & (S >= BARRIER), t, knock)
        drawdown = jnp.maximum(drawdown, 1 - wealth / peak)
        return (S, total + S, jnp.minimum(low, S), knock, wealth, peak, drawdown), S.mean()

    zero = jnp.zeros(2 * Z.shape[1])
    state = zero + S0, zero, zero + S0, zero.astype("int32"), zero + 1, zero, zero
    days = jnp.arange(1, STEPS + 1, dtype="int32")
    (*state, _, drawdown), means = jax.lax.scan(day, state, (days, Z), unroll=unroll)
    return *state, drawdown, jnp.pad(means, (1, 0), constant_values=S0)


@partial(jax.jit, static_argnums=0)
def program(paths, Z):
    n = Z.shape[1]
    final, total, low, day, wealth, drawdown, mean_path = paths(Z)
    european, asian = jnp.maximum(final - K, 0), jnp.maximum(total / STEPS - K, 0)
    payoff = jnp.stack([european, asian, final - low, european * (day == 0)])
    pairs = (payoff[:, :n] + payoff[:, n:]) * (math.exp(-RATE) / 2)
    knocks = (day > 0).sum()
    return {
        "price": pairs.mean(1),
        "std_error": pairs.std(1, ddof=1) / math.sqrt(n),
        "mean_path": mean_path,
        "knock_probability": knocks / (2 * n),
        "mean_knock_day": day.sum() / knocks,
        "drawdown": drawdown,
        "expected_shortfall": 1 - jnp.sort(wealth)[: math.ceil(0.05 * (2 * n))].mean(),
        "log_variance": jnp.log(final).var(ddof=1),
    }


def run(paths, put, n):
    return program(paths, put(axes=(1, 0)))


JAX = [partial(run, paths) for paths in (by_arrays, *unrollings(by_days, (6, 21)))]
