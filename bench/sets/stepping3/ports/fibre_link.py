"""The Manakov equation in amplified spans of fibre, by the split-step Fourier method."""

import math

import porting
import torch
from porting import hot
from torch.fft import fft, ifft

SPANS, STEPS, DZ, ALPHA, GAMMA, BETA2, BETA3, SAMPLES = 10, 50, 1.6, 0.046, 1.3, -21.7, 0.13, 4
KERR = 8 / 9 * GAMMA * (1 - math.exp(-ALPHA * DZ)) / ALPHA
GAIN = math.exp(ALPHA * DZ * STEPS / 2)
BLOCK = 10  # Steps to a compiled call.


def power(a):
    real, imag = torch.view_as_real(a).unbind(-1)
    return (real * real).addcmul(imag, imag)


def times(a, real, imag):
    """A complex product in real arithmetic, which is all that torch.compile can fuse."""
    pairs = torch.view_as_real(a)
    sign = 2 * torch.arange(2, device=a.device) - 1
    return torch.view_as_complex(pairs * real[:, None] + sign * pairs.flip(-1) * imag[:, None])


@hot
def block(a, linear):
    """LINEAR includes the inverse transform's 1 / n."""
    intensities = []
    for _ in range(BLOCK):
        intensity = torch.add(*power(a))
        intensities.append(intensity)
        if porting.compiling:
            a = times(a, torch.cos(KERR * intensity), torch.sin(KERR * intensity))
            spectrum = times(fft(a), *torch.view_as_real(linear).unbind(-1))
        else:
            spectrum = linear * fft(a * torch.exp(1j * KERR * intensity))
        a = ifft(spectrum, norm="forward")
    return a, torch.stack(intensities).amax(1)


def stepped(put, n):
    omega, shaping, sent, a = put(), put(), put(axes=(1, 0)), put(axes=(1, 0))
    dispersion = BETA2 / 2 * omega**2 - BETA3 / 6 * omega**3
    linear = torch.exp((1j * dispersion - ALPHA / 2) * DZ) / n
    peaks = []
    for _ in range(SPANS):
        for _ in range(STEPS // BLOCK):
            a, peak = block(a, linear)
            peaks.append(peak)
        a = a * GAIN
    received = ifft(shaping * torch.exp(-1j * DZ * STEPS * SPANS * dispersion) * fft(a))
    received, energy = received[:, ::SAMPLES], power(sent).sum(1)
    received = received * (energy / (sent.conj() * received).sum(1))[:, None]
    return {
        "received": received.T,
        "evm": (power(received - sent).sum(1) / energy).sqrt(),
        "peak_power": torch.cat(peaks).view(SPANS, STEPS).T,
    }


CUPY = []
TORCH = [stepped]
