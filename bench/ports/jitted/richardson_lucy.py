"""One way convolves through real transforms, the other as a fused sum of shifted images."""

import sys
from functools import partial

import jax
import jax.numpy as jnp
import numpy
from jitting import Prefix, sumsq
from scipy.fft import next_fast_len

BINOMIAL = [1 / 16, 4 / 16, 6 / 16, 4 / 16, 1 / 16]
ITERATIONS = 25


def by_transform(kernel, n):
    shape = (next_fast_len(n + len(kernel) - 1),) * 2
    spectrum = jnp.fft.rfft2(kernel, shape)
    same = slice(len(kernel) // 2, len(kernel) // 2 + n)
    return lambda x: jnp.fft.irfft2(jnp.fft.rfft2(x, shape) * spectrum, shape)[same, same]


def by_shifts(kernel, n):
    weights = kernel[::-1, ::-1]

    def convolve(x):
        # Stored, or else every term would test the bounds and compute its element of X anew.
        padded = jax.lax.optimization_barrier(jnp.pad(x, len(kernel) // 2))
        shifts = numpy.ndindex(kernel.shape)
        return sum(weights[i, j] * padded[i : i + n, j : j + n] for i, j in shifts)

    return convolve


def smooth_rows(x):
    return sum(weight * x[shift : len(x) - 4 + shift] for shift, weight in enumerate(BINOMIAL))


@partial(jax.jit, static_argnums=0)
def program(convolution, scene, noise, psf):
    psf /= psf.sum()
    blur, spread = convolution(psf, len(scene)), convolution(psf[::-1, ::-1], len(scene))
    blurred = blur(scene)
    observed = jnp.maximum(blurred + 0.2 * jnp.sqrt(blurred) * noise, 0.1)
    coverage = spread(jnp.ones_like(observed))

    def iterate(state):
        k, _, estimate, divergence = state
        model = blur(estimate)
        ratio = observed / jnp.maximum(model, sys.float_info.epsilon)
        mean = (observed * jnp.log(ratio) - observed + model).mean()
        has_stalled = (k > 0) & (divergence[k - 1] - mean < 1e-6 * mean)
        return k + 1, has_stalled, estimate * (spread(ratio) / coverage), divergence.at[k].set(mean)

    def goes_on(state):
        k, has_stalled, *_ = state
        return (k < ITERATIONS) & ~has_stalled

    state = 0, False, jnp.full_like(observed, observed.mean()), jnp.zeros(ITERATIONS)
    k, _, estimate, divergence = jax.lax.while_loop(goes_on, iterate, state)
    return {
        "estimate": estimate,
        "smoothed": smooth_rows(smooth_rows(estimate).T).T,
        "divergence": Prefix(divergence, k),
        "flux": estimate.sum(),
        "relative_error": jnp.sqrt(sumsq(estimate - scene) / sumsq(scene)),
    }


def run(convolution, put, n):
    return program(convolution, put(), put(), put())


JAX = [partial(run, by_transform), partial(run, by_shifts)]
