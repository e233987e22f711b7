"""Landau damping, by an electrostatic particle-in-cell model."""

import math
from functools import partial

import torch
from porting import hot

STEPS, CELLS, L, DT = 400, 128, 4 * math.pi, 0.1
DX = L / CELLS
BLOCK = 5  # Steps to a compiled call.


def step(x, v, solver, offsets, copies):
    s = x / DX
    node = s.floor()
    w = s - node
    left = node.int() % CELLS
    # A cell's deposits on its two nodes lie side by side, so that one scatter makes both.
    deposits = x.new_zeros(copies * CELLS, 2)
    deposits.index_add_(0, left + offsets, torch.stack([1 - w, w], 1))
    on_left, on_right = deposits.view(copies, CELLS, 2).sum(0).unbind(1)
    charge = 1 - CELLS / len(x) * (on_left + on_right.roll(1))
    field = torch.fft.irfft(solver * torch.fft.rfft(charge), norm="forward")
    felt = torch.lerp(field.index_select(0, left), field.roll(-1).index_select(0, left), w)
    pushed = v.add(felt, alpha=-DT)
    return x.add(pushed, alpha=DT) % L, pushed, field, v * pushed


@hot
def block(x, v, *grid):
    fields, products = [], []
    for _ in range(BLOCK):
        x, v, field, product = step(x, v, *grid)
        fields.append(field)
        products.append(product)
    return x, v, torch.stack(fields), torch.stack(products).sum(1)


def stepped(put, n, copies=64):
    """Neighbours deposit on different COPIES of the grid, so that fewer atomics collide."""
    inverse_k, x, v = put(), put(), put()
    solver = -1j / CELLS * inverse_k[: CELLS // 2 + 1]
    solver[-1].zero_()
    offsets = torch.arange(n, dtype=torch.int32, device=x.device) % copies * CELLS
    fields, products = [], []
    for _ in range(STEPS // BLOCK):
        x, v, field, product = block(x, v, solver, offsets, copies)
        fields.append(field)
        products.append(product)
    return {
        "field_energy": DX / 2 * torch.cat(fields).square().sum(1),
        "kinetic_energy": L / (2 * n) * torch.cat(products),
        "field": field[-1],
        "heat_flux": (v**3).mean(),
    }


CUPY = []
TORCH = [stepped, partial(stepped, copies=256)]
