// Eigenvalues of general pages, by the complex QR algorithm, with one thread for each page.
#pragma once

namespace ocu {

// H is the matrix, and Z gathers the similarity if COUNT is not 0.
struct Schur {
  Matrix h, z;
  int n, count;

  // Rotates rows and columns P and P + 1 so that the vector (X, Y) would have no second element.
  OCU_FN void rotate(int p, T x, T y) const {
    if (!is_nonzero(y))
      return;
    const R length = hypotenuse(magnitude(x), magnitude(y));
    const T c = divide(x, length), s = divide(y, length);
    for (int j = 0; j < n; j++) {
      const T upper = h(p, j), lower = h(p + 1, j);
      h(p, j) = conj(c) * upper + conj(s) * lower;
      h(p + 1, j) = c * lower - s * upper;
    }
    for (int i = 0; i < n + count; i++) { // Z lies below H
      const T left = h(i, p), right = h(i, p + 1);
      h(i, p) = left * c + right * s;
      h(i, p + 1) = right * conj(c) - left * conj(s);
    }
  }

  OCU_FN void clear(int i, int j) const {
    rotate(i - 1, h(i - 1, j), h(i, j));
    h(i, j) = number(0);
  }

  // The eigenvalue of the last 2 by 2 block that is nearer to its corner.
  OCU_FN T wilkinson_shift(int last) const {
    const T half = (h(last - 1, last - 1) - h(last, last)) * R(0.5),
            product = h(last - 1, last) * h(last, last - 1);
    const T root = sqrt(half * half + product);
    const T further = real(conj(half) * root) < 0 ? half - root : half + root;
    return is_nonzero(further) ? h(last, last) - divide(product, further) : h(last, last);
  }

  OCU_FN bool triangularize() const {
    constexpr int MOST_STEPS = 60, STALL = 10;
    for (int j = 0; j < n; j++)
      for (int i = n - 1; i > j + 1; i--)
        clear(i, j);
    for (int last = n - 1, steps = 0; last > 0; steps++) {
      int first = last;
      while (first > 0 &&
             !(size_of(h(first, first - 1)) <=
               epsilon<R> *
                   larger(size_of(h(first, first)) + size_of(h(first - 1, first - 1)), epsilon<R>)))
        first--;
      if (first > 0)
        h(first, first - 1) = number(0);
      if (first == last) {
        last--;
        steps = 0;
        continue;
      }
      if (steps > MOST_STEPS)
        return false;
      const T shift = steps % STALL == STALL - 1
                          ? h(last, last) + T{R(0.75), R(0.5)} * size_of(h(last, last - 1))
                          : wilkinson_shift(last);
      rotate(first, h(first, first) - shift, h(first + 1, first));
      for (int i = first + 2; i <= last; i++)
        clear(i, i - 2);
    }
    return true;
  }

  // Column K of Z becomes the vector of value K. The later ones must be done. X is a spare row.
  OCU_FN void find_vector(int k, Matrix x) const {
    x(0, k) = number(1);
    for (int i = k - 1; i >= 0; i--) {
      T sum = number(0);
      for (int j = i + 1; j <= k; j++)
        sum = sum + h(i, j) * x(0, j);
      const T gap = h(k, k) - h(i, i);
      x(0, i) = divide(sum, size_of(gap) < epsilon<R> ? number(epsilon<R>) : gap);
      const R size = size_of(x(0, i));
      for (int j = i; j <= k && size > 1; j++)
        x(0, j) = divide(x(0, j), size);
    }
    int largest = 0;
    for (int i = 0; i < n; i++) {
      T sum = number(0);
      for (int j = 0; j <= k; j++)
        sum = sum + z(i, j) * x(0, j);
      z(i, k) = sum;
      largest = squared_magnitude(sum) > squared_magnitude(z(largest, k)) ? i : largest;
    }
    const T unwinding = conj(phase_of(z(largest, k)));
    for (int i = 0; i < n; i++)
      z(i, k) = z(i, k) * unwinding;
    z(largest, k).im = 0;
  }
};

OCU_FN void store_vector(T *to, Matrix z, int k, int n, R imaginary_sign) {
  R squares = 0;
  for (int i = 0; i < n; i++)
    squares += squared_magnitude(to[i] = {z(i, k).re, z(i, k).im * imaginary_sign});
  for (int i = 0; i < n; i++)
    to[i] = divide(to[i], sqrt(squares));
}

// The value of a real matrix that is nearest to the conjugate of value K, which may be itself.
OCU_FN int partner_of(const Schur &s, int k, Matrix is_taken) {
  int partner = k;
  for (int j = k + 1; j < s.n; j++)
    if (!is_nonzero(is_taken(0, j)) &&
        size_of(s.h(j, j) - conj(s.h(k, k))) < size_of(s.h(partner, partner) - conj(s.h(k, k))))
      partner = j;
  return partner;
}

// The largest element of a row of A V - V D, beside A's largest.
OCU_FN R residual(const In *a, const T *vector, T value, int n) {
  R largest = 0;
  for (int i = 0; i < n; i++) {
    T sum = value * vector[i];
    for (int j = 0; j < n; j++)
      sum = sum - a[i + j * n] * vector[j];
    largest = size_of(sum) <= largest ? largest : size_of(sum);
  }
  return largest;
}

OCU_PAGE_KERNEL(eigen_pages) {
  const int n = job.rows;
  const Matrix h = {team.room, n}, row = h.from(n + job.count, 0);
  const Schur s = {h, h.from(n, 0), n, job.count};
  T *const values = out + team.page * n * (1 + job.count), *const vectors = values + n;
  team.load(h, a, n, n);
  team.make_identity(s.z, n, job.count);
  const R scale = ldexp(R(1), normalize(team, h, n, n, row));
  bool is_sound = s.triangularize();
  for (int k = job.count - 1; k >= 0; k--)
    s.find_vector(k, row);
  for (int k = 0; k < n; k++)
    row(0, k) = number(0);
  // A real matrix has real values, and conjugate pairs with the upper one first.
  for (int k = 0, next = 0; k < n; k++) {
    if (is_nonzero(row(0, k)))
      continue;
    const int partner = is_complex<In> ? k : partner_of(s, k, row);
    const R sign = is_complex<In> ? 1
                   : partner == k || fabs(h(k, k).im) <= R(n) * epsilon<R>
                       ? 0
                       : copysign(R(1), h(k, k).im);
    const bool is_pair = !is_complex<In> && sign != 0;
    row(0, is_pair ? partner : k) = number(1);
    for (int member = 0; member <= is_pair; member++, next++) {
      const R own = member ? -sign : sign;
      values[next] = T{h(k, k).re, h(k, k).im * own} * scale;
      is_sound &= is_finite(values[next]);
      if (!job.count)
        continue;
      store_vector(vectors + next * n, s.z, k, n, own);
      is_sound &=
          residual(a, vectors + next * n, values[next], n) <= 64 * R(n) * epsilon<R> * scale;
    }
  }
  notes[team.page] = R(!is_sound);
}

} // namespace ocu
