import numpy
import scipy.sparse

host_L = scipy.sparse.diags([1.0, 1, -4, 1, 1], [-2048, -1, 0, 1, 2048], (2**22, 2**22), "csr")
if peer == "CuPy":
    import cupyx.scipy.interpolate
    import cupyx.scipy.linalg
    import cupyx.scipy.special
    from cupyx.scipy import ndimage, signal, sparse

    rng, L = cupy.random.default_rng(1), sparse.csr_matrix(host_L)
else:
    import torch.nn.functional as F

    L = torch.sparse_csr_tensor(up(host_L.indptr), up(host_L.indices), up(host_L.data), host_L.shape)
draw = numpy.random.default_rng(1)
D = lambda *n: draw.random(n)
G = lambda *n: draw.random(n, "float32")
hv, hS, hM, hp = D(2**24), G(4096, 4096), D(2048, 2048), draw.permutation(4096)
A, S, v, w, c, T, Z, tall = map(up, (D(4096, 4096), hS, hv, D(2**24), D(4096), G(256, 256, 256), hS + 1j * hS, G(32, 2**19)))
rgb, labels, pairs = map(up, ((255 * G(3, 4096, 4096)).astype("uint8"), numpy.floor(1e6 * hv), numpy.floor(1000 * D(2, 2**21))))
few = labels[:1000]
perm, p, knots, values = map(up, (draw.permutation(2**24), hp, numpy.linspace(0, 1, 1000), D(1000)))
x, y = numpy.mgrid[:4096, :4096].astype("float32")
hq = numpy.stack((0.9 * x + 0.05 * y + 2, 0.9 * y + 2)); h3 = numpy.stack([255 * numpy.sort(G(256, 256, 256))] * 3)
q, q3 = up(hq), up(h3)
grid, grid3 = up(numpy.moveaxis(hq[::-1], 0, -1)[None] / 2048 - 1), up(numpy.moveaxis(h3, 0, -1)[None] / 128 - 1)
k3, k63, k31, k5, taps = map(up, (G(3, 3), G(63, 63), G(31), G(5, 5, 5), D(8192)))
P16, P3, P8, M, spd, pts = map(up, (G(65536, 16, 16), D(2**20, 3, 3), D(2000, 8, 8), hM, hM @ hM.T + numpy.eye(2048), G(32768, 3)))
ti, tj, s, m = map(up, ((2**20 * hv).astype("int64"), (2**20 * D(2**24)).astype("int64"), D(1024), D(48, 48)))
