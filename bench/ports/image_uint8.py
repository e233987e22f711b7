"""Neither library saturates, so this works in exact 16-bit fixed point, one plane a colour."""

import cupy
import torch
from porting import hot


def cast(x, dtype):
    return x.to(dtype) if isinstance(x, torch.Tensor) else x.astype(dtype)


@hot
def develop(xp, img, eighths):
    wide = cast(img, xp.int16)
    balanced = (wide - 12).clip(0, None)
    balanced *= eighths
    balanced += 4
    balanced >>= 3
    balanced = balanced.clip(None, 255)

    p = xp.concatenate([balanced[:, :1], balanced, balanced[:, -1:]], 1)
    p = p[:, :-1] + p[:, 1:]
    p = p[:, :-1] + p[:, 1:]
    p = xp.concatenate([p[:, :, :1], p, p[:, :, -1:]], 2)
    p = p[:, :, :-1] + p[:, :, 1:]
    blur = p[:, :, :-1] + p[:, :, 1:]
    blur += 8
    blur >>= 4
    sharp = (3 * balanced - 2 * blur).clip(0, 255)
    strong = abs(sharp - blur) > 60
    busy = strong[0] | strong[1] | strong[2]
    blend = (3 * sharp + 2) >> 2
    blend += (xp.flip(wide, (2,)) + 1) >> 1
    blend = cast(blend.clip(None, 255), xp.uint8)
    red, green, blue = cast(blend, xp.int32)
    grey = (77 * red + 150 * green + 29 * blue + 128) >> 8

    overlay = blend * ~busy
    overlay[0] = xp.where(busy, 255, blend[0])
    overlay[:, :4] = 0
    overlay[:, -4:] = 0
    sharp = cast(sharp, xp.uint8)
    poster = (sharp & 224) | (sharp >> 5)
    totals = xp.stack([plane.sum() for plane in blend])
    return overlay, grey, poster, totals, ((sharp == 0) | (sharp == 255)).sum()


def run(xp, put):
    img = put(axes=(2, 0, 1))
    eighths = put.constant([[[10]], [[8]], [[7]]], "int16")
    overlay, grey, poster, totals, clipped = develop(xp, img, eighths)
    pixels = grey.shape[0] * grey.shape[1]
    counts = xp.bincount(grey.ravel(), minlength=256)
    lut = cast(255 * counts.cumsum(0) / pixels + 0.5, xp.uint8)
    return {
        "overlay": xp.moveaxis(overlay, 0, 2),
        "equalised": lut[grey],
        "poster": xp.moveaxis(poster, 0, 2),
        "preview": xp.flip(overlay[:, ::2, ::2], (0,)).swapaxes(0, 2),
        "counts": counts,
        "channel_mean": totals / pixels,
        "clipped": clipped,
    }


CUPY = [lambda put, n: run(cupy, put)]
TORCH = [lambda put, n: run(torch, put)]
