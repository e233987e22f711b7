"""Newton's step is taken at the start of the next iteration, which makes each a single pass."""

import math

import jax
import jax.numpy as jnp

RATE, TOLERANCE = 0.03, 1e-10


def normal(x):
    # jax.scipy.special.ndtr evaluates erf as well.
    return 0.5 * jax.lax.erfc(x * -math.sqrt(0.5))


def density(x):
    return jnp.exp(x * x * -0.5) * (1 / math.sqrt(2 * math.pi))


@jax.jit
def program(S, K, T, sigma):
    root_T = jnp.sqrt(T)
    Kd = K * jnp.exp(-RATE * T)
    moneyness = jnp.log(S / Kd)
    spread = sigma * root_T
    d1 = moneyness / spread + 0.5 * spread
    d2 = d1 - spread
    delta = normal(d1)
    call = S * delta - Kd * normal(d2)

    def iterate(state):
        count, _, vol, step = state
        vol -= step
        w = vol * root_T
        d = moneyness / w + 0.5 * w
        err = S * normal(d) - Kd * normal(d - w) - call
        return count + 1, abs(err).max() < TOLERANCE, vol, err / (S * density(d) * root_T)

    def goes_on(state):
        count, has_converged, *_ = state
        return (count < 30) & ~has_converged

    vol = jnp.maximum(jnp.sqrt(2 * abs(moneyness) / T), 0.1)
    state = 0, False, vol, jnp.zeros_like(vol)
    _, has_converged, vol, step = jax.lax.while_loop(goes_on, iterate, state)
    return {
        "call": call,
        "put": Kd * normal(-d2) - S * normal(-d1),
        "delta": delta,
        "gamma": density(d1) / (S * spread),
        "implied_vol": jnp.where(has_converged, vol, vol - step),
        "book_value": call.sum(),
        "mean_in_the_money": call.mean(where=S > K),
    }


JAX = [lambda put, n: program(put(), put(), put(), put())]
