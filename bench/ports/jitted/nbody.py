"""A coordinate is a row. The pairs fuse into the sums over bodies, and are never stored."""

from functools import partial

import jax
import jax.numpy as jnp

SOFT, DT = 0.1, 0.01


def pairs(pos):
    d = [x - x[:, None] for x in pos]
    return d, jax.lax.rsqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + SOFT**2)


def three_sums(pos, m):
    d, inv_r = pairs(pos)
    pull = m * inv_r**3
    return jnp.stack([(x * pull).sum(1) for x in d])


def one_sum(pos, m):
    d, inv_r = pairs(pos)
    pull = m * inv_r**3
    add = partial(jax.tree.map, jnp.add)
    return jnp.stack(jax.lax.reduce(tuple(x * pull for x in d), (0.0,) * 3, add, (1,)))


@partial(jax.jit, static_argnums=0)
def program(gravity, pos, vel, m):
    def step(_, state):
        pos, vel, acc = state
        vel += DT / 2 * acc
        pos += DT * vel
        acc = gravity(pos, m)
        return pos, vel + DT / 2 * acc, acc

    vel += 0.2 * jnp.stack([-pos[1], pos[0], 0.1 * pos[2]])
    pos, vel, acc = jax.lax.fori_loop(0, 10, step, (pos, vel, gravity(pos, m)))
    inv_r = jnp.where(jnp.eye(len(m), dtype=bool), 0, pairs(pos)[1])
    return {
        "pos": pos.T,
        "vel": vel.T,
        "kinetic": (vel * vel * m).sum() / 2,
        "potential": (inv_r * m).sum(1).dot(m) / -2,
        "momentum": vel @ m,
        "angular_momentum": jnp.cross(pos, vel, axis=0) @ m,
        "max_acceleration": jnp.sqrt((acc * acc).sum(0).max()),
    }


def run(gravity, put, n):
    return program(gravity, put(axes=(1, 0)), put(axes=(1, 0)), put())


JAX = [partial(run, three_sums), partial(run, one_sum)]
