"""A variable is a row, which is cuSOLVER's layout. The time is all in libraries: nothing compiles."""

import cupy
import torch

K = 8


def through_qr(xp, svd):
    def tall_svd(A):
        Q, R = xp.linalg.qr(A)
        U, s, Vh = svd(R)
        return Q @ U, s, Vh

    return tall_svd


def run(xp, svd, least_squares, put, n):
    X, y = put(axes=(1, 0)), put()
    X -= X.mean(1)[:, None]
    U, s, Vh = svd(X.T)
    U, Vh = U[:, :K], Vh[:K]
    latent = s * s / (n - 1)
    axes = Vh * xp.sign(Vh[put.constant(range(K), "int64"), abs(Vh).argmax(1)])[:, None]
    scores = (axes @ X).T
    misfit = (Vh.T * s[:K]) @ U.T
    misfit -= X
    C = X @ X.T / (n - 1)
    return {
        "latent": latent,
        "eigenvalues": xp.flip(xp.linalg.eigvalsh(C), (0,)),
        "total_variance": C.trace(),
        "axes": axes.T,
        "scores": scores,
        "components_for_95": (latent.cumsum(0) / latent.sum() < 0.95).sum() + 1,
        "residual": xp.linalg.norm(misfit) / xp.linalg.norm(X),
        "leverage": (U * U).sum(1),
        "coefficients": least_squares(scores, (y - y.mean())[:, None])[0],
    }


def cupy_svd(A):
    return cupy.linalg.svd(A, full_matrices=False)


def torch_svd(driver):
    return lambda A: torch.linalg.svd(A, full_matrices=False, driver=driver if A.is_cuda else None)


def with_cupy(svd):
    return lambda put, n: run(cupy, svd, lambda A, b: cupy.linalg.lstsq(A, b, rcond=None), put, n)


def with_torch(svd):
    return lambda put, n: run(torch, svd, torch.linalg.lstsq, put, n)


# PyTorch's third driver, gesvda, is approximate: it squares the condition number.
CUPY = [with_cupy(cupy_svd), with_cupy(through_qr(cupy, cupy_svd))]
TORCH = [
    with_torch(torch_svd("gesvd")),
    with_torch(torch_svd("gesvdj")),
    with_torch(through_qr(torch, torch_svd("gesvdj"))),
]
