"""JAX does not saturate, so this works in exact 16-bit fixed point, one plane a colour."""

from functools import partial

import jax
import jax.numpy as jnp
from jitting import Transposed, group_sums


def binomial_blur(planes):
    # Stored, or else each of the nine terms would test the bounds and balance its pixel anew.
    p = jax.lax.optimization_barrier(jnp.pad(planes, ((0, 0), (1, 1), (1, 1)), "edge"))
    p = p.astype("int16")
    p = p[:, :-2] + 2 * p[:, 1:-1] + p[:, 2:]
    return (p[:, :, :-2] + 2 * p[:, :, 1:-1] + p[:, :, 2:] + 8) >> 4


@partial(jax.jit, static_argnums=0)
def program(copies, img):
    wide = img.astype("int16")
    eighths = jnp.array([10, 8, 7], "int16")[:, None, None]
    balanced = jnp.minimum((jnp.maximum(wide - 12, 0) * eighths + 4) >> 3, 255)
    blur = binomial_blur(balanced.astype("uint8"))
    sharp = (3 * balanced - 2 * blur).clip(0, 255)
    strong = abs(sharp - blur) > 60
    busy = strong[0] | strong[1] | strong[2]
    blend = ((3 * sharp + 2) >> 2) + ((wide[:, :, ::-1] + 1) >> 1)
    sharp, blend = sharp.astype("uint8"), jnp.minimum(blend, 255).astype("uint8")
    red, green, blue = blend.astype("int32")
    grey = ((77 * red + 150 * green + 29 * blue + 128) >> 8).astype("uint8")

    row = jnp.arange(len(grey))[:, None]
    overlay = jnp.where(busy, jnp.array([255, 0, 0], "uint8")[:, None, None], blend)
    overlay = jnp.where((row < 4) | (row >= len(grey) - 4), 0, overlay)
    counts = group_sums(jnp.int32(1), grey.ravel().astype("int32"), 256, copies)
    lut = ((255 * counts.cumsum() + grey.size // 2) // grey.size).astype("uint8")
    return {
        "overlay": Transposed(overlay, (1, 2, 0)),
        "equalised": lut[grey],
        "poster": Transposed((sharp & 224) | (sharp >> 5), (1, 2, 0)),
        "preview": Transposed(overlay[::-1, ::2, ::2], (2, 1, 0)),
        "counts": counts,
        "channel_mean": blend.sum((1, 2)) / grey.size,
        "clipped": ((sharp == 0) | (sharp == 255)).sum(),
    }


def run(copies, put, n):
    return program(copies, put(axes=(2, 0, 1)))


JAX = [partial(run, copies) for copies in (1, 64, 1024)]
