// What the rewriter turns kernels, launches and CUDA's variables into.
#pragma once

namespace ocu {

// A kernel that is called while one of these lives is launched, or with IS_QUERY only named.
class launch {
public:
  launch(dim3 grid, dim3 block, size_t shared_bytes = 0, cudaStream_t = nullptr,
         bool is_query = false)
      : request{grid, block, shared_bytes, is_query, 0, nullptr, 0, nullptr} {
    ocu_emu_push_request(&request);
  }
  launch(const launch &) = delete;
  ~launch() {
    ocu_emu_pop_request(&request);
    ocu_emu_note_error(request.error);
  }
  ocu_emu_request request;
};

constexpr unsigned bound(unsigned max_threads = 0, unsigned = 0, unsigned = 0) {
  return max_threads;
}

template <class Tag> struct kernel {
  static ocu_emu_kernel traits;
  template <class Body>
  static void serve(const char *name, unsigned max_threads, const Body &body) {
    traits.name = name;
    traits.max_threads = max_threads;
    ocu::serve(traits, body);
  }
};
template <class Tag> ocu_emu_kernel kernel<Tag>::traits = {nullptr, 0, 0, 0, is_checked};

// Adds a variable to its kernel's static shared memory when the module is loaded.
template <class Tag, int Place, size_t Bytes> struct shared_use {
  static_assert(Bytes <= OCU_EMU_STATIC_SHARED_LIMIT,
                "the kernel uses too much shared data: the limit is 48 KiB");
  static const bool is_counted;
};
template <class Tag, int Place, size_t Bytes>
const bool shared_use<Tag, Place, Bytes>::is_counted = kernel<Tag>::traits.static_shared_bytes +=
    Bytes;

template <class... A> ocu_emu_kernel *traits_of(void (*function)(A...)) {
  const launch query(1, 1, 0, nullptr, true);
  function(*static_cast<A *>(const_cast<void *>(ocu_emu_zeros()))...);
  return query.request.kernel;
}

// Makes a variable known to the library while its module is loaded.
class region {
public:
  template <class T>
  OCU_UNCHECKED region(T &variable, ocu_emu_space space, const char *name)
      : start((const void *)__builtin_addressof(variable)) {
    ocu_emu_add_variable(start, sizeof variable, space, name);
  }
  region(const region &) = delete;
  ~region() { ocu_emu_remove_variable(start); }

private:
  const void *start;
};

template <class T> struct alignas(64) guarded {
  OCU_UNCHECKED guarded() {}
  char before[OCU_EMU_SHARED_MARGIN];
  union { // shared memory is never constructed
    T value;
  };
  char after[OCU_EMU_SHARED_MARGIN];
};

template <class T> using pointer = typename std::decay<T>::type;

inline void *dynamic_shared() {
  return is_checked ? ocu_emu_check_dynamic_shared() : ocu_emu_dynamic_shared();
}

// Checked code may not even store to a static variable of the host, so this does it.
template <class T> struct shared_pointer {
  OCU_UNCHECKED shared_pointer() : value(static_cast<pointer<T>>(dynamic_shared())) {}
  pointer<T> value;
};

} // namespace ocu

template <class... A>
cudaError_t cudaLaunchKernel(void (*kernel)(A...), dim3 grid, dim3 block, void **arguments,
                             size_t shared_bytes = 0, cudaStream_t stream = nullptr) {
  const ocu::launch launch(grid, block, shared_bytes, stream);
  ocu::call(kernel, arguments);
  return static_cast<cudaError_t>(launch.request.error);
}

template <class... A>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, void (*kernel)(A...)) {
  return ocu_emu_get_attributes(attributes, ocu::traits_of(kernel));
}

template <class... A>
cudaError_t cudaFuncSetAttribute(void (*kernel)(A...), cudaFuncAttribute attribute, int value) {
  return ocu_emu_set_attribute(ocu::traits_of(kernel), attribute, value);
}

template <class F> cudaError_t cudaFuncSetCacheConfig(F *, cudaFuncCache) {
  return cudaSuccess;
}

// A multiprocessor is a core here, and runs one block at a time.
template <class F>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, F *, int, size_t) {
  *blocks = 1;
  return cudaSuccess;
}

template <class... A>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int *grid, int *block, void (*kernel)(A...),
                                               size_t = 0, int limit = 0) {
  cudaFuncAttributes attributes = {};
  const cudaError_t error = cudaFuncGetAttributes(&attributes, kernel);
  *block =
      limit > 0 && limit < attributes.maxThreadsPerBlock ? limit : attributes.maxThreadsPerBlock;
  return error ? error : cudaDeviceGetAttribute(grid, cudaDevAttrMultiProcessorCount, 0);
}
