#include "routines/filters/carry.h"

#include <math.h>
#include <stdlib.h>

#include "routines/task.h"

enum { LONGEST_CHUNK = 1 << 20 };

/* A matrix's own rounding is magnified by about the square of its largest element. */
static const long double largest_gain = 1024;
/* Far below any double, and far above the long doubles that are slow. */
static const long double negligible = 1e-700L;

typedef struct {
  long double re, im;
} precise;

static precise add_product(precise sum, precise a, precise b) {
  return (precise){sum.re + a.re * b.re - a.im * b.im, sum.im + a.re * b.im + a.im * b.re};
}

static long double size_of(precise z) {
  return fabsl(z.re) + fabsl(z.im);
}

/* A unit in state J reaches the first state after J samples, so one run gives every column. */
static void find_transition(const ocu_filter *filter, int64_t samples, precise *matrix) {
  const int order = filter->order;
  precise state[OCU_MAX_FILTER_ORDER + 1] = {{1, 0}};
  for (int k = 0; k < order * order; k++)
    matrix[k] = (precise){0, 0};
  for (int64_t left = samples - 1; left >= 0; left--) {
    const precise minus_y = {-state[0].re, -state[0].im};
    long double size = 0;
    for (int k = 0; k < order; k++) {
      const ocu_coefficient a = filter->a[k + 1];
      state[k] = add_product(state[k + 1], (precise){a.re, a.im}, minus_y);
      size += size_of(state[k]);
    }
    if (!(size > negligible && size < 1 / negligible)) {
      matrix[0].re = size <= negligible ? matrix[0].re : INFINITY;
      return;
    }
    for (int k = 0; left < order && k < order; k++)
      matrix[k + left * order] = state[k];
  }
}

static void square(int order, const precise *matrix, precise *result) {
  for (int column = 0; column < order; column++)
    for (int row = 0; row < order; row++) {
      precise sum = {0, 0};
      for (int k = 0; k < order; k++)
        sum = add_product(sum, matrix[row + k * order], matrix[k + column * order]);
      result[row + column * order] = size_of(sum) < negligible ? (precise){0, 0} : sum;
    }
}

/* WORK has room for two matrices. */
static bool fill_transitions(const ocu_filter *filter, const ocu_carry *carry, precise *work) {
  const size_t size = (size_t)filter->order * (size_t)filter->order;
  find_transition(filter, carry->chunk_length, work);
  for (size_t step = 0; step < (size_t)carry->steps; step++) {
    const precise *matrix = work + step % 2 * size;
    for (size_t k = 0; k < size; k++) {
      if (!(size_of(matrix[k]) <= largest_gain))
        return false;
      carry->transitions[step * size + k] =
          (ocu_coefficient){(double)matrix[k].re, (double)matrix[k].im};
    }
    square(filter->order, matrix, work + (step + 1) % 2 * size);
  }
  return true;
}

ocu_status ocu_plan_carry(const ocu_filter *filter, int64_t length, int64_t shortest,
                          ocu_carry *carry) {
  const size_t size = (size_t)filter->order * (size_t)filter->order;
  const int steps = ocu_bits_below(ocu_pieces(length, shortest));
  precise *work = calloc(2 * size, sizeof *work);
  ocu_carry tried = {shortest, steps,
                     calloc((size_t)(steps + 1) * size, sizeof *tried.transitions)};
  const ocu_status status = work && tried.transitions ? OCU_OK : ocu_fail_host_memory();
  *carry = (ocu_carry){length, 0, tried.transitions};
  const int64_t longest = ocu_clamp(length / 4, 0, ocu_clamp(shortest, LONGEST_CHUNK, INT64_MAX));
  for (; work && tried.transitions && tried.chunk_length <= longest; tried.chunk_length *= 2) {
    if (fill_transitions(filter, &tried, work)) {
      *carry = tried;
      break;
    }
    tried.steps--;
  }
  free(work);
  return status;
}
