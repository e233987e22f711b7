"""An age-structured SEIRS epidemic in towns joined by travel, with local restrictions."""

import math

import porting
import torch
from porting import hot

STEPS, DT, BETA, SEASON, IMPOSE, LIFT, CUT = 730, 0.5, 0.04, 0.2, 0.02, 0.005, 0.45
ONSET, RECOVERY, WANING = (1 - math.exp(-DT / days) for days in (3, 5, 300))
BLOCK = 10  # Steps to a compiled call.


def exposure(shares, travel, contacts):
    """Compiled, sums that share one pass over TRAVEL take the place of two thin products."""
    if not porting.compiling:
        return contacts @ (shares @ travel.T)
    return sum(contacts[:, g, None] * (travel * shares[g]).sum(1) for g in range(len(shares)))


def step(state, beta, travel, contacts, groups, people):
    s, e, i, cases, restricted, days = state  # An age group to a row.
    prevalence = i.sum(0) / people
    restricted = (prevalence > IMPOSE) | (restricted & (prevalence > LIFT))
    rate = torch.where(restricted, beta * (1 - CUT), beta)
    force = rate * exposure(i / groups, travel, contacts)
    infected = s * (1 - torch.exp(-DT * force))
    onset, waned = e * ONSET, (groups - s - e - i) * WANING
    s, e, i = s + (waned - infected), e + (infected - onset), i + (onset - i * RECOVERY)
    days = days.add(restricted.to(days.dtype), alpha=DT)
    return (s, e, i, cases + onset, restricted, days), onset


@hot
def block(state, betas, severity, *towns):
    onsets = []
    for beta in betas:
        state, onset = step(state, beta, *towns)
        onsets.append(onset)
    return state, (torch.stack(onsets) * severity[:, None]).sum((1, 2))


def stepped(put, n):
    travel, contacts, severity, groups, i = put(), put(), put(), put(axes=(1, 0)), put(axes=(1, 0))
    people = groups.sum(0)
    restricted = i.sum(0) / people > IMPOSE
    state = groups - i, torch.zeros_like(i), i, torch.zeros_like(i), restricted, i.new_zeros(n)
    t = DT * torch.arange(1, STEPS + 1, dtype=i.dtype, device=i.device)
    admitted = []
    for betas in (BETA * (1 + SEASON * torch.cos(2 * math.pi * t / 365))).view(-1, BLOCK):
        state, count = block(state, betas, severity, travel, contacts, groups, people)
        admitted.append(count)
    cases, restricted, days = state[3:]
    return {
        "admissions": torch.cat(admitted) / DT,
        "attack_rate": (cases / groups).T,
        "days_restricted": days,
        "still_restricted": restricted,
    }


CUPY = []
TORCH = [stepped]
