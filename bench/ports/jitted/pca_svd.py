"""A variable is a row, which is cuSOLVER's layout. One way takes the SVD of a small triangle."""

from functools import partial

import jax
import jax.numpy as jnp
from jax.scipy.linalg import solve_triangular
from jitting import sumsq

K = 8


def direct(A):
    return jnp.linalg.svd(A, full_matrices=False)


def through_qr(A):
    Q, R = jnp.linalg.qr(A)
    U, s, Vh = direct(R)
    return Q @ U, s, Vh


def least_squares(A, b):
    # jnp.linalg.lstsq would take another SVD.
    Q, R = jnp.linalg.qr(A)
    return solve_triangular(R, b @ Q)


@partial(jax.jit, static_argnums=0)
def program(svd, X, y):
    n = len(y)
    X -= X.mean(1, keepdims=True)
    U, s, Vh = svd(X.T)
    U, Vh = U[:, :K], Vh[:K]
    latent = s * s / (n - 1)
    axes = Vh.T * jnp.sign(Vh[jnp.arange(K), abs(Vh).argmax(1)])
    scores = X.T @ axes
    C = X @ X.T / (n - 1)
    return {
        "latent": latent,
        "eigenvalues": jnp.linalg.eigvalsh(C)[::-1],
        "total_variance": C.trace(),
        "axes": axes,
        "scores": scores,
        "components_for_95": (latent.cumsum() / latent.sum() < 0.95).sum() + 1,
        "residual": jnp.sqrt(sumsq(X - (Vh.T * s[:K]) @ U.T) / sumsq(X)),
        "leverage": (U * U).sum(1),
        "coefficients": least_squares(scores, y - y.mean()),
    }


def run(svd, put, n):
    return program(svd, put(axes=(1, 0)), put())


JAX = [partial(run, direct), partial(run, through_qr)]
