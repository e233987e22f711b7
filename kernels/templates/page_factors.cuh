// Direct methods for each page. routines/pages.h says what each kernel gives.
#pragma once

namespace ocu {

// Leaves U on and above the diagonal of the first N columns, and the others ready for substitution.
// A step never changes its own column, whose pivot it leaves in the row PIVOTS. Gives whether the
// rows' order is odd.
OCU_FN bool eliminate(const Team &team, Matrix m, int n, int width, Matrix pivots) {
  bool is_odd = false;
  for (int k = 0; k < n; k++) {
    team.sync();
    int chosen = k;
    R largest = size_of(m(k, k));
    for (int i = k + 1; i < n; i++) {
      const R size = size_of(m(i, k));
      chosen = size > largest ? i : chosen;
      largest = size > largest ? size : largest;
    }
    is_odd ^= chosen != k;
    const T pivot = m(chosen, k), displaced = m(k, k);
    const T inverse = largest == 0 ? number(0) : divide(number(1), pivot);
    team.own(k, k + 1, [&](int) { pivots(0, k) = pivot; });
    team.own(k + 1, width, [&](int j) {
      const T top = m(chosen, j);
      m(chosen, j) = m(k, j);
      m(k, j) = top;
      for (int i = k + 1; i < n; i++)
        m(i, j) = m(i, j) - (i == chosen ? displaced : m(i, k)) * inverse * top;
    });
  }
  team.sync();
  return is_odd;
}

#ifdef WANTS_solve_pages
// Fixed numbers from 1/2 to 1 in size, with no pattern that a matrix is likely to share.
OCU_FN R probe(int place) {
  const u32 bits = (u32(place) + 1) * (u32(place) + 0x3c6ef372) * 0x9e3779b9;
  return (R(0.5) + R(bits >> 12 & 0xffff) * R(0x1p-17)) * (bits >> 31 ? -1 : 1);
}

OCU_PAGE_KERNEL(solve_pages) {
  const int n = job.rows, probes = b ? OCU_PAGE_PROBES : 0, width = n + job.count + probes;
  const Matrix m = {team.room, width}, x = m.from(0, n), pivots = m.from(n, 0),
               sums = m.from(n + 1, 0);
  team.load(m, a, n, n);
  if (b)
    team.load(x, b, n, job.count);
  else
    team.make_identity(x, n, n);
  team.elements(n, probes,
                [&](int i, int j, int place) { x(i, job.count + j) = number(probe(place)); });
  team.sync();
  team.own(0, n, [&](int j) { sums(0, j) = number(column_sum(m, j, n)); });
  eliminate(team, m, n, width, pivots);
  team.own(n, width, [&](int j) {
    for (int k = n - 1; k >= 0; k--) {
      const T solved = m(k, j) = divide(m(k, j), pivots(0, k));
      for (int i = 0; i < k; i++)
        m(i, j) = m(i, j) - m(i, k) * solved;
    }
    sums(0, j) = number(column_sum(m, j, n));
  });
  team.sync();
  team.store(out + team.page * n * job.count, x, n, job.count);
  if (team.rank == 0)
    notes[team.page] = 1 / (largest_of(sums, n) *
                            largest_of(sums.from(0, b ? width - probes : n), b ? probes : n));
}
#endif

#ifdef WANTS_page_determinants
// With a separate exponent, so that no partial product overflows.
OCU_PAGE_KERNEL(page_determinants) {
  const int n = job.rows;
  const Matrix m = {team.room, n}, pivots = m.from(n, 0);
  team.load(m, a, n, n);
  T product = number(eliminate(team, m, n, n, pivots) ? -1 : 1);
  int exponent = 0;
  const auto scaled = [](T x, int by) {
    return x * ldexp(R(1), by / 2) * ldexp(R(1), by - by / 2);
  };
  for (int k = 0; k < n && team.rank == 0; k++) {
    int own = 0;
    product = product * pivots(0, k);
    frexp(size_of(product), &own);
    product = scaled(product, -own);
    exponent += own;
  }
  if (team.rank == 0)
    out[team.page] = is_nonzero(product) ? scaled(product, exponent) : product;
}
#endif

#ifdef WANTS_cholesky_pages
// Row K is finished only as it is stored, so that step K can read it without a barrier.
OCU_PAGE_KERNEL(cholesky_pages) {
  const int n = job.rows;
  const Matrix m = {team.room, n};
  int failure = 0;
  team.load(m, a, n, n);
  for (int k = 0; k < n; k++) {
    team.sync();
    const R pivot = real(m(k, k));
    failure = failure == 0 && !(pivot > 0) ? k + 1 : failure;
    team.own(k + 1, n, [&](int j) {
      const T factor = divide(m(k, j), pivot);
      for (int i = k + 1; i <= j; i++)
        m(i, j) = m(i, j) - conj(m(k, i)) * factor;
    });
  }
  team.sync();
  team.elements(n, n, [&](int i, int j, int place) {
    const R root = sqrt(real(m(i, i)));
    out[team.page * n * n + place] = i < j ? divide(m(i, j), root) : number(i == j ? root : 0);
  });
  if (team.rank == 0)
    notes[team.page] = R(failure);
}
#endif

#ifdef WANTS_qr_pages
OCU_PAGE_KERNEL(qr_pages) {
  const int rows = job.rows, columns = job.columns;
  const Matrix m = {team.room, columns + job.count}, q = m.from(0, columns),
               diagonal = m.from(rows, 0);
  T *const page = out + team.page * job.count * (rows + columns);
  team.load(m, a, rows, columns);
  householder(team, m, rows, columns, diagonal, q, job.count);
  team.store(page, q, rows, job.count);
  team.elements(job.count, columns, [&](int i, int j, int place) {
    page[rows * job.count + place] = i < j ? m(i, j) : i == j ? diagonal(0, j) : number(0);
  });
}
#endif

} // namespace ocu
