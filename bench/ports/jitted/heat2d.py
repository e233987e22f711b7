"""A step is one fused pass. The test for convergence comes after every tenth."""

from functools import partial

import jax
import jax.numpy as jnp
from jitting import sumsq, unrollings

ALPHA = 0.2


@partial(jax.jit, static_argnames="unroll")
def program(u, x, unroll):
    n = len(x)
    disc = x * x + (x * x)[:, None] < 0.0437
    u = jnp.where(disc, 60, u.at[:, 0].set(100).at[:: n - 1].set(20))

    def step(_, u):
        inner = u[1:-1, 1:-1]
        inner += ALPHA * (u[:-2, 1:-1] + u[2:, 1:-1] + u[1:-1, :-2] + u[1:-1, 2:] - 4 * inner)
        rows = jnp.hstack([u[1:-1, :1], inner, inner[:, -1:]])
        return jnp.where(disc, 60, jnp.pad(rows, ((1, 1), (0, 0)), constant_values=20))

    def ten_steps(state):
        old = jax.lax.fori_loop(0, 9, step, state[1], unroll=unroll)
        u = step(9, old)
        return state[0] + 10, u, abs(u - old).max()

    steps, u, change = jax.lax.while_loop(
        lambda state: (state[0] < 200) & (state[2] >= 1e-4), ten_steps, (0, u, jnp.inf)
    )
    return {
        "u": u,
        "steps": steps,
        "last_change": change,
        "profile": u.mean(0),
        "centre": u[(n - 1) // 2, (n - 1) // 2],
        "inflow": (u[:, 0] - u[:, 1]).sum(),
        "roughness": sumsq(jnp.diff(u, axis=0)) + sumsq(jnp.diff(u, axis=1)),
    }


JAX = unrollings(lambda put, n, unroll: program(put(), put(), unroll), (1, 3, 9))
