"""A day is a row, so that scans run down the columns with every path in parallel."""

import math

import cupy
import torch
from porting import as_bytes, hot

S0, K, BARRIER, RATE, SIGMA, STEPS = 100, 102, 130, 0.03, 0.25, 252
DT = 1 / STEPS
DRIFT, SHOCK = (RATE - SIGMA**2 / 2) * DT, SIGMA * math.sqrt(DT)


def accumulate(ufunc, x):
    """In place, a row at a time. CuPy has no running maximum, and its scans transpose."""
    for before, row in zip(x, x[1:]):
        ufunc(before, row, out=row)
    return x


def cupy_paths(Z, cumsum, cumprod):
    n = Z.shape[1]
    steps = cupy.empty((STEPS + 1, 2 * n))
    steps[0] = 0
    Z *= SHOCK
    cupy.add(DRIFT, Z, out=steps[1:, :n])
    cupy.subtract(DRIFT, Z, out=steps[1:, n:])
    S = cumsum(steps)
    cupy.exp(S, out=S)
    S *= S0
    growth = S[1:] / S[:-1]
    growth *= 2
    growth -= 1 + RATE * DT
    wealth = cumprod(growth)
    peak = accumulate(cupy.maximum, wealth.copy())
    drawdown = 1 - cupy.divide(wealth, peak, out=peak).min(0)
    crossed = S >= BARRIER
    return S, crossed.any(0), crossed.argmax(0), cupy.sort(wealth[-1]), drawdown


@hot
def torch_paths(Z):
    shocks = torch.cat([Z, -Z], 1).mul_(SHOCK).add_(DRIFT)
    S = torch.nn.functional.pad(shocks, (0, 0, 1, 0)).cumsum_(0).exp_().mul_(S0)
    wealth = (S[1:] / S[:-1]).mul_(2).sub_(1 + RATE * DT).cumprod_(0)
    drawdown = 1 - (wealth / wealth.cummax(0).values).amin(0)
    knocked, day = as_bytes(torch, S >= BARRIER).max(0)
    return S, knocked.bool(), day, wealth[-1].msort(), drawdown


def variance(x):
    centred = x - x.mean(-1)[..., None]
    return (centred * centred).sum(-1) / (x.shape[-1] - 1)


def run(xp, paths, put, n):
    S, knocked, day, final_wealth, drawdown = paths(put(axes=(1, 0)))
    european = (S[-1] - K).clip(0, None)
    asian = (S[1:].mean(0) - K).clip(0, None)
    payoff = xp.stack([european, asian, S[-1] - xp.amin(S, 0), european * ~knocked])
    pairs = (payoff[:, :n] + payoff[:, n:]) * (math.exp(-RATE) / 2)
    knocks = knocked.sum()
    return {
        "price": pairs.mean(1),
        "std_error": xp.sqrt(variance(pairs) / n),
        "mean_path": S.mean(1),
        "knock_probability": knocks / (2 * n),
        "mean_knock_day": (day * knocked).sum() / knocks,
        "drawdown": drawdown,
        "expected_shortfall": 1 - final_wealth[: math.ceil(0.05 * (2 * n))].mean(),
        "log_variance": variance(xp.log(S[-1])),
    }


def with_cupy(cumsum, cumprod):
    return lambda put, n: run(cupy, lambda Z: cupy_paths(Z, cumsum, cumprod), put, n)


CUPY = [
    with_cupy(lambda x: x.cumsum(0), lambda x: x.cumprod(0)),
    with_cupy(lambda x: accumulate(cupy.add, x), lambda x: accumulate(cupy.multiply, x)),
]
TORCH = [lambda put, n: run(torch, torch_paths, put, n)]
