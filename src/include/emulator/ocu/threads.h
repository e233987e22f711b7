// The built-in variables, the loop over a block's threads, and barriers.
#pragma once

#include "abi.h"

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline
#define __grid_constant__
#define OCU_INLINE inline __attribute__((always_inline, artificial))
#define OCU_UNCHECKED __attribute__((no_sanitize("thread")))

#include "vectors.h"

// Each module has its own, so that the compiler sees through them and gdb finds them by name.
#define OCU_BUILT_IN                                                                               \
  __attribute__((weak, visibility("hidden"), tls_model("local-dynamic"))) __thread
// NOLINTBEGIN(misc-definitions-in-headers)
OCU_BUILT_IN uint3 threadIdx, blockIdx, blockDim, gridDim;
// NOLINTEND(misc-definitions-in-headers)
#undef OCU_BUILT_IN
static const int warpSize = OCU_EMU_WARP_SIZE;

namespace ocu {

// Before glibc 2.40, a host thread's first use of a module's thread-local data may overwrite vector
// registers. In a call of its own, that does no harm.
inline __attribute__((noinline)) OCU_UNCHECKED void attach(ocu_emu_block *block) {
  block->thread_index = &threadIdx;
  __asm__ __volatile__("" : : : "memory");
}

template <class Body>
OCU_UNCHECKED void run_threads(const void *closure, ocu_emu_block *block, uint3 first) {
  attach(block);
  const Body launched = *static_cast<const Body *>(closure);
  const uint3 size = block->size;
  gridDim = block->grid_size;
  blockDim = size;
  blockIdx = block->index;
  for (unsigned z = first.z; z < size.z; z++) {
    threadIdx.z = z;
    for (unsigned y = first.y; y < size.y; y++) {
      threadIdx.y = y;
      for (unsigned x = first.x; x < size.x; x++) {
        threadIdx.x = x;
        Body body = launched; // a thread may change its parameters
        body();
        if (block->has_fibers)
          return;
      }
    }
  }
}

template <class Body> void serve(ocu_emu_kernel &kernel, const Body &body) {
  ocu_emu_serve_request(&kernel, run_threads<Body>, &body, sizeof body);
}

template <int... I> struct indices {};
template <int N, int... I> struct count_to : count_to<N - 1, N - 1, I...> {};
template <int... I> struct count_to<0, I...> : indices<I...> {};

template <class T> struct referent { typedef T type; };
template <class T> struct referent<T &> { typedef T type; };

template <class... A, int... I>
OCU_INLINE void call(void (*kernel)(A...), void **arguments, const indices<I...> *) {
  (void)arguments;
  kernel(*static_cast<typename referent<A>::type *>(arguments[I])...);
}

// Calls KERNEL with the values that ARGUMENTS points to.
template <class... A> OCU_INLINE void call(void (*kernel)(A...), void **arguments) {
  call(kernel, arguments, static_cast<const count_to<sizeof...(A)> *>(nullptr));
}

template <class To, class From> OCU_INLINE To bit_cast(From from) {
  To to = To();
  __builtin_memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
  return to;
}

// A parameter of this type takes no part in deduction.
template <class T> struct same { typedef T type; };

} // namespace ocu

OCU_INLINE void __syncthreads() {
  ocu_emu_barrier(0);
}
OCU_INLINE int __syncthreads_count(int predicate) {
  return ocu_emu_barrier(predicate);
}
OCU_INLINE int __syncthreads_or(int predicate) {
  return ocu_emu_barrier(predicate) != 0;
}
OCU_INLINE int __syncthreads_and(int predicate) {
  return ocu_emu_barrier(!predicate) == 0;
}
OCU_INLINE OCU_UNCHECKED void __threadfence() {
  __sync_synchronize();
}
#define __threadfence_block __threadfence
#define __threadfence_system __threadfence
#define __trap ocu_emu_trap
#define __nanosleep(nanoseconds) ((void)(nanoseconds), ocu_emu_yield())
