"""A sample is a row. One scan over the epochs holds another over the batches."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jitting import unrollings


@jax.jit
def one_hot(label):
    return (label[:, None] == jnp.arange(1, 11)).astype("float32")


def cross_entropy(layers, A0, Y):
    (W1, b1), (W2, b2), (W3, b3) = layers
    A1 = jnp.tanh(A0 @ W1.T + b1)
    A2 = jax.nn.elu(A1 @ W2.T + b2)
    return -(Y * jax.nn.log_softmax(A2 @ W3.T + b3)).sum() / len(Y)


@partial(jax.jit, static_argnames="unroll")
def program(X, Y, layers, loss, orders, unroll):
    n = len(X)
    batch = math.ceil(n / 8)
    in_full_batches = n - n % batch

    def step(state, chosen):
        layers, velocities = state
        A0, targets = (x.at[chosen].get(mode="promise_in_bounds") for x in (X, Y))
        mean, gradients = jax.value_and_grad(cross_entropy)(layers, A0, targets)
        velocities = jax.tree.map(lambda v, g: 0.9 * v - 0.05 * g, velocities, gradients)
        return (jax.tree.map(jnp.add, layers, velocities), velocities), mean * (len(chosen) / n)

    def epoch(state, order):
        batches = order[:in_full_batches].reshape(-1, batch)
        state, shares = jax.lax.scan(step, state, batches, unroll=unroll)
        state, rest = step(state, order[in_full_batches:]) if n % batch else (state, 0)
        return state, shares.sum() + rest

    at_rest = jax.tree.map(jnp.zeros_like, layers)
    (layers, _), losses = jax.lax.scan(epoch, (layers, at_rest), orders)
    (W1, _), (W2, _), (W3, b3) = layers
    return {"loss": loss + losses, "W1": W1, "W3": W3, "b3": b3, "norm_W2": jnp.linalg.norm(W2)}


def run(put, n, unroll):
    X, Y = put(axes=(1, 0)), one_hot(put())
    layers = [(put(), put()) for _ in range(3)][::-1]
    loss = put()
    return program(X, Y, layers, loss, put.constant(put.draws - 1, "int32"), unroll)


JAX = unrollings(run, (1, 8))
