import numpy
import scipy.signal
import scipy.sparse

if peer == "CuPy":
    import cupyx.scipy.fft
    from cupyx.scipy import ndimage, signal, sparse, special
    from cupyx.scipy.sparse import linalg

    rng = cupy.random.default_rng(1)
    S, rgb = rng.random((4096, 4096), "float32"), rng.random((3, 4096, 4096), "float32")
    U, D = (255 * S).astype("uint8"), S.astype("float64")
    B = ndimage.uniform_filter(S, 9, mode="constant") > 0.52
    seeds, box = B & (S > 0.99), cupy.ones((3, 3), bool)
    disk = up(numpy.hypot(*numpy.mgrid[-5:6, -5:6]) <= 5)
    gauss = numpy.exp(-numpy.hypot(*numpy.mgrid[-3:4, -3:4]) ** 2 / 4.5)
    gauss, patch = up((gauss / gauss.sum()).astype("float32")), D[:15, :15].copy()
    v = rng.random(2**24)
    z, few, counts = 8 * v - 4, v[: 2**20], cupy.floor(20 * v)
    b, a = map(up, scipy.signal.butter(4, 0.2))
    sections = up(numpy.tile(scipy.signal.butter(2, 0.2, output="sos"), (4, 1)))
    taps, window = up(scipy.signal.firwin(63, 0.3)), up(numpy.hamming(1024))
    resampler = up(scipy.signal.firwin(219, 1 / 3, window=("kaiser", 5.65)))  # as long as Octave's
    points = rng.random((4096, 16))
    line = scipy.sparse.diags([-1.0, 2, -1], [-1, 0, 1], (1024, 1024))
    P = sparse.csr_matrix(scipy.sparse.kronsum(line, line, "csr"))
    f, F, low = rng.random(2**20), cupy.asfortranarray(rng.random((2**20, 8))), sparse.tril(P, format="csr")
    picked = cupy.random.permutation(2**20)[: 2**19]
    ti, tj = (2**20 * v).astype("int32"), (2**20 * rng.random(2**24)).astype("int32")
    to_ycbcr = up(numpy.array([[65.5, 128.6, 25], [-37.8, -74.2, 112], [112, -93.8, -18.2]], "float32") / 255)

    @cupy.fuse()
    def normal_cdf(x):
        return 0.5 * special.erfc((1 - x) * 0.35355339059327373)

    @cupy.fuse()
    def normal_pdf(x):
        return cupy.exp(-0.125 * (x - 1) ** 2) * 0.19947114020071635

    @cupy.fuse()
    def magnitude(x, y):
        return cupy.sqrt(x * x + y * y)

    def local_deviation(x):
        x = x.astype("float64")
        return cupy.sqrt((ndimage.uniform_filter(x * x, 3) - ndimage.uniform_filter(x, 3) ** 2) * 1.125)

    def normalized_correlation(template, x):
        template, x, ones = template - template.mean(), x - x.mean(), cupy.ones_like(template)
        total = lambda y: signal.fftconvolve(y, ones)
        spread = cupy.maximum(total(x * x) - total(x) ** 2 / ones.size, 0) * (template**2).sum()
        return signal.fftconvolve(x, template[::-1, ::-1]) / cupy.sqrt(spread)

    def distances(x):
        squares = (x * x).sum(1)
        return cupy.sqrt(cupy.maximum(squares[:, None] + squares - 2 * x @ x.T, 0))
