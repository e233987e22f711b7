"""A cyclone's surge on a tidal shelf, on a C grid."""

import math

import torch
from porting import hot
from torch.nn.functional import pad

STEPS, DX, DT, G, F, DRAG = 600, 1000.0, 25.0, 9.81, 7e-5, 2.5e-3
TIDE, OMEGA, RAMP = 0.6, 2 * math.pi / 44712, 3600
RADIUS, WIND, DEFICIT, AIR, CX, CY = 25e3, 38, 0.45, 2.4e-6, 5, 1.5
BLOCK = 4  # Steps to a compiled call.


def mean_x(a):
    return (a[:-1] + a[1:]) / 2


def mean_y(a):
    return (a[:, :-1] + a[:, 1:]) / 2


def step(eta, u, v, highest, forcing, x, y, depth, open_u, open_v):
    ramp, storm_x, storm_y, tide = forcing
    rx, ry = x[:, None] - storm_x, y - storm_y
    r = torch.sqrt(rx**2 + (ry**2 + 1))
    wind = 2 * WIND * RADIUS * r / (RADIUS**2 + r**2)
    stress = ramp * AIR * wind**2 / r
    dome = ramp * DEFICIT * (1 - torch.exp(-RADIUS / r))
    head = eta - dome
    h = (depth + eta).clamp(min=0.5)
    hu, hv = mean_x(h), mean_y(h)

    across = mean_x(mean_y(v))
    force = F * across - G / DX * head.diff(dim=0) - mean_x(stress * ry) / hu
    inner_u = open_u * (u[1:-1] + DT * force) / (1 + DT * DRAG * u[1:-1].hypot(across) / hu)
    u = pad(inner_u, (0, 0, 1, 1))

    across = mean_y(mean_x(u))
    force = -F * across - G / DX * head.diff(dim=1) + mean_y(stress * rx) / hv
    inner_v = open_v * (v[:, 1:-1] + DT * force) / (1 + DT * DRAG * v[:, 1:-1].hypot(across) / hv)
    v = pad(inner_v, (1, 1))

    qx, qy = pad(inner_u * hu, (0, 0, 1, 1)), pad(inner_v * hv, (1, 1))
    eta = eta - DT / DX * (qx.diff(dim=0) + qy.diff(dim=1))
    eta[0] = dome[0] + tide
    return eta, u, v, torch.maximum(highest, eta)


@hot
def block(state, forcings, gauges, *shelf):
    levels = []
    for forcing in forcings:
        state = step(*state, forcing, *shelf)
        levels.append(state[0].view(-1).index_select(0, gauges))
    return state, torch.stack(levels)


def stepped(put, n):
    x, y, depth, open_u, open_v = put(), put(), put(), put(), put()
    gauges = put(dtype="int64") - 1
    gauges = gauges % n * n + gauges // n
    t = DT * torch.arange(1, STEPS + 1, dtype=depth.dtype, device=depth.device)
    storm_x, storm_y = 0.7 * n * DX - 60e3 + CX * t, 0.4 * n * DX + CY * t
    forcings = torch.stack([(t / RAMP).tanh(), storm_x, storm_y, TIDE * (OMEGA * t).sin()], 1)
    u, v = depth.new_zeros(n + 1, n), depth.new_zeros(n, n + 1)
    state = torch.zeros_like(depth), u, v, torch.zeros_like(depth)
    levels = []
    for forcing in forcings.view(-1, BLOCK, 4):
        state, level = block(state, forcing, gauges, x, y, depth, open_u, open_v)
        levels.append(level)
    eta, _, _, highest = state
    return {"levels": torch.cat(levels), "highest": highest, "volume": eta.sum() * DX**2}


CUPY = []
TORCH = [stepped]
