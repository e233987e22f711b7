"""A coordinate is a row, so that every sum over bodies is along memory."""

import cupy
import cupyx
import torch
from porting import hot

SOFT, DT = 0.1, 0.01


def cupy_gravity(pos, m):
    d = pos[:, None, :] - pos[:, :, None]
    r2 = d[0] * d[0]
    r2 += d[1] * d[1]
    r2 += d[2] * d[2]
    r2 += SOFT**2
    inv_r = cupyx.rsqrt(r2)
    d *= cupy.divide(inv_r, r2, out=r2)
    return (d.reshape(-1, len(m)) @ m).reshape(3, -1), inv_r


@hot
def torch_gravity(pos, m):
    d = pos[:, None, :] - pos[:, :, None]
    r2 = (d[0] * d[0]).addcmul_(d[1], d[1]).addcmul_(d[2], d[2])
    inv_r = r2.add_(SOFT**2).rsqrt_()
    if torch.compiler.is_compiling():  # A sum fuses, and a product does not.
        return (d * (m * inv_r**3)).sum(2), inv_r
    return d.mul_(inv_r**3) @ m, inv_r


def run(xp, gravity, put, n):
    pos, vel, m = put(axes=(1, 0)), put(axes=(1, 0)), put()
    vel += 0.2 * xp.stack([-pos[1], pos[0], 0.1 * pos[2]])
    acc, inv_r = gravity(pos, m)
    for _ in range(10):
        vel += DT / 2 * acc
        pos += DT * vel
        acc, inv_r = gravity(pos, m)
        vel += DT / 2 * acc
    inv_r.ravel()[:: n + 1] = 0
    return {
        "pos": pos.T,
        "vel": vel.T,
        "kinetic": (vel * vel).sum(0).dot(m) / 2,
        "potential": (inv_r @ m).dot(m) / -2,
        "momentum": vel @ m,
        "angular_momentum": xp.cross(pos, vel, axis=0) @ m,
        "max_acceleration": xp.sqrt((acc * acc).sum(0).max()),
    }


CUPY = [lambda put, n: run(cupy, cupy_gravity, put, n)]
TORCH = [lambda put, n: run(torch, torch_gravity, put, n)]
