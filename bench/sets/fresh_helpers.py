"""What the fresh sets' setup.py files share. R, N and I take Octave's sizes and reverse the axes."""
import math
import numpy as np

f4, f8 = "float32", "float64"
if peer == "CuPy":
    import cupyx
    import cupyx.lapack
    import cupyx.scipy.linalg as sla
    import cupyx.scipy.ndimage as ndi
    import cupyx.scipy.signal as signal
    import cupyx.scipy.sparse as sparse
    import cupyx.scipy.special as special
    xp = cupy
    R = lambda *s, t=f8: cupy.random.rand(*s[::-1], dtype=t)
    N = lambda *s, t=f8: cupy.random.randn(*s[::-1], dtype=t)
    cast = lambda a, t: a.astype(t)
    arange = lambda *a: cupy.arange(*a)
else:
    import torch.nn.functional as F
    xp = torch
    dev = up(np.zeros(1)).device
    R = lambda *s, t=f8: torch.rand(s[::-1], dtype=getattr(torch, t), device=dev)
    N = lambda *s, t=f8: torch.randn(s[::-1], dtype=getattr(torch, t), device=dev)
    cast = lambda a, t: a.to(getattr(torch, t))
    arange = lambda *a: torch.arange(*a, device=dev)
I = lambda top, *s, t="int64": cast(xp.floor(top * R(*s)), t)  # 0 to top - 1
C = lambda *s, t=f8: N(*s, t=t) + 1j * N(*s, t=t)


def mag(z):
    """PyTorch's complex abs takes two passes."""
    return cupy.abs(z) if peer == "CuPy" else torch.hypot(z.real, z.imag)


def fma(a, b, c):
    """a + b * c."""
    if peer == "CuPy":
        return a + b * c
    return torch.addcmul(a, b, c) if torch.is_tensor(b) else torch.add(a, c, alpha=b)


def length(a, axis):
    """The 2-norm along an axis, in one pass."""
    if peer == "CuPy":
        return cupy.linalg.norm(a, axis=axis)
    return torch.linalg.vector_norm(a, dim=axis)


def count(a, axis, t="int16"):
    """A sum of small integers; PyTorch first copies them to the type of the sum."""
    return a.sum(axis) if peer == "CuPy" else a.sum(axis, dtype=getattr(torch, t))


def tally(i, size, w=None, t=f8):
    """bincount for many bins, without its range checks and synchronizations."""
    if peer == "PyTorch":
        y = torch.zeros(size, dtype=getattr(torch, t), device=dev)
        return y.index_add_(0, i, y.new_ones(1).expand(len(i)) if w is None else w)
    y = cupy.zeros(size, t)
    cupy.add.at(y, i, cupy.ones((), t) if w is None else w)
    return y


def with_ones(a):
    return xp.concatenate([a, xp.ones_like(a[:1])])


def inverse(a):
    return cupy.linalg.inv(a) if peer == "CuPy" else torch.linalg.inv_ex(a)[0]


def solve_definite(a, b):
    if peer == "CuPy":
        return cupyx.lapack.posv(a, b)
    return torch.cholesky_solve(b, torch.linalg.cholesky_ex(a)[0])


def depthwise(a, k, padding):
    """Correlates each plane by PyTorch's direct kernel; cuDNN is slow on a single channel."""
    return F.conv2d(a[None], k.expand(len(a), 1, *k.shape).contiguous(), padding=padding, groups=len(a))[0]
