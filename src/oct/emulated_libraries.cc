// The emulator's backend: the BLAS, LAPACK and transforms that Octave itself uses. Emulated memory
// is the host's, and its kernels have ended by the time that they return.
#include <cstring>
#include <dlfcn.h>
#include <vector>

#include <octave/oct.h>

#include "oct/dispatch/dispatch.h"
#include "oct/value/sparse_value.h"
#include "routines/libraries/backend.h"

namespace ocu {
namespace {

using integer = octave_f77_int_type;

// Fortran takes every argument by address, and then the length of each string.
struct argument {
  argument(const void *address) : address(address) {}
  argument(integer value) : address(&number), number(value) {}
  argument(const argument &) = delete;
  const void *address;
  integer number = 0;
};

template <class... Arguments> void fortran(ocu_type type, const char *stem, Arguments... values) {
  const std::string name = "dszc"[type] + std::string(stem) + "_";
  void *routine = dlsym(RTLD_DEFAULT, name.c_str());
  if (!routine)
    error_with_id("cuda:driver", "%s: this Octave's LAPACK lacks %s", calling::name, name.c_str());
  using signature = void (*)(std::conditional_t<true, const void *, Arguments>..., size_t, size_t,
                             size_t, size_t);
  reinterpret_cast<signature>(routine)(argument(values).address..., 1, 1, 1, 1);
}

struct scalar {
  scalar(ocu_type type, double value) {
    const auto narrow = static_cast<float>(value);
    if (ocu_real_type(type) == OCU_SINGLE)
      std::memcpy(parts, &narrow, sizeof narrow);
    else
      parts[0] = value;
  }
  double parts[2] = {};
};

// Ample for the blocked version of every routine here, so that none needs a query.
struct workspace {
  explicit workspace(const ocu_matrix *a)
      : length(128 * (a->columns + 64)), main(length), real(8 * static_cast<size_t>(a->columns)) {}
  integer length;
  std::vector<Complex> main;
  std::vector<double> real;
  integer info = 0;
};

const char *letter(ocu_transposition op) {
  return &"NTC"[op];
}

char *element(const ocu_matrix &a, int64_t position) {
  return static_cast<char *>(a.data) + position * ocu_type_bytes(a.type);
}

void multiply(const ocu_product *p) {
  const scalar scale(p->c.type, p->scale);
  const scalar zero(p->c.type, 0);
  for (int64_t page = 0; page < p->pages; page++)
    fortran(p->c.type, "gemm", letter(p->op_a), letter(p->op_b), p->c.rows, p->c.columns,
            p->op_a == OCU_AS_IS ? p->a.columns : p->a.rows, &scale,
            element(p->a, page * p->step_a), p->a.stride, element(p->b, page * p->step_b),
            p->b.stride, &zero, element(p->c, page * p->c.rows * p->c.columns), p->c.stride);
}

void solve_triangular(const ocu_matrix *t, ocu_triangle triangle, const ocu_matrix *b) {
  const scalar one(t->type, 1);
  fortran(t->type, "trsm", triangle.is_on_right ? "R" : "L", triangle.is_upper ? "U" : "L",
          letter(triangle.op), triangle.has_unit_diagonal ? "U" : "N", b->rows, b->columns, &one,
          t->data, t->stride, b->data, b->stride);
}

void lu(const ocu_matrix *a, int *host_pivots, int *info) {
  std::vector<integer> pivots(std::min(a->rows, a->columns));
  integer status = 0;
  fortran(a->type, "getrf", a->rows, a->columns, a->data, a->stride, pivots.data(), &status);
  std::copy(pivots.begin(), pivots.end(), host_pivots);
  *info = status;
}

void lower_cholesky(const ocu_matrix *a, int *info) {
  integer status = 0;
  fortran(a->type, "potrf", "L", a->rows, a->data, a->stride, &status);
  *info = status;
}

void householder(const ocu_matrix *a, void *tau) {
  workspace w(a);
  fortran(a->type, "geqrf", a->rows, a->columns, a->data, a->stride, tau, w.main.data(), w.length,
          &w.info);
}

void form_q(const ocu_matrix *a, int reflectors, const void *tau) {
  workspace w(a);
  fortran(a->type, ocu_is_complex(a->type) ? "ungqr" : "orgqr", a->rows, a->columns, reflectors,
          a->data, a->stride, tau, w.main.data(), w.length, &w.info);
}

// For routines that end with their workspaces, of which complex ones have a real one too.
template <class... Arguments>
int with_workspaces(const ocu_matrix *a, const char *stem, Arguments... values) {
  workspace w(a);
  if (ocu_is_complex(a->type))
    fortran(a->type, stem, values..., w.main.data(), w.length, w.real.data(), &w.info);
  else
    fortran(a->type, stem, values..., w.main.data(), w.length, &w.info);
  return w.info;
}

void hermitian_eigen(const ocu_matrix *a, void *values, bool wants_vectors, int *info) {
  *info = with_workspaces(a, ocu_is_complex(a->type) ? "heev" : "syev", wants_vectors ? "V" : "N",
                          "U", a->rows, a->data, a->stride, values);
}

void general_eigen(const ocu_matrix *a, void *values, void *vectors, int *info) {
  const auto solve = [&](auto... outputs) {
    *info = with_workspaces(a, "geev", "N", vectors ? "V" : "N", a->rows, a->data, a->stride,
                            outputs..., vectors, 1, vectors, a->rows);
  };
  if (ocu_is_complex(a->type))
    return solve(values);
  const size_t bytes = ocu_type_bytes(a->type);
  const size_t n = a->rows;
  std::vector<char> parts(2 * n * bytes);
  solve(parts.data(), &parts[n * bytes]);
  for (size_t k = 0; k < 2 * n; k++)
    std::memcpy(static_cast<char *>(values) + k * bytes, &parts[(k % 2 * n + k / 2) * bytes],
                bytes);
}

void svd(const ocu_matrix *a, void *values, void *u, void *v, bool *is_v_adjoint, int *info) {
  const char *job = u ? "A" : "N";
  *is_v_adjoint = true;
  *info = with_workspaces(a, "gesvd", job, job, a->rows, a->rows, a->data, a->stride, values, u,
                          a->rows, v, a->rows);
}

octave_value host_copy(ocu_type type, const dim_vector &dims, const void *data) {
  return new_host(type, dims,
                  [&](void *to) { std::memcpy(to, data, dims.numel() * ocu_type_bytes(type)); });
}

template <class Visitor> void with_complex_elements(const octave_value &x, Visitor visit) {
  if (x.is_single_type())
    visit(x.float_complex_array_value());
  else
    visit(x.complex_array_value());
}

void transform(const ocu_transform *how, bool is_inverse, const void *in, void *out) {
  const int64_t line = how->lengths[0];
  const int64_t half = line / 2 + 1;
  const bool is_to_real = how->spectrum == OCU_FROM_HALF_SPECTRUM;
  const dim_vector dims(how->inner, is_to_real ? half : line, how->lengths[1], how->lengths[2],
                        how->outer);
  octave_value x = host_copy(how->type, dims, in);
  if (is_inverse)
    x = x.conj();
  for (int k = is_to_real; k < how->rank; k++)
    x = call_host("fft", ovl(x, Matrix(), k + 2), 1)(0);
  if (is_to_real) { // an element that has a mirror image counts for both
    RowVector weights(half, 2);
    weights(0) = 1;
    weights(half - 1) = line % 2 ? 2 : 1;
    x = call_host("fft", ovl(octave::binary_op(octave_value::op_el_mul, x, weights), line, 2),
                  1)(0);
    return with_complex_elements(x, [&](const auto &values) {
      using number = decltype(values.data()->real());
      std::transform(values.data(), values.data() + values.numel(), static_cast<number *>(out),
                     [](auto z) { return z.real(); });
    });
  }
  // As cuFFT does, real input leaves the second half of each line unwritten.
  const int64_t written = ocu_is_complex(how->type) ? line : half;
  const int64_t step = how->spectrum == OCU_TO_HALF_SPECTRUM ? half : line;
  with_complex_elements(is_inverse ? x.conj() : x, [&](const auto &values) {
    using number = std::decay_t<decltype(*values.data())>;
    for (int64_t k = 0; k < values.numel() / line; k++)
      std::copy_n(values.data() + k * line, written, static_cast<number *>(out) + k * step);
  });
}

void with_sparse(octave_value::binary_op op, const ocu_sparse_rows *a, const ocu_matrix *b,
                 const ocu_matrix *c) {
  const auto column = [](ocu_type type, int count, const void *data) {
    return host_copy(type, dim_vector(count, 1), data);
  };
  const octave_value transposed =
      host_sparse(a->columns, column(OCU_INT32, a->rows + 1, a->starts),
                  column(OCU_INT32, a->count, a->indices), column(a->type, a->count, a->values));
  const octave_value result =
      octave::binary_op(op, octave::unary_op(octave_value::op_transpose, transposed),
                        host_copy(b->type, dim_vector(b->rows, b->columns), b->data));
  if (ocu_is_complex(c->type))
    std::copy_n(result.complex_array_value().data(), result.numel(),
                static_cast<Complex *>(c->data));
  else
    std::copy_n(result.array_value().data(), result.numel(), static_cast<double *>(c->data));
}

void multiply_sparse(const ocu_sparse_rows *a, const ocu_matrix *b, const ocu_matrix *c) {
  with_sparse(octave_value::op_mul, a, b, c);
}

void solve_sparse(const ocu_sparse_rows *a, bool, void **, const ocu_matrix *b,
                  const ocu_matrix *x) {
  with_sparse(octave_value::op_ldiv, a, b, x);
}

// Octave's errors pass through the library, whose scopes release what they hold.
template <auto routine, class... Arguments> ocu_status entry(Arguments... values) {
  routine(values...);
  return OCU_OK;
}

bool fill_backend() noexcept {
  ocu_backend &backend = ocu_emulated_backend;
  backend.multiply = entry<multiply>;
  backend.solve_triangular = entry<solve_triangular>;
  backend.lu = entry<lu>;
  backend.lower_cholesky = entry<lower_cholesky>;
  backend.householder = entry<householder>;
  backend.form_q = entry<form_q>;
  backend.hermitian_eigen = entry<hermitian_eigen>;
  backend.general_eigen = entry<general_eigen>;
  backend.svd = entry<svd>;
  backend.transform = entry<transform>;
  backend.multiply_sparse = entry<multiply_sparse>;
  backend.solve_sparse = entry<solve_sparse>;
  return true;
}

const bool has_backend = fill_backend();

} // namespace
} // namespace ocu
