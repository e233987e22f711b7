"""A sample is a row. The gradients are written out, which is quicker than autograd."""

import math

import cupy
import torch
from porting import hot


def cupy_step(A0, Y, W, b, vW, vb):
    A1 = A0 @ W[0].T
    A1 += b[0]
    cupy.tanh(A1, out=A1)
    Z2 = A1 @ W[1].T
    Z2 += b[1]
    A2 = cupy.where(Z2 > 0, Z2, cupy.expm1(Z2))
    log_p = A2 @ W[2].T
    log_p += b[2]
    log_p -= log_p.max(1, keepdims=True)
    log_p -= cupy.log(cupy.exp(log_p).sum(1, keepdims=True))
    G3 = cupy.exp(log_p)
    G3 -= Y
    G3 /= len(Y)
    G2 = G3 @ W[2]
    G2 *= cupy.minimum(A2 + 1, 1)
    G1 = G2 @ W[1]
    G1 *= 1 - A1 * A1
    ones = cupy.ones(len(Y), "float32")  # A product sums columns faster than sum does.
    for layer, (A, G) in enumerate(zip((A0, A1, A2), (G1, G2, G3))):
        for value, velocity, gradient in ((W, vW, G.T @ A), (b, vb, ones @ G)):
            velocity[layer] *= 0.9
            velocity[layer] -= 0.05 * gradient
            value[layer] += velocity[layer]
    return (Y * log_p).sum()


@hot
def torch_step(A0, Y, W, b, vW, vb):
    linear = torch.nn.functional.linear
    A1 = linear(A0, W[0], b[0]).tanh_()
    A2 = torch.nn.functional.elu_(linear(A1, W[1], b[1]))
    log_p = linear(A2, W[2], b[2]).log_softmax(1)
    G3 = log_p.exp().sub_(Y).div_(len(Y))
    G2 = torch.ops.aten.elu_backward(G3 @ W[2], 1, 1, 1, True, A2)
    G1 = torch.ops.aten.tanh_backward(G2 @ W[1], A1)
    for layer, (A, G) in enumerate(zip((A0, A1, A2), (G1, G2, G3))):
        vW[layer].addmm_(G.T, A, beta=0.9, alpha=-0.05)
        vb[layer].mul_(0.9).sub_(G.sum(0), alpha=0.05)
    torch._foreach_add_(W + b, vW + vb)
    return Y.ravel().dot(log_p.ravel())


def run(xp, step, put, n):
    X = put(axes=(1, 0))
    Y = xp.asarray(put()[:, None] == put.constant(range(1, 11)), dtype=xp.float32)
    W, b = (list(reversed(values)) for values in zip(*[(put(), put()) for _ in range(3)]))
    vW, vb = ([xp.zeros_like(value) for value in values] for values in (W, b))
    batch = math.ceil(n / 8)
    loss = put()
    for epoch, order in enumerate(put.constant(put.draws - 1, "int64")):
        batches = (order[first : first + batch] for first in range(0, n, batch))
        loss[epoch] = xp.stack([step(X[i], Y[i], W, b, vW, vb) for i in batches]).sum() / -n
    return {"loss": loss, "W1": W[0], "W3": W[2], "b3": b[2], "norm_W2": xp.linalg.norm(W[1])}


CUPY = [lambda put, n: run(cupy, cupy_step, put, n)]
TORCH = [lambda put, n: run(torch, torch_step, put, n)]
