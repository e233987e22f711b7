"""Elastic P and SV waves on a staggered grid, recorded by a line of geophones."""

import math

import torch
from porting import hot

STEPS, DT, F0, SPONGE = 700, 1.2e-3, 12, 20
BLOCK = 4  # Steps to a compiled call.


def d_x(f, ahead=0):
    """Half a cell before the inner points, or with AHEAD 1, half a cell after them."""
    a, b, c, d = (f[2:-2, k + ahead : len(f) - 4 + k + ahead] for k in range(4))
    return 9 / 8 * (c - b) - (d - a) / 24


def d_z(f, ahead=0):
    a, b, c, d = (f[k + ahead : len(f) - 4 + k + ahead, 2:-2] for k in range(4))
    return 9 / 8 * (c - b) - (d - a) / 24


def advanced(f, change, damp):
    return (f + torch.nn.functional.pad(change, (2, 2, 2, 2))) * damp


def step(state, pulse, buoyancy, lame, mu, damp):
    vx, vz, sxx, szz, sxz, shaking = state
    vx = advanced(vx, buoyancy * (d_x(sxx, 1) + d_z(sxz)), damp)
    vz = advanced(vz, buoyancy * (d_x(sxz) + d_z(szz, 1)), damp)
    exx, ezz = d_x(vx), d_z(vz)
    dilation = lame * (exx + ezz)
    dilation[SPONGE + 5, (len(vx) + 1) // 2 - 3] += pulse
    sxx = advanced(sxx, dilation.addcmul(mu, exx, value=2), damp)
    szz = advanced(szz, dilation.addcmul(mu, ezz, value=2), damp)
    sxz = advanced(sxz, mu * (d_z(vx, 1) + d_x(vz, 1)), damp)
    return vx, vz, sxx, szz, sxz, torch.maximum(shaking, vx**2 + vz**2)


@hot
def block(state, pulses, *medium):
    traces = []
    for pulse in pulses:
        state = step(state, pulse, *medium)
        traces.append(state[1][SPONGE + 1, SPONGE:-SPONGE:2])
    return state, torch.stack(traces)


def stepped(put, n):
    phases = [(math.pi * F0 * (k * DT - 1.2 / F0)) ** 2 for k in range(1, STEPS + 1)]
    ricker = [1e6 * (1 - 2 * phase) * math.exp(-phase) for phase in phases]
    buoyancy, lame, mu, damp = put(), put(), put(), put()
    state = tuple(torch.zeros_like(damp) for _ in range(6))
    traces = []
    for pulses in put.constant(ricker, "float32").view(-1, BLOCK):
        state, trace = block(state, pulses, buoyancy, lame, mu, damp)
        traces.append(trace)
    traces = torch.cat(traces)
    return {
        "traces": traces,
        "peak_velocity": state[-1].sqrt(),
        "rms_amplitude": traces.square().mean(0).sqrt(),
    }


CUPY = []
TORCH = [stepped]
