"""Each library convolves directly and through real transforms, and the faster way counts."""

import sys

import cupy
import torch
from cupyx.scipy import fft, ndimage
from porting import hot

BINOMIAL = [1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16]


def by_transform(xp, kernel, n):
    shape = (fft.next_fast_len(n + len(kernel) - 1, True),) * 2
    spectrum = xp.fft.rfft2(kernel, shape)
    same = slice(len(kernel) // 2, len(kernel) // 2 + n)

    def convolve(x):
        product = xp.fft.rfft2(x, shape)
        product *= spectrum
        return xp.fft.irfft2(product, shape)[same, same]

    return convolve


def by_ndimage(xp, kernel, n):
    return lambda x: ndimage.convolve(x, kernel, mode="constant")


def by_conv2d(xp, kernel, n):
    weights = kernel.flip(0, 1)[None, None]
    return lambda x: torch.nn.functional.conv2d(x[None], weights, padding="same")[0]


@hot
def compare(xp, observed, model):
    ratio = observed / model.clip(sys.float_info.epsilon, None)
    terms = xp.log(ratio)
    terms *= observed
    terms -= observed
    terms += model
    return ratio, terms.mean()


@hot
def correct(estimate, correction, coverage):
    estimate *= correction / coverage


def smooth_rows(x):
    total = BINOMIAL[0] * x[:-4]
    for shift in range(1, 5):
        total += BINOMIAL[shift] * x[shift : len(x) - 4 + shift]
    return total


def run(xp, convolution, put, n):
    scene, noise, psf = put(), put(), put()
    psf /= psf.sum()
    blur, spread = convolution(xp, psf, n), convolution(xp, xp.flip(psf, (0, 1)), n)
    blurred = blur(scene)
    observed = (blurred + 0.2 * xp.sqrt(blurred) * noise).clip(0.1, None)
    ones = xp.ones_like(observed)
    coverage = spread(ones)
    estimate = ones * observed.mean()
    divergence = []
    for k in range(25):
        ratio, mean = compare(xp, observed, blur(estimate))
        correct(estimate, spread(ratio), coverage)
        divergence.append(mean.item())
        if k > 0 and divergence[-2] - divergence[-1] < 1e-6 * divergence[-1]:
            break
    return {
        "estimate": estimate,
        "smoothed": smooth_rows(smooth_rows(estimate).T).T,
        "divergence": divergence,
        "flux": estimate.sum(),
        "relative_error": xp.linalg.norm(estimate - scene) / xp.linalg.norm(scene),
    }


def way(xp, convolution):
    return lambda put, n: run(xp, convolution, put, n)


CUPY = [way(cupy, by_transform), way(cupy, by_ndimage)]
TORCH = [way(torch, by_transform), way(torch, by_conv2d)]
