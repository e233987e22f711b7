import cupy
import torch
from porting import hot


def cupy_step(z, c, alive, count):
    following = z * z
    following += c
    cupy.copyto(z, following, where=alive)
    alive &= abs(z) <= 2
    count += alive
    return alive.any()


def torch_step(z, c, alive, count):
    torch.where(alive, torch.addcmul(c, z, z), z, out=z)
    alive &= torch.hypot(z.real, z.imag) <= 2
    count += alive
    return alive.any()


@hot
def step_on_parts(z, c, alive, count):
    re, im = z.unbind(2)
    following = torch.stack([re * re - im * im, 2 * re * im], 2) + c
    z.copy_(torch.where(alive[:, :, None], following, z))
    alive &= torch.hypot(*z.unbind(2)) <= 2
    count += alive
    return alive.any()


def compilable_step(z, c, alive, count):
    # torch.compile generates no code for complex numbers.
    return step_on_parts(torch.view_as_real(z), torch.view_as_real(c), alive, count)


def run(xp, step, sort, put, n):
    x, y = put(), put()
    c = x + 1j * y[:, None]
    z = xp.zeros_like(c)
    alive = abs(c) <= 2
    count = xp.zeros_like(alive, dtype=xp.uint8)
    for _ in range(60):
        if not step(z, c, alive, count):
            break
    box = (x[-1] - x[0]) * (y[-1] - y[0])
    early = (count > 0) & (count < 10)
    early_count = early.sum()
    smooth = xp.where(early, count + 1 - xp.log2(xp.log(abs(z))), 0)
    ordered = sort(count.ravel())
    middle = xp.asarray(ordered[(n * n - 1) // 2 : n * n // 2 + 1], dtype=xp.float64)
    return {
        "area": xp.round(100 * box * alive.sum() / n**2) / 100,
        "mean_count": xp.round(10 * count.sum() / n**2) / 10,
        "median_count": middle.mean(),
        "max_count": ordered[-1],
        "early_fraction": early_count / n**2,
        "early_smooth": smooth.sum() / early_count,
    }


CUPY = [lambda put, n: run(cupy, cupy_step, cupy.sort, put, n)]
TORCH = [
    lambda put, n: run(torch, compilable_step, torch.msort, put, n),
    lambda put, n: run(torch, torch_step, torch.msort, put, n),
]
