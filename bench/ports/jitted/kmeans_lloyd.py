"""A point is a column. The new centres come from a product with the memberships, or a scatter."""

from functools import partial

import jax
import jax.numpy as jnp

K = 12


@jax.jit
def prepare(X):
    return X[:, :K].T, (X * X).sum(0)


def by_product(X, label, member):
    return member.astype(X.dtype) @ X.T


def by_scatter(X, label, member):
    return jax.ops.segment_sum(X.T, label, K)


@partial(jax.jit, static_argnums=0)
def program(sums, X, C, xx, previous):
    clusters = jnp.arange(K)[:, None]

    def iterate(state):  # Once the labels stay as they are, so do the centres.
        count, _, C, previous, _ = state
        D = (C * C).sum(1, keepdims=True) - (2 * C) @ X
        label = jax.lax.argmin(D, 0, "int32")
        member = label == clusters
        sizes = member.sum(1, keepdims=True)
        C = jnp.where(sizes > 0, sums(X, label, member) / sizes, C)
        return count + 1, (label != previous).any(), C, label, D.min(0)

    def goes_on(state):
        count, has_changed, *_ = state
        return (count < 25) & has_changed

    state = 0, True, C, previous.astype("int32") - 1, xx
    count, _, C, label, nearest = jax.lax.while_loop(goes_on, iterate, state)
    return {
        "centres": C,
        "labels": label + 1,
        "counts": (label == clusters).sum(1),
        "inertia": (nearest + xx).sum(),
        "rms_radius": jnp.sqrt(((X - C.T[:, label]) ** 2).sum() / len(xx)),
        "iterations": count,
    }


def run(sums, put, n):
    X = put(axes=(1, 0))
    return program(sums, X, *prepare(X), put())


JAX = [partial(run, by_product), partial(run, by_scatter)]
