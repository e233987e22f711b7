// What Octave asks of a full gpuArray, beyond its size and class.
#include <octave/unwind-prot.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/selections.h"
#include "oct/functions/creation.h"
#include "oct/functions/diagonal.h"
#include "oct/indexing/indexing.h"

namespace ocu {

octave_value gpu_value::subsref(const std::string &type, const index_list &idx) {
  if (type[0] == '(')
    return do_index_op(idx.front(), false).next_subsref(type, idx);
  // gpuArray.zeros (3) arrives as a field of gpuArray ().
  if (type[0] != '.' || numel() != 0)
    error_with_id("cuda:invalid-input", "gpuArray cannot be indexed with %c", type[0]);
  const bool has_arguments = type.size() > 1 && type[1] == '(';
  return create_by_name(idx.front()(0).string_value(),
                        has_arguments ? *std::next(idx.begin()) : octave_value_list())
      .next_subsref(type, idx, has_arguments ? 2 : 1);
}

octave_value gpu_value::do_index_op(const octave_value_list &idx, bool) {
  if (m_diagonal)
    return index_diagonal(self(), idx);
  const octave_value picked = index_by_mask(array(), idx);
  return picked.is_defined() ? picked : wrap(index(m_array, idx));
}

// A temporary is marked as an argument, so that the kernel does not store it a second time.
static void assign_from_interpreter(device_array &x, const octave_value_list &idx,
                                    const octave_value &value) {
  enum { OWN_REFERENCES = 2 }; // of Octave's assignment
  ocu_array *const temporary =
      is_gpu(value) && !selection_of(value) && value.get_count() <= OWN_REFERENCES
          ? array_of(value).get()
          : nullptr;
  if (!temporary)
    return assign(x, idx, value);
  ocu_array_mark_argument(temporary, false, true);
  const octave::unwind_action unmark([=] { ocu_array_mark_argument(temporary, false, false); });
  assign(x, idx, value);
}

octave_value gpu_value::subsasgn(const std::string &type, const index_list &idx,
                                 const octave_value &rhs) {
  if (type != "(")
    error_with_id("cuda:invalid-input", "a gpuArray can be assigned to only as X(...) = V");
  if (m_diagonal && assign_on_diagonal(*m_diagonal, idx.front(), rhs)) {
    m_array = {};
    return self();
  }
  array();
  if (rhs.isnull())
    ocu::remove(m_array, idx.front());
  else
    assign_from_interpreter(m_array, idx.front(), rhs);
  reset(m_array);
  return self();
}

octave_value gpu_value::map(unary_mapper_t mapper) const {
  const char *const name = mapper == umap_angle      ? "arg"
                           : mapper == umap_signum   ? "sign"
                           : mapper == umap_xsignbit ? "signbit"
                                                     : get_umap_name(mapper);
  const octave_value own = self();
  return call(name, own, 1, own.get_count() > 2)(0); // beside OWN, and the mapper's argument
}

octave_value gpu_value::all(int dim) const {
  return call("all", dim < 0 ? ovl(self()) : ovl(self(), dim + 1));
}

octave_value gpu_value::any(int dim) const {
  return call("any", dim < 0 ? ovl(self()) : ovl(self(), dim + 1));
}

octave_value gpu_value::converted() const {
  if (numel() <= 1)
    return host();
  const host_trip trip(ovl(self()), running_function());
  trip.warn();
  return trip.arguments()(0);
}

} // namespace ocu
