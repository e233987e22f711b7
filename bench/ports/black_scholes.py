import math

import cupy
import torch
from cupyx.scipy.special import ndtr
from porting import hot

RATE = 0.03


def density(xp, x):
    return xp.exp(x * x * -0.5) * (1 / math.sqrt(2 * math.pi))


def torch_ndtr(x):
    # One pass fewer than torch.special.ndtr.
    return (x * -math.sqrt(0.5)).erfc_().mul_(0.5)


@hot
def price(xp, normal, S, K, T, sigma):
    root_T = xp.sqrt(T)
    Kd = K * xp.exp(-RATE * T)
    moneyness = xp.log(S / Kd)
    w = sigma * root_T
    d1 = moneyness / w + 0.5 * w
    d2 = d1 - w
    delta = normal(d1)
    call = S * delta - Kd * normal(d2)
    in_the_money = S > K
    out = {
        "call": call,
        "put": Kd * normal(-d2) - S * normal(-d1),
        "delta": delta,
        "gamma": density(xp, d1) / (S * w),
        "book_value": call.sum(),
        "mean_in_the_money": (call * in_the_money).sum() / in_the_money.sum(),
    }
    return out, root_T, Kd, moneyness, xp.sqrt(2 * abs(moneyness) / T).clip(0.1, None)


@hot
def mismatch(xp, normal, vol, S, Kd, root_T, moneyness, call):
    w = vol * root_T
    d = moneyness / w
    d += 0.5 * w
    err = S * normal(d)
    err -= Kd * normal(d - w)
    err -= call
    return err, d, abs(err).max()


@hot
def improve(xp, vol, err, d, scale):
    vol -= err / (scale * xp.exp(d * d * -0.5))


def run(xp, normal, put):
    S, K, T, sigma = put(), put(), put(), put()
    out, root_T, Kd, moneyness, vol = price(xp, normal, S, K, T, sigma)
    scale = S * root_T / math.sqrt(2 * math.pi)
    for _ in range(30):
        err, d, worst = mismatch(xp, normal, vol, S, Kd, root_T, moneyness, out["call"])
        if worst.item() < 1e-10:
            break
        improve(xp, vol, err, d, scale)
    return out | {"implied_vol": vol}


CUPY = [lambda put, n: run(cupy, ndtr, put)]
TORCH = [lambda put, n: run(torch, torch_ndtr, put)]
