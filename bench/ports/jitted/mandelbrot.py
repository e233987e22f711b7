"""An escaped point stays as it is, so several steps can fuse between tests for the end."""

from functools import partial

import jax
import jax.numpy as jnp
from jitting import unrollings

STEPS = 60


@partial(jax.jit, static_argnames="unroll")
def program(x, y, unroll):
    def advance(state):
        k, _, re, im, alive, count = state
        for _ in range(unroll):
            following = re * re - im * im + x, 2 * re * im + y[:, None]
            re, im = jnp.where(alive, following[0], re), jnp.where(alive, following[1], im)
            alive &= re * re + im * im <= 4
            count += alive
        return k + unroll, alive.any(), re, im, alive, count

    def goes_on(state):
        k, is_any_alive, *_ = state
        return (k < STEPS) & is_any_alive

    alive = x * x + (y * y)[:, None] <= 4
    zero, pixels = jnp.zeros(alive.shape), alive.size
    state = 0, True, zero, zero, alive, zero.astype("uint8")
    *_, re, im, alive, count = jax.lax.while_loop(goes_on, advance, state)
    box = (x[-1] - x[0]) * (y[-1] - y[0])
    early = (count > 0) & (count < 10)
    ordered = jnp.sort(count.ravel())
    return {
        "area": jnp.round(100 * box * alive.sum() / pixels) / 100,
        "mean_count": jnp.round(10 * count.sum() / pixels) / 10,
        "median_count": ordered[(pixels - 1) // 2 : pixels // 2 + 1].mean(dtype="float64"),
        "max_count": ordered[-1],
        "early_fraction": early.sum() / pixels,
        "early_smooth": (count + 1 - jnp.log2(jnp.log(re * re + im * im) / 2)).mean(where=early),
    }


# Each divides STEPS.
JAX = unrollings(lambda put, n, unroll: program(put(), put(), unroll), (1, 4, 10, 20))
