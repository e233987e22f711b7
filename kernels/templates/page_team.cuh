// A team of threads works on each page, in shared memory if it fits. Each thread owns whole
// columns, and finds pivots and reflectors for itself, so a step needs one barrier and no
// reduction. Definitions: the input's element In, the element T of the work, and the real R.
#pragma once

namespace ocu {

template <class A, class B, OCU_IF((is_complex<A> || is_complex<B>))> OCU_FN T operator+(A a, B b) {
  return plus(a, b);
}
template <class A, class B, OCU_IF((is_complex<A> || is_complex<B>))> OCU_FN T operator-(A a, B b) {
  return minus(a, b);
}
template <class A, class B, OCU_IF((is_complex<A> || is_complex<B>))> OCU_FN T operator*(A a, B b) {
  if constexpr (is_same<A, B>)
    return plain_product(a, b);
  else
    return times(a, b);
}

OCU_FN T number(R x) {
  return cast<T>(x);
}
OCU_FN R size_of(T x) {
  return fabs(real(x)) + fabs(imag(x));
}
OCU_FN T phase_of(T x) {
  return is_nonzero(x) ? divide(x, magnitude(x)) : number(1);
}

// By rows, so that neighbouring threads' columns are neighbours in memory.
struct Matrix {
  T *data;
  int stride;

  OCU_FN T &operator()(int i, int j) const { return data[i * stride + j]; }
  OCU_FN Matrix from(int i, int j) const { return {&(*this)(i, j), stride}; }
};

struct Team {
  int size, rank;
  i64 page;
  T *room;

  OCU_FN void sync() const {
    if (size > 32)
      __syncthreads();
    else if (size > 1)
      __syncwarp(u32((u64(1) << size) - 1) << (threadIdx.x & 31 & -size));
  }

  // Calls USE for each of this thread's numbers from FIRST up to END.
  template <class Use> OCU_FN void own(int first, int end, Use use) const {
    for (int j = first + ((rank - first) & (size - 1)); j < end; j += size)
      use(j);
  }

  // Calls USE (i, j, place) for this thread's share of a page in Octave's order.
  template <class Use> OCU_FN void elements(int rows, int columns, Use use) const {
    const int across = size / rows, down = size % rows;
    for (int place = rank, i = rank % rows, j = rank / rows; j < columns; place += size) {
      use(i, j, place);
      i += down;
      j += across + (i >= rows);
      i -= i >= rows ? rows : 0;
    }
  }

  OCU_FN void load(Matrix to, const In *from, int rows, int columns) const {
    elements(rows, columns, [&](int i, int j, int place) { to(i, j) = cast<T>(from[place]); });
  }
  OCU_FN void store(T *to, Matrix from, int rows, int columns) const {
    elements(rows, columns, [&](int i, int j, int place) { to[place] = from(i, j); });
  }
  OCU_FN void make_identity(Matrix to, int rows, int columns) const {
    elements(rows, columns, [&](int i, int j, int) { to(i, j) = number(i == j); });
  }
};

template <class Work> OCU_FN void each_page(const ocu_pages_job &job, Work work) {
  __shared__ T shared[OCU_PAGE_SHARED_BYTES / sizeof(T)];
  const int teams = blockDim.x / job.team, own = threadIdx.x / job.team;
  Team team = {job.team, int(threadIdx.x) % job.team, i64(blockIdx.x) * teams + own,
               job.scratch ? static_cast<T *>(job.scratch) + blockIdx.x * job.room
                           : shared + own * job.room};
  for (; team.page < job.pages; team.page += i64(gridDim.x) * teams) {
    work(team);
    team.sync();
  }
}

OCU_FN R column_sum(Matrix a, int j, int rows) {
  R sum = 0;
  for (int i = 0; i < rows; i++)
    sum += magnitude(a(i, j));
  return sum;
}

// Of COUNT real numbers that the team has left in a row. NaN wins.
OCU_FN R largest_of(Matrix row, int count) {
  R largest = 0;
  for (int j = 0; j < count; j++)
    largest = is_nan(largest) || real(row(0, j)) <= largest ? largest : real(row(0, j));
  return largest;
}

// Brings the largest element near 1, so that no square overflows or vanishes. Gives the exponent
// that undoes it. SPARE is a row.
OCU_FN int normalize(const Team &team, Matrix a, int rows, int columns, Matrix spare) {
  team.sync();
  team.own(0, columns, [&](int j) {
    R largest = 0;
    for (int i = 0; i < rows; i++)
      largest = larger(largest, larger(fabs(real(a(i, j))), fabs(imag(a(i, j)))));
    spare(0, j) = number(largest);
  });
  team.sync();
  constexpr int LIMIT = sizeof(R) == 8 ? 1020 : 124;
  int exponent = 0;
  frexp(largest_of(spare, columns), &exponent);
  exponent = most(-LIMIT, least(exponent, LIMIT));
  const R scale = ldexp(R(1), -exponent);
  team.own(0, columns, [&](int j) {
    for (int i = 0; i < rows; i++)
      a(i, j) = a(i, j) * scale;
  });
  team.sync();
  return exponent;
}

// I - TAU v v', where v is 1 and then SCALE times the rest of a column. Its adjoint leaves only
// BETA of that column, as in LAPACK.
struct Reflector {
  Matrix column;
  int length;
  T tau = number(0), scale = number(0), beta;

  OCU_FN Reflector(Matrix from, int rows) : column(from), length(rows), beta(from(0, 0)) {
    const T head = beta;
    R largest = fabs(imag(head));
    for (int i = 1; i < length; i++)
      largest = size_of(column(i, 0)) <= largest ? largest : size_of(column(i, 0));
    if (largest < (sizeof(R) == 8 ? R(0x1p-1000) : R(0x1p-120)))
      return;
    largest = larger(largest, size_of(head));
    R squares = 0;
    for (int i = 0; i < length; i++)
      squares += squared_magnitude(column(i, 0) * (1 / largest));
    const R end = -copysign(largest * sqrt(squares), real(head));
    beta = number(end);
    tau = divide(beta - head, end);
    scale = divide(number(1), head - beta);
  }

  OCU_FN void apply(Matrix x, T factor) const {
    T dot = number(0);
    for (int i = 1; i < length; i++)
      dot = dot + conj(column(i, 0) * scale) * x(i, 0);
    dot = (dot + x(0, 0)) * factor;
    x(0, 0) = x(0, 0) - dot;
    for (int i = 1; i < length; i++)
      x(i, 0) = x(i, 0) - column(i, 0) * scale * dot;
  }
};

// Leaves R above A's diagonal and in the row DIAGONAL, and the first COUNT columns of Q.
OCU_FN void householder(const Team &team, Matrix a, int rows, int columns, Matrix diagonal,
                        Matrix q, int count) {
  const int steps = least(rows, columns);
  team.make_identity(q, rows, count);
  for (int k = 0; k < steps; k++) {
    team.sync();
    const Reflector h(a.from(k, k), rows - k);
    team.own(k, k + 1, [&](int) { diagonal(0, k) = h.beta; });
    team.own(k + 1, columns, [&](int j) { h.apply(a.from(k, j), conj(h.tau)); });
  }
  for (int k = least(steps, count) - 1; k >= 0; k--) {
    const Reflector h(a.from(k, k), rows - k);
    team.own(k, count, [&](int j) { h.apply(q.from(k, j), h.tau); });
  }
  team.sync();
}

#define OCU_PAGE_KERNEL(name)                                                                      \
  OCU_FN void name##_page(const ocu_pages_job &job, const Team &team, const In *a, const In *b,    \
                          T *out, R *notes);                                                       \
  OCU_KERNEL(THREADS) name(ocu_pages_job job, const In *a, const In *b, T *out, R *notes) {        \
    each_page(job, [&](const Team &team) {                                                         \
      name##_page(job, team, a + team.page * job.step_a, b ? b + team.page * job.step_b : b, out,  \
                  notes);                                                                          \
    });                                                                                            \
  }                                                                                                \
  OCU_FN void name##_page(const ocu_pages_job &job, const Team &team, const In *a, const In *b,    \
                          T *out, R *notes)

} // namespace ocu
