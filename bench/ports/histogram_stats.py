"""The sizes depend on the data and the time goes to sorts, so there is nothing to compile."""

import math

import cupy
import torch

REGIONS, BINS = 50, 42


def middle(ordered):
    m = len(ordered)
    return (ordered[(m - 1) // 2] + ordered[m // 2]) / 2


# Both libraries' scattered maximum of doubles retries under contention, so both avoid it.
def cupy_group_max(ordered, group, members):
    last = cupy.zeros(REGIONS, "int32")
    cupy.maximum.at(last, group, cupy.arange(len(group), dtype="int32"))
    return ordered[last]


def torch_group_max(ordered, group, members):
    by_group = group.to(torch.uint8).argsort(stable=True)
    return ordered[by_group[members.cumsum(0) - 1]]


def cupy_sort(x):
    order = cupy.argsort(x)
    return x[order], order


def run(xp, sort_with_order, sort, group_max, put):
    x, region, weight = put(), put(dtype="int32"), put()
    (kept,) = xp.where(~xp.isnan(x))
    x, region, weight = x[kept], region[kept] - 1, weight[kept]
    m = len(x)

    bins = xp.searchsorted(put.constant([*range(0, 201, 5), math.inf]), x, side="right") - 1
    counts = xp.bincount(bins, minlength=BINS)
    ordered, order = sort_with_order(x)
    running = ordered.cumsum(0)
    mass = weight[order].cumsum(0)
    members = xp.bincount(region, minlength=REGIONS)
    centre = xp.bincount(region, x, REGIONS) / members
    median = middle(ordered)
    deviation = x - running[-1] / m
    square = deviation * deviation
    residual = x - centre[region]
    ranks = put.constant([math.ceil(p * m) - 1 for p in (0.01, 0.25, 0.75, 0.99)], "int64")
    return {
        "counts": counts,
        "cdf": counts.cumsum(0) / m,
        "median": median,
        "mad": middle(sort(abs(x - median))),
        "quantiles": ordered[ranks],
        "weighted_median": ordered[xp.searchsorted(mass, mass[-1:] / 2)],
        "gini": 1 - 2 * (running.sum() / running[-1] - 0.5) / m,
        "skewness": square.dot(deviation) / m / square.mean() ** 1.5,
        "region_mean": centre,
        "region_var": xp.bincount(region, residual * residual, REGIONS) / (members - 1),
        "region_max": group_max(ordered, region[order], members),
        "table": xp.bincount(region * BINS + bins, weight, REGIONS * BINS).reshape(REGIONS, BINS),
        "modal_bin": counts.argmax() + 1,
        "regions": xp.where(members > 0)[0] + 1,
    }


CUPY = [lambda put, n: run(cupy, cupy_sort, cupy.sort, cupy_group_max, put)]
TORCH = [lambda put, n: run(torch, torch.sort, torch.msort, torch_group_max, put)]
