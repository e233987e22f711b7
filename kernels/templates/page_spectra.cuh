// Singular values and eigenvalues of each page. routines/pages.h says what each kernel gives.
#pragma once

namespace ocu {

// Makes columns P and Q orthogonal over their first ROWS, and rotates all HEIGHT of their elements.
OCU_FN bool orthogonalize(Matrix m, int p, int q, int rows, int height) {
  R first = 0, second = 0;
  T inner = number(0);
  for (int i = 0; i < rows; i++) {
    first += squared_magnitude(m(i, p));
    second += squared_magnitude(m(i, q));
    inner = inner + conj(m(i, p)) * m(i, q);
  }
  const R size = magnitude(inner);
  const R negligible = epsilon<R> * epsilon<R> * epsilon<R>; // beside the page's largest element
  if (!(size > epsilon<R> * sqrt(R(rows) * first * second)) || least(first, second) < negligible)
    return false;
  const R ratio = (second - first) / (2 * size);
  const R tangent = copysign(R(1), ratio) / (fabs(ratio) + sqrt(1 + ratio * ratio));
  const R cosine = 1 / sqrt(1 + tangent * tangent);
  const T sine = inner * (cosine * tangent / size);
  for (int i = 0; i < height; i++) {
    const T x = m(i, p), y = m(i, q);
    m(i, p) = x * cosine - conj(sine) * y;
    m(i, q) = sine * x + y * cosine;
  }
  return true;
}

// Hestenes's one-sided Jacobi method, pairing the columns as in a tournament. LATEST is spare.
OCU_FN void jacobi(const Team &team, Matrix m, int rows, int columns, int height, T &latest) {
  constexpr int MOST_SWEEPS = 60;
  const int rounds = (columns + 1) / 2 * 2 - 1;
  if (team.rank == 0)
    latest = number(0);
  team.sync();
  for (int sweep = 1; sweep <= MOST_SWEEPS; sweep++) {
    bool has_rotated = false;
    for (int round = 0; round < rounds; round++) {
      team.own(0, (columns + 1) / 2, [&](int pair) {
        const int p = (round + pair) % rounds, q = pair ? (round + rounds - pair) % rounds : rounds;
        has_rotated |= q < columns && orthogonalize(m, p, q, rows, height);
      });
      team.sync();
    }
    if (has_rotated)
      latest = number(R(sweep));
    team.sync();
    if (real(latest) < R(sweep))
      break;
  }
  team.sync();
}

// Where entry J of a row comes in rising order.
OCU_FN int place_in(Matrix row, int j, int count) {
  int place = 0;
  for (int k = 0; k < count; k++)
    place += real(row(0, k)) < real(row(0, j)) || (k < j && !(real(row(0, j)) < real(row(0, k))));
  return place;
}

#ifdef WANTS_svd_pages
// A V has orthogonal columns. Its Q is U, which is then complete and unitary whatever the rank.
OCU_PAGE_KERNEL(svd_pages) {
  const int rows = job.rows, n = job.columns, height = job.count ? rows + n : rows;
  const Matrix m = {team.room, n + (job.count ? n + job.count : 0)}, v = m.from(rows, 0),
               row = m.from(height, 0);
  const Matrix sorted = {m.data + n, m.stride}, u = {m.data + 2 * n, m.stride};
  T *const page = out + team.page * (rows * job.count + n * n);
  team.load(m, a, rows, n);
  team.make_identity(v, n, job.count ? n : 0);
  const int exponent = normalize(team, m, rows, n, row);
  jacobi(team, m, rows, n, height, row(0, 0));
  team.own(0, n, [&](int j) {
    R squares = 0;
    for (int i = 0; i < rows; i++)
      squares += squared_magnitude(m(i, j));
    row(0, j) = number(-sqrt(squares));
  });
  team.sync();
  team.own(0, n, [&](int j) {
    const int place = place_in(row, j, n);
    notes[team.page * n + place] = ldexp(-real(row(0, j)), exponent);
    for (int i = 0; i < height && job.count; i++)
      (i < rows ? sorted(i, place) : page[rows * job.count + place * n + i - rows]) = m(i, j);
  });
  if (!job.count)
    return;
  householder(team, sorted, rows, n, row, u, job.count);
  team.elements(rows, job.count, [&](int i, int j, int place) {
    page[place] = j < n ? u(i, j) * phase_of(row(0, j)) : u(i, j);
  });
}
#endif

#ifdef WANTS_hermitian_eigen_pages
// Shifted to be positive definite, the matrix has its eigenvectors for singular vectors, and well
// enough conditioned ones that they are the columns which Jacobi's method leaves.
OCU_PAGE_KERNEL(hermitian_eigen_pages) {
  const int n = job.rows;
  const Matrix m = {team.room, n}, row = m.from(n, 0);
  team.load(m, a, n, n);
  normalize(team, m, n, n, row);
  team.own(0, n, [&](int j) { row(0, j) = number(column_sum(m, j, n)); });
  team.sync();
  const R shift = 2 * larger(largest_of(row, n), R(0.25));
  team.own(0, n, [&](int j) { m(j, j) = m(j, j) + shift; });
  team.sync();
  jacobi(team, m, n, n, n, row(0, 0));
  team.own(0, n, [&](int j) {
    R squares = 0;
    for (int i = 0; i < n; i++)
      squares += squared_magnitude(m(i, j));
    for (int i = 0; i < n; i++)
      m(i, j) = divide(m(i, j), sqrt(squares));
    R quotient = 0;
    for (int k = 0; k < n; k++) {
      T sum = number(0);
      for (int i = 0; i < n; i++)
        sum = sum + conj(m(i, j)) * a[i + k * n];
      quotient += real(sum * m(k, j));
    }
    row(0, j) = number(quotient);
  });
  team.sync();
  team.own(0, n, [&](int j) {
    const int place = place_in(row, j, n);
    notes[team.page * n + place] = real(row(0, j));
    for (int i = 0; i < n && job.count; i++)
      out[(team.page * n + place) * n + i] = m(i, j);
  });
}
#endif

} // namespace ocu
