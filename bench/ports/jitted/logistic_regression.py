"""A sample is a column. One way splits the Hessian's long product into a batch of short ones."""

import math
from functools import partial

import jax
import jax.numpy as jnp
from jax.scipy.linalg import cho_solve
from jitting import sumsq

PENALTY = 1


@jax.jit
def standardise(X):
    X = (X - X.mean(1, keepdims=True)) / X.std(1, ddof=1, keepdims=True)
    return jnp.vstack([jnp.ones_like(X[:1]), X])


def by_one_product(A, B):
    return A @ B.T


def by_batch(A, B):
    shape = len(A), math.gcd(A.shape[1], 250), -1
    return jnp.einsum("ibk,jbk->bij", A.reshape(shape), B.reshape(shape)).sum(0)


@partial(jax.jit, static_argnums=0)
def program(product, y, X, w):
    identity = jnp.eye(len(w))

    def iterate(state):
        count, _, w, _ = state
        p = jax.nn.sigmoid(w @ X)
        H = product(X * (p * (1 - p)), X) + PENALTY * identity
        factor = jnp.linalg.cholesky(H, symmetrize_input=False)
        step = cho_solve((factor, True), X @ (p - y) + PENALTY * w)
        w -= step
        return count + 1, sumsq(step) < 1e-20 * sumsq(w), w, factor

    def goes_on(state):
        count, has_converged, *_ = state
        return (count < 25) & ~has_converged

    *_, w, factor = jax.lax.while_loop(goes_on, iterate, (0, False, w, identity))
    z = w @ X
    return {
        "weights": w,
        "std_error": jnp.sqrt(cho_solve((factor, True), identity).diagonal()),
        "loss": (jax.nn.softplus(z) - y * z).mean(),
        "accuracy": ((z > 0) == y).sum() / len(y),
        "recall": ((z > 0) & y).sum() / y.sum(),
        "log_det_hessian": 2 * jnp.log(factor.diagonal()).sum(),
    }


def run(product, put, n):
    return program(product, put(), standardise(put(axes=(1, 0))), put())


JAX = [partial(run, by_one_product), partial(run, by_batch)]
