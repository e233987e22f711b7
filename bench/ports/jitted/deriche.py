"""JAX has no recursive filter, so a scan carries the state, by rows or by blocks of rows.

The three scales and the two directions share each scan.
"""

import math
from functools import partial

import jax
import jax.numpy as jnp
import numpy
from jitting import sumsq
from scipy.signal import lfilter

SCALES, BLOCK = (1, 0.5, 0.25), 80


def coefficients(alpha):
    """The causal and anticausal numerators, and their denominator."""
    e = math.exp(-alpha)
    k = (1 - e) ** 2 / (1 + 2 * alpha * e - e * e)
    numerators = [[k, k * e * (alpha - 1), 0], [0, k * e * (alpha + 1), -k * e * e]]
    return numpy.array(numerators), numpy.array([1, -2 * e, e * e])


def by_rows(x, numerators, a):
    def one_direction(x, b):
        def step(state, row):
            y = b[0] * row + state[0]
            return (b[1] * row - a[1] * y + state[1], b[2] * row - a[2] * y), y

        return jax.lax.scan(step, (jnp.zeros_like(x[0]),) * 2, x, unroll=16)[1]

    causal, anticausal = jax.vmap(one_direction)(jnp.stack([x, x[::-1]]), numerators)
    return causal + anticausal[::-1]


def block_responses(alpha):
    """For each direction, the matrices from a block's input and state to its output and state."""
    numerators, a = coefficients(alpha)
    inputs, states = numpy.split(numpy.eye(BLOCK + 2), [BLOCK])
    causal = lfilter(numerators[0], a, inputs, axis=0, zi=states)
    backwards, last_state = lfilter(numerators[1], a, inputs[::-1], axis=0, zi=states)
    return numpy.stack([causal[0], backwards[::-1]]), numpy.stack([causal[1], last_state])


def by_blocks(x, to_output, to_state):
    def reverse_anticausal(states):
        return jnp.stack([states[:, 0], states[::-1, 1]], 1)

    def step(state, gain):
        return (to_state[:, :, BLOCK:, None] * state[:, None]).sum(2) + gain, state

    rows, columns = x.shape
    blocks = jnp.pad(x, ((0, -rows % BLOCK), (0, 0))).reshape(-1, BLOCK, columns)
    gains = reverse_anticausal(jnp.einsum("dsi,bic->bdsc", to_state[:, :, :BLOCK], blocks))
    _, states = jax.lax.scan(step, jnp.zeros_like(gains[0]), gains, unroll=5)
    states = reverse_anticausal(states)
    y = to_output[:, :, :BLOCK].sum(0) @ blocks
    for direction, delay in numpy.ndindex(2, 2):
        y += to_output[direction, :, BLOCK + delay, None] * states[:, direction, delay, None]
    return y.reshape(-1, columns)[:rows]


@partial(jax.jit, static_argnums=(0, 1))
def program(design, smooth_columns, img):
    def smooth(*operands):
        return smooth_columns(smooth_columns(img.T, *operands).T, *operands)

    stack = jax.vmap(smooth)(*map(numpy.stack, zip(*map(design, SCALES))))
    mid = stack[1]
    return {
        "smooth": stack[-1],
        "edges": jnp.hypot(mid[1:-1, 2:] - mid[1:-1, :-2], mid[2:, 1:-1] - mid[:-2, 1:-1]) / 2,
        "contrast": stack.std((1, 2), ddof=1),
        "band_energy": jax.vmap(sumsq)(jnp.diff(stack, axis=0)),
    }


JAX = [
    lambda put, n: program(coefficients, by_rows, put()),
    lambda put, n: program(block_responses, by_blocks, put()),
]
