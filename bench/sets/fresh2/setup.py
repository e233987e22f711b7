"""The statements' data and helpers."""

include("fresh_helpers.py")

INDICES = "nbr src dst comm"  # these count from 0 here

# Weather and climate
nlon = 360; nlat = 180; nmon = 720; nx = 1440; ny = 720; nlev = 24; ngrid = 400000; nstat = 4000
temp = 285 + 8 * N(nlon, nlat, nmon, t=f4)
wlat = up(np.cos(np.radians((np.arange(nlat) + 0.5) * 180 / nlat - 90)).astype(f4))
uw = 10 * N(nx, ny, nlev, t=f4); vw = 10 * N(nx, ny, nlev, t=f4)
tair = 250 + 50 * R(nx, ny, nlev, t=f4); shum = 0.01 * R(nx, ny, nlev, t=f4)
plev = up(np.linspace(1000, 200, nlev, dtype=f4).reshape(nlev, 1, 1))
ens = N(ngrid, 50, t=f4); obs = N(ngrid, t=f4)
topo = 3000 * R(nx, ny)
xq = 1 + (nx - 1) * R(nx, ny); yq = 1 + (ny - 1) * R(nx, ny)
rain = (5 * N(3650, nstat)).clip(0, None)

# Audio and speech
nsamp = 16000000; nframe = 100000; nclip = 1024; nlen = 16384
audio = 0.1 * N(nsamp, t=f4)
pcm = cast(I(65535, nsamp) - 32767, "int16")
win = up((0.5 - 0.5 * np.cos(2 * np.pi * np.arange(512) / 512)).astype(f4))
spec = R(257, nframe, t=f4); melbank = R(80, 257, t=f4) ** 20
dctm = up(np.cos(np.pi / 80 * np.outer(np.arange(80) + 0.5, np.arange(13))).astype(f4))
room = 0.01 * N(48000, t=f4)
clips = N(nlen, nclip, t=f4); clips2 = N(nlen, nclip, t=f4)
biquad = up(np.array([0.2, 0.4, 0.2], f4)), up(np.array([1, -0.4, 0.2], f4))

# Portfolio risk and econometrics
nday = 2520; nasset = 2000; nscen = 200000; nopt = 10000000; nobs = 1000000
ret = 0.01 * N(nday, nasset); price = 100 * xp.exp(ret.cumsum(1))
scen = 0.02 * N(nscen, 200); book = R(200, 50)
strike = 50 + 100 * R(nopt); expiry = 0.1 + 2 * R(nopt); vol = 0.1 + 0.4 * R(nopt)
Xr = N(nobs, 30); yr = N(nobs)

# Molecular simulation
natom = 4000; nbig = 200000; nkv = 5000; nstep = 4096; nmesh = 192; nang = 3000000
pos = 20 * R(natom, 3); charge = N(natom); kvec = N(3, nkv)
big = 60 * R(nbig, 3, t=f4); nbr = I(nbig, nbig, 64, t="int32")
vel = N(nstep, natom, t=f4)
rho = N(nmesh, nmesh, nmesh); green = R(nmesh, nmesh, nmesh)
bond1 = N(nang, 3); bond2 = N(nang, 3)

# Tomography
ndet = 1024; nview = 360; nrow = 128; npix = 256; nv = 320
raw = cast(1000 + I(30000, ndet, nrow, nview, t="int32"), "uint16")
flat = 40000 + 1000 * R(ndet, nrow, t=f4); dark = 100 * R(ndet, nrow, t=f4)
proj = R(ndet, nview, nrow, t=f4); sino = R(ndet, nview)
ramp = up((np.minimum(np.arange(2 * ndet), np.arange(2 * ndet, 0, -1)) / ndet).astype(f4))
theta = up(np.arange(nview)[:, None] * np.pi / nview)
px = npix * (R(npix * npix) - 0.5); py = npix * (R(npix * npix) - 0.5)
ct = R(nv, nv, nv, t=f4); hu = I(2000, nv, nv, nv, t="int16") - 1000
gk = up(np.array([1, 6, 15, 20, 15, 6, 1], f4) / 64)

# Graph analytics
nnode = 1000000; nedge = 10000000; ndense = 4096
src = I(nnode, nedge); dst = cast(xp.floor(nnode * R(nedge) ** 2), "int64")
pr = R(nnode); front = R(nnode) < 0.05; visited = R(nnode) < 0.3
comm = I(100, nnode)
adj = xp.triu(R(ndense, ndense) < 0.05, 1); adj = adj | adj.T


# Sparse: these have Octave's orientation, in the libraries' usual row format.
def csr(i, j, v, shape):
    if peer == "CuPy":
        return sparse.coo_matrix((v, (i, j)), shape=shape).tocsr()
    a = torch.sparse_coo_tensor(torch.stack([i, j]), v, shape, device=dev).coalesce().to_sparse_csr()
    return torch.sparse_csr_tensor(a.crow_indices().int(), a.col_indices().int(), a.values(), shape, device=dev)


nray = 200000; nvox = 65536; nhit = 5000000
act = R(nvox); events = I(20, nray, t=f8)
A = csr(dst, src, xp.ones_like(cast(src, f8)), (nnode, nnode))
Sys = csr(I(nray, nhit), I(nvox, nhit), R(nhit), (nray, nvox))
erfc = special.erfc if peer == "CuPy" else torch.erfc


def humidity():
    top = xp.full_like(plev[:1], 17.67 * 243.5)
    scale = plev * (100 / 6.112 / 0.378 * math.exp(-17.67))
    return (shum / (shum + 0.622 / 0.378) * scale * xp.exp(top / (tair - 29.65))).clip(None, 100)


def crps():
    w = cast(arange(-49, 50, 2), f4) / 2500
    if peer == "PyTorch":
        return torch.linalg.vector_norm(ens - obs, 1, dim=0) / 50 - w @ ens.sort(0).values
    return cupy.full(50, 1 / 50, f4) @ cupy.abs(ens - obs) - cupy.sort(ens.T, 1) @ w


def dry_spell():
    day = cast(arange(1, 3651), "int16")
    wet = day * (rain >= 1)
    return xp.amax(day - (running(cupy.maximum, wet) if peer == "CuPy" else wet.cummax(1).values), 1)


def reverberate():
    m = 1 << (nsamp + 47998).bit_length()
    return xp.fft.irfft(xp.fft.rfft(audio, m) * xp.fft.rfft(room / m, m), m, norm="forward")[:nsamp]


def mu_law():
    """Encodes the 65536 possible samples, and looks them up; negative indices wrap."""
    x = cast(xp.roll(arange(-32768, 32768), 32768), f8) / 32768
    table = xp.floor(xp.sign(x) * xp.log1p(255 * xp.abs(x)) * (127.5 / math.log(256)) + 128)
    return cast(table, "uint8")[cast(pcm, "int32")]


def gcc_phat():
    c = xp.fft.rfft(clips) * xp.fft.rfft(clips2).conj()
    return xp.fft.irfft(c / (mag(c) + 1e-9), norm="forward").argmax(1)


def shortfall():
    loss, k = -book @ scen, nscen // 100
    if peer == "PyTorch":
        return loss.topk(k, sorted=False).values.mean(1)
    groups = loss.reshape(50, 10, -1)  # the k largest lie in the k groups with the largest maxima
    best = cupy.argsort(groups.max(1), 1)[:, None, -k:]
    return cupy.sort(cupy.take_along_axis(groups, best, 2).reshape(50, -1), 1)[:, -k:].mean(1)


def black_scholes():
    s = vol * xp.sqrt(expiry)
    m = fma(xp.log(strike * 0.01), -0.03, expiry)
    d = m / s
    d *= 0.5 ** 0.5
    a, b = erfc(fma(d, -0.125 ** 0.5, s)), erfc(fma(d, 0.125 ** 0.5, s))
    return 50 * (a - xp.exp(m) * b if peer == "CuPy" else a.addcmul_(m.exp_(), b, value=-1))


def minimum_variance():
    x = ret - ret.mean(1)[:, None]
    c = x @ x.T  # the weights do not depend on the scale
    c.reshape(-1)[::nasset + 1] += 1e-5 * (nday - 1) / 0.9
    w = solve_definite(c, xp.ones_like(c[:, :1]))
    return w / w.sum()


def robust_errors():
    b = inverse(Xr @ Xr.T)
    s = Xr * (yr - (b @ (Xr @ yr)) @ Xr)
    return xp.sqrt(xp.diag(b @ (s @ s.T) @ b))


def neighbour_forces():
    p = big / 60
    d = p[:, None, :] - (p[:, nbr] if peer == "CuPy" else p.index_select(1, nbr.ravel()).view(3, 64, -1))
    d -= xp.round(d)
    s = 1 / (3600 * xp.square(length(d, 0)) + 0.5)
    s3 = s * s * s
    d *= s * s3 * (s3 - 0.5)
    return 2880 * d.sum(1)


def backproject():
    """The views lie end to end, and one product gives all the places to interpolate at."""
    start = cast(arange(nview), f8)[:, None] * ndet + (ndet / 2 - 1)
    rays, p = xp.concatenate([xp.cos(theta), xp.sin(theta), start], 1), with_ones(xp.stack([px, py]))
    if peer == "CuPy":
        y = ndi.map_coordinates(sino.ravel(), (rays @ p)[None], order=1)
    else:
        rays *= 2 / (nview * ndet - 1)
        rays[:, 2] -= 1
        grid = rays @ torch.stack([p, torch.zeros_like(p)], 2).view(3, -1)
        y = F.grid_sample(sino.view(1, 1, 1, -1), grid.view(1, nview, -1, 2), "bilinear", "border", True)[0, 0]
    return xp.full_like(theta[:, 0], math.pi / nview) @ y


def total_variation():
    c = ct[:-1, :-1, :-1]
    return xp.hypot(xp.hypot(ct[1:, :-1, :-1] - c, ct[:-1, 1:, :-1] - c), ct[:-1, :-1, 1:] - c).sum()


def smooth():
    if peer == "CuPy":
        y = ct
        for axis in range(3):
            y = ndi.convolve1d(y, gk, axis, mode="constant")
        return y
    band = F.pad(gk, (nv - 4, nv - 4)).unfold(0, nv, 1).flip(1)
    k = gk.flip(0)
    return depthwise(depthwise((band @ ct.view(nv, -1)).view_as(ct), k[None], (0, 3)), k[:, None], (3, 0))


def next_frontier():
    y = xp.zeros_like(front)
    y[dst[front[src]]] = True
    return y & ~visited


def largest_neighbour():
    y = xp.zeros_like(pr)
    if peer == "PyTorch":
        return y.scatter_reduce_(0, dst, pr[src], "amax")
    cupy.maximum.at(y, dst, pr[src])
    return y


def modularity():
    c = cast(comm, "int32")
    a, b = c[src], c[dst]
    k = cast(xp.bincount(a, minlength=100) + xp.bincount(b, minlength=100), f8)
    return cast(count(a == b, 0, "int32"), f8) / nedge - ((k / (2 * nedge)) ** 2).sum()


def clustering():
    a = cast(adj, f4)
    d = a.sum(0)
    return (a @ a * a).sum(0) / (d * (d - 1)).clip(1, None)


def jaccard():
    a = cast(adj, f4)
    c, d = a @ a, a.sum(0)
    return c / (d + d[:, None] - c).clip(1, None) * ~adj


def vorticity():
    y, z = xp.empty_like(vw), xp.empty_like(uw)
    xp.subtract(vw.ravel()[2:], vw.ravel()[:-2], out=y.ravel()[1:-1])
    xp.subtract(vw[..., 1], vw[..., -1], out=y[..., 0])
    xp.subtract(vw[..., 0], vw[..., -2], out=y[..., -1])
    xp.subtract(uw.ravel()[2 * nx:], uw.ravel()[:-2 * nx], out=z.ravel()[nx:-nx])
    xp.subtract(uw[:, 1], uw[:, 0], out=z[:, 0])
    xp.subtract(uw[:, -1], uw[:, -2], out=z[:, -1])
    y -= z
    y /= 55600
    return y


def rolling_volatility():
    a, b = moving_sum(ret * ret, 60, 0, 0), moving_sum(ret, 60, 0, 0)
    v = a - b * b / 60 if peer == "CuPy" else a.addcmul_(b, b, value=-1 / 60)
    return xp.sqrt(v * (252 / 60))


def partners(a):
    """Row k has the atoms k + 1 places on, cyclically: every pair once, but twice in the last row."""
    a = xp.concatenate([a[..., 1:], a[..., :natom // 2]], -1)
    if peer == "PyTorch":
        return a.unfold(-1, natom, 1)
    return cupy.lib.stride_tricks.as_strided(a, a.shape[:-1] + (natom // 2, natom), a.strides + (8,))


def pair_histogram():
    p = pos / 20
    d = partners(p) - p[:, None]
    d -= xp.round(d)
    bins = cast(xp.ceil(length(d, 0) * 400), "int32")
    bins[-1, natom // 2:] = 0
    return 2 * xp.bincount(bins.ravel(), minlength=201)[1:201]


def ewald():
    p = 0.3 * pos
    r = length(partners(p) - p[:, None], 0)
    e = (erfc(r) / r * partners(charge)) @ charge
    return 0.3 * (e.sum() - e[-1] / 2)


def row_sums(a):
    """For CuPy, whose sum spends a thread block on each row, however short."""
    return (a.reshape(-1, a.shape[-1]) @ cupy.ones(a.shape[-1], a.dtype)).reshape(a.shape[:-1])


def moving_sum(a, k, before, after):
    """Sums of k neighbours along the rows, which are padded with zeros."""
    edge = xp.zeros_like(a[:, :before + 1])
    c = xp.concatenate([edge, a, edge[:, :after]], 1).cumsum(1)
    return c[:, k:] - c[:, :-k]


def real_filter(a, h):
    """real (ifftn (fftn (a) .* h)) for real a and h, by real transforms and h's even part."""
    n, axes = a.shape[-1], tuple(range(a.ndim))
    even = xp.empty_like(a[..., :n // 2 + 1])
    h = h.view(xp.uint8) if "bool" in str(h.dtype) else h
    for part in np.ndindex(*[2] * a.ndim):
        lead = tuple(slice(1, None) if p else slice(1) for p in part[:-1])
        here, there = (slice(1, n // 2 + 1), slice(n // 2, None)) if part[-1] else (slice(1),) * 2
        xp.add(h[lead + (here,)], xp.flip(h[lead + (there,)], axes), out=even[lead + (here,)])
    even *= 0.5 / math.prod(a.shape)
    return xp.fft.irfftn(xp.fft.rfftn(a) * even, norm="forward")


def running(op, a):
    """A scan along the last axis for CuPy, which has only sums and products. Overwrites a."""
    b = cupy.empty_like(a)
    for k in range((a.shape[-1] - 1).bit_length()):
        s = 1 << k
        b[..., s // 2:s] = a[..., s // 2:s]  # b already has the finished entries before these
        op(a[..., s:], a[..., :-s], out=b[..., s:])
        a, b = b, a
    return a
