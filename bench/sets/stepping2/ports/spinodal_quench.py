"""Cahn-Hilliard phase separation, by a semi-implicit spectral method with real transforms."""

import math

import torch
from porting import hot

STEPS, EVERY, DT, KAPPA, STABILISER = 600, 20, 0.25, 1, 2
BLOCK = 10  # Steps to a compiled call.


@hot
def block(c, c_hat, undercoolings, gain, kept):
    """C_HAT holds pairs of reals, which torch.compile can fuse, and is already divided by n^2."""
    for undercooling in undercoolings:
        mu_hat = torch.view_as_real(torch.fft.rfft2(c * (c * c - undercooling)))
        c_hat = (kept * c_hat).addcmul(gain, mu_hat, value=-1)
        c = torch.fft.irfft2(torch.view_as_complex(c_hat), c.shape, norm="forward")
    return c, c_hat


@hot
def measures(c, c_hat, undercooling, k2, weight):
    s = weight * c_hat.square().sum(2)
    bulk = c**4 / 4 - undercooling * c**2 / 2
    return bulk.mean() + KAPPA * (k2 * s).sum() / 2, math.tau * s.sum() / (k2.sqrt() * s).sum()


def stepped(put, n):
    k2, c = put(), put()
    k2 = k2[:, : n // 2 + 1].contiguous()
    gain = DT * k2 / (1 + DT * k2 * (STABILISER + KAPPA * k2))
    gain, kept = (gain / n**2)[..., None], (1 - gain * KAPPA * k2)[..., None]
    # The inner columns of a half spectrum stand for two modes each.
    weight = torch.ones_like(k2)
    weight[:, 1:-1] *= 2
    weight[0, 0].zero_()
    t = DT * torch.arange(1, STEPS + 1, dtype=c.dtype, device=c.device)
    c_hat = torch.view_as_real(torch.fft.rfft2(c, norm="forward")).contiguous()
    records = []
    for interval in (1 - 0.5 * torch.exp(-t / 20)).view(-1, EVERY // BLOCK, BLOCK):
        for undercoolings in interval:
            c, c_hat = block(c, c_hat, undercoolings, gain, kept)
        records.append(measures(c, c_hat, undercoolings[-1], k2, weight))
    energy, domain = map(torch.stack, zip(*records))
    return {"composition": c, "energy": energy, "domain": domain}


CUPY = []
TORCH = [stepped]
