#include "oct/functions/sparse.h"

#include <octave/oct.h>

#include <octave/ov-typeinfo.h>
#include <octave/unwind-prot.h>

#include "device/activity.h"
#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/scripts.h"
#include "oct/functions/creation.h"
#include "oct/functions/primitive.h"
#include "oct/runtime/interpreter.h"
#include "ops/numerics/matrix.h"
#include "run/recording.h"

namespace ocu {

static octave_value parentheses(const octave_value_list &idx) {
  Cell subscripts(idx);
  for (int k = 0; k < idx.length(); k++)
    subscripts(k) = idx(k).is_magic_colon() ? octave_value(":") : idx(k);
  octave_scalar_map description;
  description.assign("type", "()");
  description.assign("subs", subscripts);
  return description;
}

// A(:, CHOSEN), for a column of valid subscripts. Each element searches for its column, so that
// long columns cost no more than short ones.
static octave_value chosen_columns(const sparse_matrix &a, const device_array &chosen) {
  const compressed &parts = a.by_columns;
  const int64_t width = chosen.count();
  const device_array places = apply(OCU_OP_position, OCU_INT64, {chosen});
  const device_array stops = parts.starts.slice(0, {1, 1, parts.lines()}).gather(places);
  const device_array lengths = apply(OCU_OP_minus, OCU_INT32, {stops, parts.starts.gather(places)});
  const device_array totals = to_device(call("cumsum", wrap(lengths.cast(OCU_DOUBLE))));
  const auto count = static_cast<int64_t>(totals.slice(0, {width - 1, 1, 1}).read<double>());
  check(ocu_check_length(count));
  require(count > 0);
  const device_array starts = join(ocu_shape_matrix(width + 1, 1), 0,
                                   {constant(0).cast(OCU_INT32), totals.cast(OCU_INT32)});
  check(ocu_array_compute(starts.get()));
  const device_array ends = starts.slice(0, {1, 1, width});
  const device_array shifts = apply(OCU_OP_minus, OCU_INT32, {stops, ends});
  check(ocu_array_compute(shifts.get()));
  const device_array own = iota(ocu_shape_matrix(count, 1));
  const device_array column =
      device_array::from(ocu_array_search, ends.get(), own.cast(OCU_INT32).get());
  const device_array sources = advance(own, shifts.gather(column).cast(OCU_INT64), 1);
  check(ocu_array_compute(sources.get()));
  return wrap_sparse(a.rows, {starts, parts.indices.gather(sources), parts.values.gather(sources)});
}

octave_value sparse_value::do_index_op(const octave_value_list &idx, bool) {
  const auto by_script = [&] { return call("subsref", ovl(self(), parentheses(idx))); };
  const auto of_columns = [&] {
    require(idx.length() == 2 && idx(0).is_magic_colon() && is_gpu(idx(1)) &&
            idx(1).is_double_type() && idx(1).isreal() && !idx(1).isempty() &&
            !ocu_recorder.active);
    const device_array chosen = array_of(idx(1));
    const int64_t width = matrix().by_columns.lines();
    require(largest_subscript(chosen, width) <= width);
    return chosen_columns(matrix(), chosen.column());
  };
  return usual_or_other(of_columns, by_script)(0);
}

octave_value sparse_value::subsasgn(const std::string &type, const index_list &idx,
                                    const octave_value &rhs) {
  if (type != "(")
    error_with_id("cuda:invalid-input", "a gpuArray can be assigned to only as X(...) = V");
  const octave_value_list request =
      ovl(self(), parentheses(idx.front()).scalar_map_value().getfield("subs"), rhs.isnull(), rhs);
  if (const Cell results = call_script("sparse_assign", request, 1)(0).cell_value();
      !results.isempty())
    return results(0);
  const host_trip trip(ovl(self(), rhs, Cell(idx.front())), "subsasgn");
  octave_value target = trip.arguments()(0);
  target = target.subsasgn(type, {octave_value_list(trip.arguments()(2).cell_value())},
                           rhs.isnull() ? rhs : trip.arguments()(1));
  trip.warn();
  return sparse_to_device(target);
}

octave_value sparse_value::map(unary_mapper_t mapper) const {
  return call(mapper == umap_signum ? "sign" : get_umap_name(mapper), self());
}

octave_value sparse_value::reshape(const dim_vector &to) const {
  return call("reshape", ovl(self(), to.as_array()));
}

octave_value sparse_value::resize(const dim_vector &to, bool) const {
  return call("resize", ovl(self(), to.as_array()));
}

octave_value sparse_value::full_value() const {
  return call("full", self());
}

static const sparse_value &sparse_argument(const octave_value &value) {
  require(is_gpu_sparse(value));
  return as_sparse(value);
}

static const compressed &rows_of(const octave_value &value) {
  sparse_matrix &a = sparse_argument(value).matrix();
  if (!a.by_rows.starts)
    a.by_rows = sparse_argument(call("sort_by_rows", value)).matrix().by_columns;
  return a.by_rows;
}

template <bool conjugates> static octave_value transpose_sparse(const octave_base_value &base) {
  const octave_value value(const_cast<octave_base_value *>(&base), true);
  sparse_matrix &a = sparse_argument(value).matrix();
  compressed parts[] = {rows_of(value), a.by_columns};
  if (conjugates && value.iscomplex()) {
    for (compressed &part : parts)
      part.values = apply(OCU_OP_conj, part.values.type(), {part.values});
    return wrap_sparse(parts[1].lines(), parts[0], parts[1]);
  }
  if (!a.transposed.is_defined())
    a.transposed = wrap_sparse(parts[1].lines(), parts[0], parts[1]);
  return a.transposed;
}

template <ocu_op op> static octave_value sparse_unary(const octave_base_value &a) {
  return call(ocu_operations[op].name, octave_value(const_cast<octave_base_value *>(&a), true));
}

// Singles are MATLAB's addition. They are worked on in double.
static bool is_full_partner(const octave_value &b) {
  return is_array(b) && (b.isfloat() || b.islogical()) && b.ndims() == 2 && !b.is_diag_matrix() &&
         !b.is_perm_matrix();
}

static device_array in_precision_of(const device_array &b, const device_array &result) {
  return ocu_is_float(b.type()) ? result.cast(ocu_in_precision_of(b.type(), result.type()))
                                : result;
}

// A recording need not repeat this, since its sparse matrices are constants.
static int64_t longest_line(const compressed &a) {
  if (*a.longest >= 0)
    return *a.longest;
  if (ocu_recorder.active)
    check(ocu_array_compute_all());
  const octave::unwind_action resume(
      [recorder = std::exchange(ocu_recorder, {})] { ocu_recorder = recorder; });
  const device_array lengths =
      apply(OCU_OP_minus, OCU_INT32,
            {a.starts.slice(0, {1, 1, a.lines()}), a.starts.slice(0, {0, 1, a.lines()})});
  return *a.longest = lengths.reduce(OCU_REDUCE_Largest).read<int32_t>();
}

static device_array rows_times(compressed a, const device_array &b) {
  // Past these, a thread for each row is slower than cuSPARSE.
  constexpr int64_t most_in_a_row = 64;
  constexpr int64_t most_on_average = 16;
  const bool is_complex = ocu_is_complex(a.values.type()) || ocu_is_complex(b.type());
  if (!is_complex && a.values.count() > 0 && b.count() > 0 &&
      a.values.count() <= most_on_average * a.lines() && longest_line(a) <= most_in_a_row) {
    ocu_primitive_call product = primitive(OCU_PRIMITIVE_rows_times, OCU_DOUBLE, a.lines());
    product.job.product = {a.lines(), b.extent(0), b.extent(1)};
    return in_precision_of(
        b,
        run_primitive(product, {a.starts, a.indices, a.values.cast(OCU_DOUBLE), b.cast(OCU_DOUBLE)},
                      {{OCU_DOUBLE, ocu_shape_matrix(a.lines(), b.extent(1))}})[0]);
  }
  a.values = a.values.cast(is_complex ? OCU_COMPLEX_DOUBLE : OCU_DOUBLE);
  const ocu_sparse view = a.view();
  return in_precision_of(
      b, device_array::from(ocu_sparse_multiply, &view, b.cast(a.values.type()).get()));
}

void install_sparse_operators() {
  octave::type_info &types = interpreter().get_type_info();
  const int id = sparse_type_id();
  types.install_unary_op(octave_value::op_transpose, id, transpose_sparse<false>);
  types.install_unary_op(octave_value::op_hermitian, id, transpose_sparse<true>);
  types.install_unary_op(octave_value::op_uminus, id, sparse_unary<OCU_OP_uminus>);
  types.install_unary_op(octave_value::op_uplus, id, sparse_unary<OCU_OP_uplus>);
  types.install_unary_op(octave_value::op_not, id, sparse_unary<OCU_OP_not>);
}

octave_value sparse_times_full(const octave_value &a, const octave_value &b) {
  if (a.issparse() == b.issparse() || !is_full_partner(a.issparse() ? b : a) ||
      a.columns() != b.rows() || a.numel() == 1 || b.numel() == 1)
    return {};
  if (a.issparse())
    return wrap(rows_times(rows_of(sparse_to_device(a)), to_device(b)));
  return wrap(
      rows_times(sparse_argument(sparse_to_device(b)).matrix().by_columns, to_device(a).transpose())
          .transpose());
}

// (rows, starts, indices, values), which sparse_from_sorted has made consistent.
INTERNAL_FUNCTION(sparse_from_parts) {
  require(args.length() == 4);
  const compressed parts = {array_argument(args, 1).column().cast(OCU_INT32),
                            array_argument(args, 2).column().cast(OCU_INT32),
                            array_argument(args, 3).column()};
  const int64_t rows = integer_argument(args(0));
  for (const int64_t length : {rows, parts.lines(), parts.values.count()})
    check(ocu_check_length(length));
  return wrap_sparse(rows, parts);
}

// With a second argument, the positions stay int32.
INTERNAL_FUNCTION(sparse_parts) {
  require(!args.empty());
  const compressed &parts = sparse_argument(args(0)).matrix().by_columns;
  const ocu_type type = args.length() > 1 ? OCU_INT32 : OCU_DOUBLE;
  return ovl(wrap(parts.starts.cast(type)), wrap(parts.indices.cast(type)), wrap(parts.values));
}

// A \ B for a triangular A with a full diagonal, or else [].
INTERNAL_FUNCTION(sparse_substitute) {
  require(args.length() == 2);
  sparse_matrix &a = sparse_argument(args(0)).matrix();
  if (a.structure.empty())
    a.structure = call("triangularity", args(0)).string_value();
  if (a.structure == "other" || !args(0).isfloat() || !is_full_partner(args(1)) ||
      args(1).isempty() || args(1).rows() != a.rows)
    return ovl(Matrix());
  const device_array b = to_device(args(1));
  const device_array &values = a.by_columns.values;
  const ocu_type type =
      args(0).iscomplex() || args(1).iscomplex() ? OCU_COMPLEX_DOUBLE : OCU_DOUBLE;
  if (a.structure == "diagonal")
    return wrap(
        in_precision_of(b, apply(OCU_OP_rdivide, type,
                                 {b.cast(ocu_is_complex(b.type()) ? type : OCU_DOUBLE), values})));
  const ocu_sparse view = rows_of(args(0)).view();
  const auto divide = [&](const device_array &part) {
    return device_array::from(ocu_sparse_solve, &view, a.structure == "upper", &a.analysis,
                              part.cast(values.type()).get());
  };
  if (type == values.type())
    return wrap(in_precision_of(b, divide(b)));
  const device_array imaginary = apply(OCU_OP_imag, ocu_real_type(b.type()), {b});
  return wrap(in_precision_of(b, apply(OCU_OP_complex, type, {divide(b), divide(imaginary)})));
}

// (A, B, SIGN) gives A + SIGN * B, or A * B for a SIGN of 0. It gives [] unless they are real, and
// their columns are short enough for a thread each.
INTERNAL_FUNCTION(sparse_merge) {
  constexpr int64_t most_steps = 4096;
  constexpr int64_t most_in_registers = 12;
  require(args.length() == 3);
  const compressed &a = sparse_argument(args(0)).matrix().by_columns;
  const compressed &b = sparse_argument(args(1)).matrix().by_columns;
  const double sign = scalar_argument(args(2));
  require(sign == 0 ? args(0).columns() == args(1).rows() : args(0).dims() == args(1).dims());
  if (args(0).iscomplex() || args(1).iscomplex() || a.values.count() == 0 || b.values.count() == 0)
    return ovl(Matrix());
  const int64_t width = sign == 0 ? longest_line(b) : 2;
  const int64_t longest = std::max(longest_line(a), longest_line(b));
  if (width > OCU_MOST_MERGED || longest * width > most_steps)
    return ovl(Matrix());
  ocu_primitive_call merge = primitive(OCU_PRIMITIVE_merge_columns, OCU_DOUBLE, b.lines());
  merge.job.merge = {b.lines(), sign, true};
  merge.tuned[0] = width <= most_in_registers ? static_cast<int>(width) : 0;
  merge.operations = static_cast<double>(a.values.count() * width * width);
  std::vector<device_array> inputs = {a.starts, a.indices, a.values.cast(OCU_DOUBLE),
                                      b.starts, b.indices, b.values.cast(OCU_DOUBLE),
                                      b.starts};
  const auto run = [&](int64_t values, int64_t rows) {
    return run_primitive(
        merge, inputs,
        {{OCU_DOUBLE, ocu_shape_matrix(values, 1)}, {OCU_INT32, ocu_shape_matrix(rows, 1)}});
  };
  const device_array starts = to_device(call("cumsum", wrap(run(b.lines() + 1, 0)[0])));
  const auto count = static_cast<int64_t>(starts.slice(0, {b.lines(), 1, 1}).read<double>());
  check(ocu_check_length(count));
  inputs.back() = starts.cast(OCU_INT32);
  merge.job.merge.only_counts = false;
  const std::vector<device_array> parts = run(count, count);
  return wrap_sparse(args(0).rows(), {inputs.back(), parts[1], parts[0]});
}

// What is kept with the matrix, or []; and optionally what is to be kept.
INTERNAL_FUNCTION(sparse_factors) {
  require(!args.empty());
  octave_value &factors = sparse_argument(args(0)).matrix().factors;
  if (args.length() > 1)
    factors = args(1);
  return factors.is_defined() ? factors : Matrix();
}

// (NAME, ARGUMENT...) runs Octave's function, as a step that belongs on the host. The matrices and
// permutations among its results go to the device.
INTERNAL_FUNCTION(host_factorization) {
  require(args.length() >= 2 && args(0).is_string());
  const std::string name = args(0).string_value();
  ocu_recording_abandon(("its call of " + name + " factors a matrix on the host").c_str());
  const host_trip trip(args.slice(1, args.length() - 1), name);
  ocu_activity activity = {OCU_ACTIVITY_HOST_FACTORIZATION, name.c_str(), args(1).byte_size(),
                           nullptr, 0};
  octave_value_list results;
  {
    ocu_activity_begin(&activity);
    const octave::unwind_action end([&] { ocu_activity_end(&activity); });
    results = call_host(name, trip.arguments(), nargout);
  }
  for (int k = 0; k < results.length(); k++)
    if (results(k).issparse() || results(k).is_perm_matrix())
      results(k) = sparse_to_device(call_host("sparse", results(k), 1)(0));
    else if (results(k).is_defined() && is_array(results(k)) && results(k).numel() > 1)
      results(k) = moved_to_device(results(k));
  return results;
}

static octave_value create_sparse(const char *name, const creation_request &request) {
  if (request.type.value_or(OCU_DOUBLE) != OCU_DOUBLE)
    error_with_id("cuda:invalid-input", "%s: the class must be double", name);
  return call_script("sparse_creation", ovl(name, Cell(request.args)), 1)(0);
}

GPU_CREATOR(speye) {
  return create_sparse("speye", request);
}
GPU_CREATOR(spalloc) {
  return create_sparse("spalloc", request);
}
GPU_CREATOR(sprand) {
  return create_sparse("sprand", request);
}
GPU_CREATOR(sprandn) {
  return create_sparse("sprandn", request);
}
GPU_CREATOR(sprandsym) {
  return create_sparse("sprandsym", request);
}

} // namespace ocu
