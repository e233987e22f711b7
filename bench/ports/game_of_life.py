import cupy
import torch
from cupyx.scipy import ndimage
from porting import as_bytes, hot


def by_rolling(xp, cells):
    column = cells + xp.roll(cells, 1, 0)
    column += xp.roll(cells, -1, 0)
    block = column + xp.roll(column, 1, 1)
    block += xp.roll(column, -1, 1)
    return block


@hot
def generation(xp, block_sum, board, visited, age):
    block = block_sum(xp, as_bytes(xp, board))
    following = (block == 3) | (board & (block == 4))
    visited |= following
    age += 1
    age *= following
    return following, following.sum(), (following ^ board).any()


def run(xp, block_sum, put, n):
    board = put()
    board[:8, :8] = False
    board[2:5, 2:5] = put.constant([[0, 1, 0], [0, 0, 1], [1, 1, 1]], bool)
    generations = len(put())
    age = put(dtype="int16")  # PyTorch has no arithmetic on uint16.
    visited = board | False
    population = []
    for _ in range(generations):
        board, count, changed = generation(xp, block_sum, board, visited, age)
        population.append(count)
        if not changed:
            break
    in_row, in_column = board.sum(1), board.sum(0)
    place = put.constant(range(1, n + 1))
    return {
        "board": board,
        "age": age,
        "population": xp.stack(population),
        "never_alive": n * n - visited.sum(),
        "empty_rows": (in_row == 0).sum(),
        "centroid": (xp.stack([in_row, in_column]) * place).sum(1) / count,
    }


def with_ndimage(put, n):
    ones = cupy.ones((3, 3), "float32")
    return run(cupy, lambda _, cells: ndimage.correlate(cells, ones, mode="wrap"), put, n)


CUPY = [lambda put, n: run(cupy, by_rolling, put, n), with_ndimage]
TORCH = [lambda put, n: run(torch, by_rolling, put, n)]
