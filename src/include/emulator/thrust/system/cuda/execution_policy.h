// Stands in for Thrust's header: the policies for a card run on the host back end.
#pragma once
#pragma GCC system_header

#include <cuda_runtime.h>
#include <thrust/system/cpp/execution_policy.h>

THRUST_NAMESPACE_BEGIN
namespace cuda {

struct par_t : cpp::execution_policy<par_t> {
  par_t on(cudaStream_t) const { return *this; }
  template <class Allocator> par_t operator()(Allocator &&) const { return *this; }
};
inline constexpr par_t par{}, par_nosync{};

} // namespace cuda
THRUST_NAMESPACE_END
