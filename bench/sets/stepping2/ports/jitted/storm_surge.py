"""A cyclone's surge on a tidal shelf, on a C grid."""

from functools import partial

import jax
import jax.numpy as jnp
from jax import lax
from jitting import unrollings

STEPS, DX, DT, G, F, DRAG = 600, 1000.0, 25.0, 9.81, 7e-5, 2.5e-3
TIDE, OMEGA, RAMP = 0.6, 2 * jnp.pi / 44712, 3600
RADIUS, WIND, DEFICIT, AIR, CX, CY = 25e3, 38, 0.45, 2.4e-6, 5, 1.5
WALLS_X, WALLS_Y = ((1, 1), (0, 0)), ((0, 0), (1, 1))


def mean_x(a):
    return (a[:-1] + a[1:]) / 2


def mean_y(a):
    return (a[:, :-1] + a[:, 1:]) / 2


@partial(jax.jit, static_argnames="unroll")
def simulate(x, y, depth, open_u, open_v, gauges, unroll):
    n = len(x)
    gauge_y, gauge_x = jnp.divmod(gauges - 1, n)

    def step(state, forcing):
        eta, u, v, highest = state  # Of u and v, only the inner faces.
        ramp, storm_x, storm_y, tide = forcing
        rx, ry = x[:, None] - storm_x, y - storm_y
        r = jnp.sqrt(rx**2 + ry**2 + 1)
        wind = 2 * WIND * RADIUS * r / (RADIUS**2 + r**2)
        stress = ramp * AIR * wind**2 / r
        dome = ramp * DEFICIT * (1 - jnp.exp(-RADIUS / r))
        head = eta - dome
        h = jnp.maximum(depth + eta, 0.5)
        hu, hv = mean_x(h), mean_y(h)

        across = mean_x(mean_y(jnp.pad(v, WALLS_Y)))
        force = F * across - G / DX * jnp.diff(head, axis=0) - mean_x(stress * ry) / hu
        u = open_u * (u + DT * force) / (1 + DT * DRAG * jnp.hypot(u, across) / hu)

        across = mean_y(mean_x(jnp.pad(u, WALLS_X)))
        force = -F * across - G / DX * jnp.diff(head, axis=1) + mean_y(stress * rx) / hv
        v = open_v * (v + DT * force) / (1 + DT * DRAG * jnp.hypot(v, across) / hv)

        qx, qy = jnp.pad(u * hu, WALLS_X), jnp.pad(v * hv, WALLS_Y)
        eta -= DT / DX * (jnp.diff(qx, axis=0) + jnp.diff(qy, axis=1))
        eta = jnp.where(jnp.arange(n)[:, None] == 0, dome + tide, eta)
        return (eta, u, v, jnp.maximum(highest, eta)), eta[gauge_x, gauge_y]

    state = jnp.zeros((n, n)), jnp.zeros((n - 1, n)), jnp.zeros((n, n - 1)), jnp.zeros((n, n))
    t = DT * jnp.arange(1.0, STEPS + 1)
    storm_x, storm_y = 0.7 * n * DX - 60e3 + CX * t, 0.4 * n * DX + CY * t
    forcings = jnp.stack([jnp.tanh(t / RAMP), storm_x, storm_y, TIDE * jnp.sin(OMEGA * t)], 1)
    (eta, _, _, highest), levels = lax.scan(step, state, forcings, unroll=unroll)
    return {"levels": levels, "highest": highest, "volume": eta.sum() * DX**2}


def scanned(put, n, unroll=1):
    return simulate(put(), put(), put(), put(), put(), put(dtype="int32"), unroll)


JAX = [scanned, *unrollings(scanned, (2, 8))]
