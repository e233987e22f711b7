"""The Manakov equation in amplified spans of fibre, by the split-step Fourier method."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jax import lax
from jax.numpy.fft import fft, ifft
from jitting import unrollings

SPANS, STEPS, DZ, ALPHA, GAMMA, BETA2, BETA3, SAMPLES = 10, 50, 1.6, 0.046, 1.3, -21.7, 0.13, 4
KERR = 8 / 9 * GAMMA * (1 - math.exp(-ALPHA * DZ)) / ALPHA
GAIN = math.exp(ALPHA * DZ * STEPS / 2)


def power(a):
    return a.real**2 + a.imag**2


@partial(jax.jit, static_argnames="unroll")
def simulate(omega, shaping, sent, a, unroll):
    dispersion = BETA2 / 2 * omega**2 - BETA3 / 6 * omega**3
    linear = jnp.exp((1j * dispersion - ALPHA / 2) * DZ) / len(omega)

    def step(conjugate, _):
        a = conjugate.conj()
        intensity = power(a[0]) + power(a[1])
        phase = KERR * intensity
        spectrum = linear * fft(a * lax.complex(jnp.cos(phase), jnp.sin(phase)))
        # The conjugates fuse with their neighbours, where ifft would scale in a pass of its own.
        return fft(spectrum.conj()), intensity

    def span(a, _):
        a, intensities = lax.scan(step, a, length=STEPS, unroll=unroll)
        return a * GAIN, intensities.max(1)

    a, peaks = lax.scan(span, a.conj(), length=SPANS)
    a = a.conj()
    received = ifft(shaping * jnp.exp(-1j * DZ * STEPS * SPANS * dispersion) * fft(a))
    received, energy = received[:, ::SAMPLES], power(sent).sum(1)
    received *= (energy / (sent.conj() * received).sum(1))[:, None]
    evm = jnp.sqrt(power(received - sent).sum(1) / energy)
    return {"received": received.T, "evm": evm, "peak_power": peaks.T}


def scanned(put, n, unroll=1):
    return simulate(put(), put(), put(axes=(1, 0)), put(axes=(1, 0)), unroll)


JAX = [scanned, *unrollings(scanned, (5, 25))]
