"""PyTorch's recursive filter is torchaudio's, which torch.compile cannot enter."""

import math

import cupy
import torch
from cupyx.scipy import signal


def coefficients(put, alpha):
    e = math.exp(-alpha)
    k = (1 - e) ** 2 / (1 + 2 * alpha * e - e * e)
    causal = [k, k * e * (alpha - 1), 0]
    anticausal = [0, k * e * (alpha + 1), -k * e * e]
    return put.constant([causal, anticausal, [1, -2 * e, e * e]])


def cupy_smooth(x, causal, anticausal, a):
    for axis in (0, 1):
        y = signal.lfilter(causal, a, x, axis)
        y += cupy.flip(signal.lfilter(anticausal, a, cupy.flip(x, axis), axis), axis)
        x = y
    return x


def torch_smooth(x, causal, anticausal, a):
    from torchaudio.functional import lfilter

    for _ in range(2):
        x = x.T.contiguous()
        y = lfilter(x, a, causal, clamp=False)
        x = y + lfilter(x.flip(1), a, anticausal, clamp=False).flip(1)
    return x


def run(xp, smooth, deviation, put):
    img = put()
    filters = [coefficients(put, alpha) for alpha in (1, 0.5, 0.25)]
    stack = [smooth(img, *rows) for rows in filters]
    mid = stack[1]
    edges = xp.hypot(mid[1:-1, 2:] - mid[1:-1, :-2], mid[2:, 1:-1] - mid[:-2, 1:-1])
    edges *= 0.5
    bands = [(coarse - fine).ravel() for fine, coarse in zip(stack, stack[1:])]
    return {
        "smooth": stack[-1],
        "edges": edges,
        "contrast": xp.stack([deviation(level) for level in stack]),
        "band_energy": xp.stack([band.dot(band) for band in bands]),
    }


def cupy_deviation(x):
    # cupy.std reduces a whole array in a single block.
    centred = (x - x.mean()).ravel()
    return cupy.sqrt(centred.dot(centred) / (x.size - 1))


CUPY = [lambda put, n: run(cupy, cupy_smooth, cupy_deviation, put)]
TORCH = [lambda put, n: run(torch, torch_smooth, torch.std, put)]
