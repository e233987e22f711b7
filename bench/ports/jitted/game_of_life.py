"""A loop of known length needs no word from the device, so one way freezes instead of stopping."""

from functools import partial

import jax
import jax.numpy as jnp
from jitting import Prefix

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


@jax.jit
def seed(board):
    return board.at[:8, :8].set(False).at[2:5, 2:5].set(jnp.array(GLIDER, bool))


def generation(state):
    g, going, board, visited, age, population = state
    cells = board.astype("uint8")
    column = cells + jnp.roll(cells, 1, 0) + jnp.roll(cells, -1, 0)
    block = column + jnp.roll(column, 1, 1) + jnp.roll(column, -1, 1)
    new = (block == 3) | (board & (block == 4))
    population = population.at[g].set(new.sum(dtype="int32"))
    return g + going, (new ^ board).any(), new, visited | new, (age + going) * new, population


@partial(jax.jit, static_argnums=0)
def program(stops, board, population, age):
    state, most = (0, True, board, board, age, population), len(population)
    if stops:
        state = jax.lax.while_loop(lambda state: (state[0] < most) & state[1], generation, state)
    else:
        state = jax.lax.fori_loop(0, most, lambda _, state: generation(state), state, unroll=2)
    g, _, board, visited, age, population = state
    in_row, in_column = board.sum(1), board.sum(0)
    place = jnp.arange(1, len(board) + 1)
    return {
        "board": board,
        "age": age,
        "population": Prefix(population, g),
        "never_alive": (~visited).sum(),
        "empty_rows": (in_row == 0).sum(),
        "centroid": (jnp.stack([in_row, in_column]) * place).sum(1) / in_row.sum(),
    }


def run(stops, put, n):
    return program(stops, seed(put()), put(), put())


JAX = [partial(run, True), partial(run, False)]
