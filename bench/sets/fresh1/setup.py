"""The statements' data and helpers."""

include("fresh_helpers.py")

INDICES = "uid iid neg held home"  # these count from 0 here

# Seismic imaging
nt = 2048; ntr = 8192; n3 = 320
D = N(nt, ntr, t=f4)
fan = R(nt, ntr) > 0.3
hil = up(np.r_[1, np.full(nt // 2 - 1, 2), 1, np.zeros(nt // 2 - 1)].astype(f4))
wav = N(101, t=f4)
t0 = up(0.004 * np.arange(nt))
vrms = 1500 + 300 * t0
offs = 3000 * R(1, ntr)
U = N(n3, n3, n3, t=f4); Uold = N(n3, n3, n3, t=f4)
cour = 0.1 + 0.1 * R(n3, n3, n3, t=f4)
star = np.zeros((3, 3, 3), f4)
star[1, 1, :] = star[1, :, 1] = star[:, 1, 1] = 1
star[1, 1, 1] = -6
star = up(star)

# Genomics
nind = 2000; nsnp = 20000; ngene = 8000; ncell = 3000; nseq = 20000000; ntest = 5000000
nread = 400000
G = cast(R(nind, nsnp) < 0.3, "int8") + cast(R(nind, nsnp) < 0.3, "int8")
counts = xp.floor(xp.exp(N(ngene, ncell, t=f4)))
expr = xp.exp(N(ngene, ncell))
dna = I(4, nseq, t="uint8")
pval = R(ntest) ** 2
qual = 35 + I(40, 150, nread, t="uint8")

# Recommenders
nuser = 200000; nitem = 10000; nrate = 2000000; nbatch = 2048
Pu = 0.3 * N(64, nuser, t=f4); Qi = 0.3 * N(64, nitem, t=f4)
uid = I(nuser, nrate); iid = I(nitem, nrate); neg = I(nitem, nrate)
stars = 1 + I(5, nrate, t=f4)
score = N(nitem, nbatch, t=f4)
seen = R(nitem, nbatch) < 0.02
held = I(nitem, 1, nbatch)

# Optics
no = 2048; npup = 500000
xo = up((np.arange(no) - no / 2 + 0.5) / (no / 2))
Ex = C(no, no); Ey = C(no, no)
pupil = xp.hypot(xo, xo[:, None]) < 0.5
opd = 0.1 * N(no, no, t=f4)
frames = R(no, no, 4, t=f4)
spots = I(4096, no, no, t="uint16")
zern = N(npup, 36); wave = N(npup)

# Epidemiology
nday = 730; nser = 20000; nens = 10000; nreg = 4000; nagent = 20000000; nhome = 8000000
daily = I(50, nday, nser, t=f8); rate = 1 + 50 * R(nday, nser)
serial = up(np.arange(1, 22) ** 2 * np.exp(-np.arange(1, 22) / 2) / 16)
paths = xp.exp(N(nday, nens))
lat = 0.6 + 0.4 * R(nreg); lon = 0.7 * R(nreg); pop = 1e4 + 1e5 * R(nreg)
state = I(4, nagent, t="uint8")
home = I(nhome, nagent, t="int32")
draw = R(nagent, t=f4)

# Point clouds and robotics
npt = 4000000; nq = 4096; nmap = 20000; nfit = 100000; narm = 1000000
pts = 20 * N(npt, 3, t=f4)
pose = up(np.array([[.8, -.6, 0, 1], [.6, .8, 0, 2], [0, 0, 1, .5], [0, 0, 0, 1]], f4).T.copy())
quat = N(npt, 4, t=f4); quat = quat / xp.sqrt((quat ** 2).sum(0))
query = N(nq, 3, t=f4); cloud = N(nmap, 3, t=f4)
ground = N(nfit, 3); planes = N(4, 512)
joints = 2 * R(narm, 7) - 1; links = 0.2 + 0.3 * R(7)


def first_breaks():
    c = xp.abs(D).cumsum(1)
    return ((c[:, 200:] - c[:, 180:-20]) / (c[:, 200:] - c[:, :-200])).argmax(1)


def deconvolve():
    w = xp.fft.rfft(wav, nt)
    p = xp.abs(w) ** 2
    h = w.conj() / (nt * xp.maximum(p, 0.01 * p.max()))
    return xp.fft.irfft(xp.fft.rfft(D) * h, nt, norm="forward")


def relationship():
    p = cast(count(G, 1), f4)[:, None] / (2 * nind)
    z = G - 2 * p
    z /= xp.sqrt(2 * nsnp * p * (1 - p))
    return z.T @ z


def hardy_weinberg():
    p = cast(count(G, 1), f8) / (2 * nind)
    return nind * (1 - count(G == 1, 1) / (2 * nind * p * (1 - p))) ** 2


def kmers():
    k = fma(dna[:-1], 4, dna[1:])
    k = cast(fma(k[:-2], 16, k[2:]), "int32")
    return tally(fma(k[:-4], 256, k[4:]), 65536)


def adjust():
    if peer == "PyTorch":  # cummin gives a row to one thread block, so scan in two levels
        s, i = pval.sort(descending=True)
        q = F.pad(s.mul_(ntest).div_(arange(ntest, 0, -1)), (0, -ntest % 512))
        q = q.view(-1, 512).cummin(1).values
        q[1:].clamp_(max=q[:-1, -1].cummin(0).values[:, None])
        q = q.view(-1)[:ntest]
    else:
        i = cupy.argsort(pval)[::-1].copy()
        q = running(cupy.minimum, pval[i] * ntest / arange(ntest, 0, -1))
    y = xp.empty_like(q)
    y[i] = q
    return y


def quantile_normalize():
    y = xp.empty_like(expr)
    if peer == "PyTorch":
        s, i = expr.sort(1)
        return y.scatter_(1, i, s.mean(0).expand_as(s))
    i = cupy.argsort(expr, 1)
    y[arange(ncell)[:, None], i] = cupy.take_along_axis(expr, i, 1).mean(0)
    return y


def stokes():
    a, b, c = xp.square(mag(Ex)), xp.square(mag(Ey)), Ex * Ey.conj()
    y = cupy.empty((4, no, no)) if peer == "CuPy" else a.new_empty((4, no, no))
    xp.add(a, b, out=y[0])
    xp.subtract(a, b, out=y[1])
    xp.multiply(c.real, 2, out=y[2])
    xp.multiply(c.imag, -2, out=y[3])
    return y


def centroids():
    b = cast(spots, f4).reshape(no // 16, 16, no).sum(1).reshape(-1, 16)
    m = with_ones(cast(arange(1, 17), f4)[None]) @ b.T
    return (m[0] / m[1]).reshape(no // 16, -1)


def gravity():
    """The sines of the half differences are products of rank two."""
    def sines(a, w):
        s, c = w * xp.sin(a / 2), w * xp.cos(a / 2)
        return xp.stack([s, -c], 1) @ xp.stack([c, s])
    d = xp.arcsin(xp.hypot(sines(lat, 1), sines(lon, xp.sqrt(xp.cos(lat)))))
    d += 1 / 12742
    return xp.outer(pop / 12742 ** 2, pop) / xp.square(d)


def household():
    k = tally(home, nhome, cast(state == 2, "int32"), "int32")
    return (1 - 0.85 ** cast(k, f8))[home] * (state == 0)


def voxels():
    v = cast(xp.floor(pts * 2), "int32")
    return xp.unique(fma(fma(v[0], 1024, v[1]), 1048576, v[2]) + 512 * (1 + 1024 + 1048576))


def rotate():
    if peer == "PyTorch":
        t = torch.linalg.cross(quat[1:], pts, dim=0)
        return torch.add(pts, torch.linalg.cross(quat[1:], t, dim=0).addcmul_(quat[0], t), alpha=2)
    def cross(a, b):  # cupy.cross interleaves the components of its result
        y = cupy.empty_like(b)
        for k in range(3):
            cupy.subtract(a[k - 2] * b[k - 1], a[k - 1] * b[k - 2], out=y[k])
        return y
    t = cross(quat[1:], pts)
    return pts + 2 * (quat[0] * t + cross(quat[1:], t))


def top_ten():
    """CuPy has no topk, and ten passes cost less than its argsort or argpartition."""
    s, best = cupy.where(seen, np.float32("-inf"), score), []
    flat, starts = s.ravel(), cupy.arange(0, s.size, nitem)
    for k in range(10):
        best.append(s.argmax(1))
        if k < 9:
            flat[starts + best[k]] = -np.inf
    return cupy.stack(best, 1)


def point_spread():
    """Alternating signs do the shift, and Parseval's theorem gives the sum."""
    sign = 1 - 2 * cast(arange(no) % 2, f4)
    a = pupil * (sign / (2 * no * xp.sqrt(cast(xp.count_nonzero(pupil), f4)))) * sign[:, None]
    e = a * xp.exp(2j * math.pi * opd)
    return xp.square(mag(xp.fft.fft2(e, (2 * no, 2 * no))))


def unwrap(p):
    turns = xp.round((p[:, 1:] - p[:, :-1]) / (2 * math.pi)).cumsum(1)
    rest = p[:, 1:]
    if peer == "PyTorch":
        rest.sub_(turns, alpha=2 * math.pi)
    else:
        rest -= 2 * math.pi * turns
    return p


def nearest():
    q = with_ones(-2 * query).T
    d = q @ xp.concatenate([cloud, (cloud * cloud).sum(0)[None]])
    if peer == "PyTorch":
        low, i = d.min(1)
    else:
        i = d.argmin(1)
        low = d.ravel()[i + cupy.arange(0, d.size, nmap)]
    return low + (query * query).sum(0), i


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
