"""The intelligent driver model on a hilly ring road."""

import math

import torch
from porting import hot

STEPS, DT, JAM_GAP, COMFORT, HARDEST, GRADE, CRAWL = 800, 0.25, 2, 2, 8, 0.02, 3
BRAKE_FROM, BRAKE_UNTIL = 20, 35
BLOCK = 8  # Steps to a compiled call.


def step(state, ceiling, hills, caution, desired, headway, accel, mass):
    x, v, gap, fuel = state
    closing = v - v.roll(-1)
    wanted = JAM_GAP + (v * headway.addcmul(closing, caution)).clamp(min=0)
    climb = 9.81 * GRADE * torch.sin(hills * x)
    a = accel * (1 - (v / desired).square().square() - (wanted / gap) ** 2) - climb
    v_new = v.add(a.minimum(ceiling).clamp(min=-HARDEST), alpha=DT).clamp(min=0)
    moved = DT / 2 * (v + v_new)
    traction = mass * ((v_new - v) / DT + climb + 0.1) + 0.5 * v**2
    fuel = fuel + (2e-4 * DT + traction.clamp(min=0) * moved / 1e7)
    return x + moved, v_new, gap + (moved.roll(-1) - moved), fuel


@hot
def block(state, limits, brakes, *drivers):
    speeds = []
    for ceiling in torch.where(brakes, limits[:, None], math.inf):
        state = step(state, ceiling, *drivers)
        speeds.append(state[1])
    speeds = torch.stack(speeds)
    return state, speeds.sum(1), (speeds < CRAWL).sum(1)


def stepped(put, n):
    desired, headway, accel, mass, brakes = (put() for _ in range(5))
    x, gap, v = put(), put(), put()
    road = 36 * n
    hills = 2 * math.pi * math.ceil(road / 3000) / road
    state = x, v, gap, torch.zeros_like(v)
    drivers = hills, (accel * COMFORT).rsqrt() / 2, desired, headway, accel, mass
    t = DT * torch.arange(1, STEPS + 1, dtype=v.dtype, device=v.device)
    schedule = torch.full_like(t, -1.5).masked_fill((t < BRAKE_FROM) | (t >= BRAKE_UNTIL), math.inf)
    totals, queued = [], []
    for limits in schedule.view(-1, BLOCK):
        state, total, count = block(state, limits, brakes, *drivers)
        totals.append(total)
        queued.append(count)
    _, v, gap, fuel = state
    return {
        "flow": 3600 * torch.cat(totals) / road,
        "queued": torch.cat(queued),
        "fuel": fuel,
        "speed": v,
        "least_gap": gap.min(),
    }


CUPY = []
TORCH = [stepped]
