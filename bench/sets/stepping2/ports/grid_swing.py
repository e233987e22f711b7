"""A power grid's swing equations with governors, by the midpoint rule."""

import math

import torch
from porting import hot

STEPS, DT, TRIP_TIME = 800, 0.01, 0.205
DAMPING, DROOP, BAND, RESERVE, LAG = 0.02, 0.08, 0.05, 0.1, 2
BLOCK = 4  # Steps to a compiled call.


def less_exports(power, theta, start, end, capacity):
    """Takes each bus's exports from POWER, in place."""
    loading = torch.sin(theta.index_select(0, start) - theta.index_select(0, end))
    flow = capacity * loading
    return power.index_add_(0, start, flow, alpha=-1).index_add_(0, end, flow), loading


def rates(theta, omega, governor, supply, inertia, lines):
    surplus, loading = less_exports((supply + governor).sub(omega, alpha=DAMPING), theta, *lines)
    demand = (-DROOP * torch.nn.functional.softshrink(omega, BAND)).clamp(-RESERVE, RESERVE)
    return surplus / inertia, (demand - governor) / LAG, loading


def step(state, *grid):
    theta, omega, governor, nadir, loading = state
    h = DT / 2
    accel, ramp, load_now = rates(theta, omega, governor, *grid)
    half = omega.add(accel, alpha=h)
    accel, ramp, _ = rates(theta.add(omega, alpha=h), half, governor.add(ramp, alpha=h), *grid)
    theta, omega = theta.add(half, alpha=DT), omega.add(accel, alpha=DT)
    nadir, loading = torch.minimum(nadir, omega), torch.maximum(loading, load_now.abs())
    return theta, omega, governor.add(ramp, alpha=DT), nadir, loading


@hot
def block(state, tripped, dispatch, lost, weight, inertia, lines):
    speeds = []
    for supply in dispatch - tripped[:, None] * lost:
        state = step(state, supply, inertia, lines)
        speeds.append(state[1])
    return state, (torch.stack(speeds) * weight).sum(1)


def stepped(put, n):
    start, end = put(dtype="int32"), put(dtype="int32")
    capacity, inertia, lost, theta = put(), put(), put(), put()
    lines = start - 1, end - 1, capacity
    dispatch = -less_exports(torch.zeros_like(theta), theta, *lines)[0]
    weight = inertia / inertia.sum()
    state = theta, *(torch.zeros_like(x) for x in (theta, theta, theta, capacity))
    t = DT * torch.arange(STEPS, dtype=theta.dtype, device=theta.device)
    speeds = []
    for tripped in (t > TRIP_TIME).to(t.dtype).view(-1, BLOCK):
        state, speed = block(state, tripped, dispatch, lost, weight, inertia, lines)
        speeds.append(speed)
    nadir, loading = state[3:]
    return {
        "frequency": torch.cat(speeds) / math.tau,
        "nadir": nadir / math.tau,
        "loading": loading,
        "stressed_lines": (loading > 0.3).sum(),
    }


CUPY = []
TORCH = [stepped]
