"""Sizes are fixed under jit, so missing incomes stay: they sort last, and belong to no region."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jitting import Prefix, group_sums, partial_results

REGIONS, BINS = 50, 42


def as_keys(x):
    """Non-negative doubles order as their bits do, which suit radix sorts and atomic maxima."""
    return x.view("uint64")


def middle(ordered, m):
    return (ordered[(m - 1) // 2] + ordered[m // 2]) / 2


@partial(jax.jit, static_argnums=0)
def program(copies, x, region, weight):
    known = ~jnp.isnan(x)
    m = known.sum()
    x, weight = jnp.where(known, x, math.inf), jnp.where(known, weight, 0)
    region = jnp.where(known, region - 1, REGIONS)

    edges = jnp.array([*range(0, 201, 5), math.inf])
    cell = region * BINS + jnp.searchsorted(edges, x, side="right", method="scan_unrolled") - 1

    def tabulate(values):
        return group_sums(values, cell, REGIONS * BINS, copies).reshape(REGIONS, BINS)

    tally = tabulate(jnp.int32(1))
    counts, members = tally.sum(0), tally.sum(1)
    centre = group_sums(x, region, REGIONS, copies) / members
    residual = x - centre.at[region].get(mode="clip")
    highest = partial_results(jax.ops.segment_max, as_keys(x), region, REGIONS, copies).max(1)

    keys, ordered_weight = jax.lax.sort_key_val(as_keys(x), weight, is_stable=False)
    ordered, mass = keys.view("float64"), ordered_weight.cumsum()
    is_ranked = jnp.arange(len(x)) < m
    running = jnp.where(is_ranked, ordered, 0).cumsum()
    median = middle(ordered, m)
    distances = jax.lax.sort(as_keys(abs(x - median)), is_stable=False).view("float64")
    deviation = jnp.where(known, x - running[-1] / m, 0)
    ranks = jnp.ceil(jnp.array([0.01, 0.25, 0.75, 0.99]) * m).astype(int) - 1
    return {
        "counts": counts,
        "cdf": counts.cumsum() / m,
        "median": median,
        "mad": middle(distances, m),
        "quantiles": ordered[ranks],
        "weighted_median": ordered[(mass < mass[-1] / 2).sum()],
        "gini": 1 - 2 * (running.sum(where=is_ranked) / running[-1] - 0.5) / m,
        "skewness": (deviation**3).sum() / m / ((deviation**2).sum() / m) ** 1.5,
        "regions": Prefix(jnp.flatnonzero(members, size=REGIONS) + 1, (members > 0).sum()),
        "region_mean": centre,
        "region_var": group_sums(residual**2, region, REGIONS, copies) / (members - 1),
        "region_max": highest.view("float64"),
        "table": tabulate(weight),
        "modal_bin": counts.argmax() + 1,
    }


def run(copies, put, n):
    return program(copies, put(), put(dtype="int32"), put())


JAX = [partial(run, copies) for copies in (1, 64, 1024)]
