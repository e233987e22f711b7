"""The statements' data and helpers."""

include("fresh_helpers.py")

INDICES = "iu iv ant1 ant2 unit edof"  # these count from 0 here

# Radio astronomy
nant = 256; ntime = 65536; nchan = 1024; ndyn = 16384; nvis = 4000000; ng = 2048; nbl = 32640
nsrc = 1000
volt = C(ntime, nant, t=f4)
taps = R(1024, t=f4)
dyn = N(ndyn, nchan, t=f4)
delay = I(ndyn // 4, 1, nchan, t=f8)
vis = C(nvis, t=f4); wgt = R(nvis, t=f4)
iu = I(ng, nvis); iv = I(ng, nvis); ant1 = I(nant, nvis); ant2 = I(nant, nvis)
gains = 1 + 0.1 * C(nant, t=f4)
uvw = 1000 * N(nbl, 3); lmn = 0.01 * N(3, nsrc); flux = R(nsrc)

# Neuroscience
nsamp = 65536; nsite = 384; nscan = 400; nvox = 100000; nspike = 10000000; neeg = 100000
ncell = 10000000
probe = cast(xp.floor(50 * N(nsamp, nsite)), "int16")
lfp = N(nsamp, nsite, t=f4)
bold = N(nscan, nvox); design = N(nscan, 12)
spiket = 2 * R(nspike); unit = I(1000, nspike)
eeg = C(neeg, 128)
Vm = -80 + 100 * R(ncell); gate = R(ncell)

# Wireless
nsym = 8192; nrx = 1000000; niq = 16000000; nbit = 50000000; nbs = 1024; nue = 256; ndir = 32768
ncheck = 2000000
qam = C(2048, nsym, t=f4)
rx = C(nrx, t=f4); points = C(1, 64, t=f4)
iq = C(niq, t=f4); lowpass = R(64, t=f4) / 32
sent = R(1000, nbit // 1000) < 0.5; llr = N(1000, nbit // 1000, t=f4)
H = C(nue, nbs)
snaps = C(64, 512); look = math.pi * (R(1, ndir) - 0.5)
msg = N(8, ncheck, t=f4)

# Remote sensing
nim = 4096; ntile = 1024; npix = 400000; nsar = 3072
red = cast(1 + I(4000, nim, nim), "uint16"); nir = cast(1 + I(8000, nim, nim), "uint16")
stack = R(ntile, ntile, 24, t=f4); qa = I(256, ntile, ntile, 24, t="uint8")
cube = R(npix, 128, t=f4); library = R(128, 40, t=f4)
slc1 = C(nsar, nsar, t=f4); slc2 = C(nsar, nsar, t=f4)
sar = -xp.log(1 - 0.999 * R(nim, nim, t=f4))
dem = 500 + 20 * N(nim, nim, t=f4)

# Quantum simulation; PyTorch has no arithmetic on uint32, so its basis is int32.
nq = 24; nw = 2048; nd = 1024; chi = 512
psi = C(2 ** nq) / math.sqrt(2 ** (nq + 1))
basis = cast(arange(2 ** nq), "uint32" if peer == "CuPy" else "int32")
U2 = up(np.array([[0.8, -0.6j], [-0.6j, 0.8]]))
packet = C(nw, nw); pot = R(nw, nw); kin = R(nw, nw)
rho = C(nd, nd) / nd; ham = C(nd, nd); ham = ham + ham.conj().T; jump = C(nd, nd) / 32
mps = C(chi, 4, chi); env = C(chi, chi)

# Topology optimization
nelx = 1600; nely = 800; nls = 3072
nel = nelx * nely; ndof = 2 * (nelx + 1) * (nely + 1)
nodes = np.arange(1.0, (nelx + 1) * (nely + 1) + 1).reshape(nelx + 1, nely + 1)
edof = up(2 * nodes[:-1, :-1].ravel().astype("int64")) + up(
    np.r_[0, 1, 2 * nely + np.array([2, 3, 0, 1]), -2, -1][:, None])
dens = 0.01 + 0.99 * R(nely, nelx); sens = -R(nely, nelx)
u = N(ndof); KE = N(8, 8); KE = KE + KE.T; DB = N(8, 3)
cone = up(np.maximum(0, 5.5 - np.hypot(*np.mgrid[-5:6, -5:6])))
phi = N(nls, nls); speed = R(nls, nls)


def median(a):
    """Of long rows of even length, with the axis kept."""
    if peer == "CuPy":
        return cupy.median(a, 1, keepdims=True)
    k = a.shape[1] // 2
    return (a.kthvalue(k, 1, True).values + a.kthvalue(k + 1, 1, True).values) / 2


def scatter(size, i, v):
    if peer == "PyTorch":
        return v.new_zeros(size).index_add_(0, i, v)
    y = cupy.zeros(size, v.dtype)
    if v.dtype.kind == "c":
        cupy.add.at(y.view(f4).reshape(-1, 2), i, v.view(f4).reshape(-1, 2))
    else:
        cupy.add.at(y, i, v)
    return y


def filterbank():
    x, h = volt.reshape(nant, -1, 256), taps.reshape(4, 256)
    s = fma(fma(fma(x[:, :-3] * h[0], x[:, 1:-2], h[1]), x[:, 2:-1], h[2]), x[:, 3:], h[3])
    return xp.square(length(xp.fft.fft(s), 1)) / s.shape[1]


def flag():
    d = xp.abs(dyn - median(dyn))
    return d > 3 * 1.4826 * median(d)


def predict():
    p = (2 * math.pi * lmn) @ uvw
    return flux @ xp.cos(p) - 1j * (flux @ xp.sin(p))


def detect():
    c = lfp[:, 1:-1]
    limit = length(lfp, 1)[:, None] * (-3 / math.sqrt(nsamp))
    site, t = xp.where((c < limit) & (c < lfp[:, :-2]) & (c <= lfp[:, 2:]))
    return t, site


def glm():
    g = inverse(design @ design.T)
    b = bold @ (g @ design).T
    r = bold - b @ design if peer == "CuPy" else torch.addmm(bold, b, design, alpha=-1)
    return b[:, 0] / (length(r, 1) * xp.sqrt(g[0, 0] / (nscan - 12)))


def whiten():
    d, v = xp.linalg.eigh(lfp @ lfp.T / nsamp)
    return (v / xp.sqrt(d + 1e-6)) @ v.T @ lfp


def gating():
    x = Vm * 0.1
    x += 3.5
    a = xp.exp(x * -0.5)
    a *= 0.07 * math.exp(-1.5)
    s = a + (special.expit(x) if peer == "CuPy" else x.sigmoid_())
    rest, decay = a / s, xp.exp(-0.025 * s)
    return rest + (gate - rest) * decay if peer == "CuPy" else rest.lerp_(gate, decay)


def demap():
    """The distances, less the term that is common to all points, are one product."""
    p = points.ravel()
    d = xp.stack([-20 * p.real, -20 * p.imag, 10 * xp.square(mag(p))], 1) @ with_ones(xp.stack([rx.real, rx.imag]))
    return xp.amin(d[32:], 0) - xp.amin(d[:32], 0)


def downconvert():
    """Polyphase form with the taps modulated: one product, and a sum of its shifted rows."""
    h = lowpass * cast(xp.exp(0.2j * math.pi * cast(arange(64), f8)), "complex64")
    h = xp.concatenate([xp.zeros_like(h[:7]), h, xp.zeros_like(h[:1])]).reshape(9, 8)
    p = xp.flip(h, (1,)) @ iq.reshape(-1, 8).T
    y = p[0]
    for k in range(1, 9):
        later = y[k:]
        later += p[k, :-k]
    return y * cast(xp.exp(-1.6j * math.pi * cast(arange(niq // 8), f8)), "complex64")


def capon():
    a = xp.exp(1j * math.pi * xp.sin(look) * cast(arange(64), f8))
    return 1 / (a.conj() * (a @ inverse(snaps.conj().T @ snaps / 512))).real.sum(1)


def min_sum():
    """The least of the other seven magnitudes, by a tournament among the rows of the transpose."""
    def others(a):
        h = len(a) // 2
        if h == 1:
            return xp.flip(a, (0,))
        rest, y = others(xp.minimum(a[:h], a[h:])), xp.empty_like(a)
        xp.minimum(a[h:], rest, out=y[:h])
        xp.minimum(a[:h], rest, out=y[h:])
        return y
    t = msg.T.copy() if peer == "CuPy" else msg.T.contiguous()
    s = xp.sign(t)
    p = s[:4] * s[4:]
    p = p[:2] * p[2:]
    s *= 0.75 * p[0] * p[1]
    return xp.multiply(s.T, others(xp.abs(t)).T, out=xp.empty_like(msg))


def anomaly():
    x = cube - cube.mean(1)[:, None]
    return (inverse(x @ x.T / (npix - 1)) @ x * x).sum(0)


def box(a, k):
    if peer == "CuPy":
        return ndi.uniform_filter(a, k, mode="constant")
    if k <= 5:
        return F.avg_pool2d(a[None], k, 1, k // 2)[0]
    return F.avg_pool2d(F.avg_pool2d(a[None], (k, 1), 1, (k // 2, 0)), (1, k), 1, (0, k // 2))[0]


def coherence():
    c = slc1 * slc2.conj()
    return xp.hypot(box(c.real, 5), box(c.imag, 5)) / xp.sqrt(box(xp.square(mag(slc1)), 5) * box(xp.square(mag(slc2)), 5))


def lee():
    m = box(sar, 7)
    m2 = m * m
    v = box(sar * sar, 7) - m2
    w = v / fma(v, 0.25, m2)
    return m + w * (sar - m) if peer == "CuPy" else m.lerp_(sar, w)


def hillshade():
    """The differences are 60 times the gradient."""
    gx, gy = xp.empty_like(dem), xp.empty_like(dem)
    for g, z in ((gx, dem), (gy.T, dem.T)):
        g[0], g[-1] = 2 * (z[1] - z[0]), 2 * (z[-1] - z[-2])
    xp.subtract(dem[2:], dem[:-2], out=gx[1:-1])
    xp.subtract(dem[:, 2:], dem[:, :-2], out=gy[:, 1:-1])
    slope = xp.hypot(xp.hypot(gx, gy), xp.full_like(dem[:1, :1], 60))
    return ((gx - gy + 120 * 0.7071) / slope).clip(0, None) * 0.5


def cnot():
    b = cast(basis[:1024], "int64")
    i, p = b ^ ((b & 8) << 6), psi.reshape(-1, 1024)
    return (p.take(i, 1) if peer == "CuPy" else p.gather(1, i.expand_as(p))).ravel()


def entropy():
    m = psi.reshape(-1, 256)
    p = xp.linalg.eigvalsh(m.T @ m.conj())
    return -(p * xp.log2(p)).sum()


def lindblad():
    k = 0.5 * jump @ jump.conj().T
    return rho @ (-1j * ham - k) + (1j * ham - k) @ rho + jump.conj().T @ rho @ jump


def von_mises():
    rows = xp.stack([DB[0] - DB[1] / 2, 0.75 ** 0.5 * DB[1], 3 ** 0.5 * DB[2]])
    v = xp.square(xp.square(length(rows @ u[edof], 0)) * dens.ravel())
    return (v @ v) ** 0.125


def level_set():
    p = xp.concatenate([phi[-1:], phi, phi[:1]])
    q = xp.concatenate([phi[:, -1:], phi, phi[:, :1]], 1)
    a, b = p[1:] - p[:-1], q[:, 1:] - q[:, :-1]
    g = xp.hypot(xp.hypot(a[:-1].clip(0, None), a[1:].clip(None, 0)),
                 xp.hypot(b[:, :-1].clip(0, None), b[:, 1:].clip(None, 0)))
    return phi - 0.1 * speed * g if peer == "CuPy" else torch.addcmul(phi, speed, g, value=-0.1)


def rereference():
    """The middle values are found among the integers."""
    k = nsite // 2
    s = cupy.sort(probe.T, 1) if peer == "CuPy" else probe.T.contiguous().sort(1).values
    y = probe - (cast(s[:, k - 1], f4) + s[:, k]) / 2
    y *= 0.195
    return y


def dedisperse():
    twice = xp.concatenate([dyn, dyn], 1).ravel()
    start = cast(delay[:, 0] % ndyn + 2 * ndyn * arange(nchan), "int32")
    if peer == "PyTorch":
        return twice.unfold(0, ndyn, 1)[start].sum(0)
    return cupy.ones(nchan, f4) @ twice[start[:, None] + cupy.arange(ndyn, dtype="int32")]


def precoder():
    h = H.conj().T
    g = h @ H
    g.reshape(-1)[::nue + 1] += 0.1
    w = solve_definite(g, h)
    return w / length(w, 1)[:, None]
