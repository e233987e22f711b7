// The compiler's thread sanitizer calls these before each access. They serve -check, and in other
// builds keep a warp's lanes in step around volatile accesses, which old reductions count on.
#pragma once

#include "threads.h"

extern "C" {
void __assert_fail(const char *, const char *, unsigned int, const char *) noexcept
    __asm__("ocu_emu_assert_fail") __attribute__((noreturn));
#ifdef OCU_CHECKED
void *memcpy(void *, const void *, size_t) noexcept __asm__("ocu_emu_check_memmove");
void *memset(void *, int, size_t) noexcept __asm__("ocu_emu_check_memset");
void *malloc(size_t) noexcept __asm__("ocu_emu_check_malloc");
void free(void *) noexcept __asm__("ocu_emu_check_free");
#endif
// Defined if the module includes Thrust.
extern __attribute__((weak, visibility("hidden"))) const char ocu_uses_thrust;
}

namespace ocu {

#ifdef OCU_CHECKED
const bool is_checked = true;
#else
const bool is_checked = false;
#endif

OCU_INLINE bool is_within(const volatile void *address, const uint3 &variable) {
  return (size_t)address - (size_t)&variable < sizeof variable;
}

OCU_INLINE void touch(const volatile void *address, size_t bytes, int how, const void *site) {
  if (how & OCU_EMU_VOLATILE)
    ocu_emu_yield();
  if (is_checked && !is_within(address, threadIdx) && !is_within(address, blockIdx) &&
      !is_within(address, blockDim) && !is_within(address, gridDim))
    ocu_emu_check_access((const void *)address, bytes,
                         how | (&ocu_uses_thrust ? OCU_EMU_HOST_MAY : 0), site);
}

} // namespace ocu

#ifdef OCU_LOCKSTEP // a thread may be spinning on the atomic
#define OCU_ATOMIC_ACCESS (OCU_EMU_WRITE | OCU_EMU_ATOMIC | OCU_EMU_VOLATILE)
#else
#define OCU_ATOMIC_ACCESS (OCU_EMU_WRITE | OCU_EMU_ATOMIC)
#endif
#define OCU_BEFORE_ATOMIC(address)                                                                 \
  ocu::touch(address, sizeof *address, OCU_ATOMIC_ACCESS, __builtin_return_address(0))

#define OCU_HOOK extern "C" __attribute__((weak, visibility("hidden"))) OCU_UNCHECKED
#define OCU_ACCESS_HOOK(name, bytes, how)                                                          \
  OCU_HOOK void __tsan_##name(void *address) {                                                     \
    ocu::touch(address, bytes, how, __builtin_return_address(0));                                  \
  }
#define OCU_ACCESS_HOOKS(prefix, bytes, how)                                                       \
  OCU_ACCESS_HOOK(prefix##read##bytes, bytes, how)                                                 \
  OCU_ACCESS_HOOK(prefix##write##bytes, bytes, (how) | OCU_EMU_WRITE)

// The atomics of host code, such as the guard of a static variable, become these calls.
#define OCU_UPDATE_HOOK(bits, name, builtin)                                                       \
  OCU_HOOK __UINT##bits##_TYPE__ __tsan_atomic##bits##_##name(volatile void *address,              \
                                                              __UINT##bits##_TYPE__ value, int) {  \
    return __atomic_##builtin((volatile __UINT##bits##_TYPE__ *)address, value, __ATOMIC_SEQ_CST); \
  }
#define OCU_EXCHANGE_HOOK(bits, T, name)                                                           \
  OCU_HOOK bool __tsan_atomic##bits##_compare_exchange_##name(volatile void *address,              \
                                                              void *expected, T value, int, int) { \
    return __atomic_compare_exchange_n((volatile T *)address, (T *)expected, value, false,         \
                                       __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);                        \
  }
#define OCU_ATOMIC_HOOKS(bits, T)                                                                  \
  OCU_HOOK T __tsan_atomic##bits##_load(const volatile void *address, int) {                       \
    return __atomic_load_n((const volatile T *)address, __ATOMIC_SEQ_CST);                         \
  }                                                                                                \
  OCU_HOOK void __tsan_atomic##bits##_store(volatile void *address, T value, int) {                \
    __atomic_store_n((volatile T *)address, value, __ATOMIC_SEQ_CST);                              \
  }                                                                                                \
  OCU_EXCHANGE_HOOK(bits, T, strong)                                                               \
  OCU_EXCHANGE_HOOK(bits, T, weak)                                                                 \
  OCU_UPDATE_HOOK(bits, exchange, exchange_n)                                                      \
  OCU_UPDATE_HOOK(bits, fetch_add, fetch_add)                                                      \
  OCU_UPDATE_HOOK(bits, fetch_sub, fetch_sub)                                                      \
  OCU_UPDATE_HOOK(bits, fetch_and, fetch_and)                                                      \
  OCU_UPDATE_HOOK(bits, fetch_or, fetch_or)                                                        \
  OCU_UPDATE_HOOK(bits, fetch_xor, fetch_xor)
#define OCU_HOOKS(bytes)                                                                           \
  OCU_ACCESS_HOOKS(, bytes, 0)                                                                     \
  OCU_ACCESS_HOOKS(volatile_, bytes, OCU_EMU_VOLATILE)                                             \
  OCU_ACCESS_HOOKS(unaligned_, bytes, OCU_EMU_UNALIGNED)

#if defined OCU_CHECKED || defined OCU_LOCKSTEP
OCU_HOOKS(1)
OCU_HOOKS(2)
OCU_HOOKS(4)
OCU_HOOKS(8)
OCU_HOOKS(16)
OCU_ATOMIC_HOOKS(8, __UINT8_TYPE__)
OCU_ATOMIC_HOOKS(16, __UINT16_TYPE__)
OCU_ATOMIC_HOOKS(32, __UINT32_TYPE__)
OCU_ATOMIC_HOOKS(64, __UINT64_TYPE__)
OCU_HOOK void __tsan_read_range(void *address, long bytes) {
  ocu::touch(address, bytes, OCU_EMU_UNALIGNED, __builtin_return_address(0));
}
OCU_HOOK void __tsan_write_range(void *address, long bytes) {
  ocu::touch(address, bytes, OCU_EMU_UNALIGNED | OCU_EMU_WRITE, __builtin_return_address(0));
}
OCU_HOOK void __tsan_atomic_thread_fence(int) {
  __sync_synchronize();
}
OCU_HOOK void __tsan_atomic_signal_fence(int) {}
OCU_HOOK void __tsan_vptr_update(void *, void *) {}
OCU_HOOK void __tsan_vptr_read(void *) {}
OCU_HOOK void __tsan_func_entry(void *) {}
OCU_HOOK void __tsan_func_exit(void *) {}
OCU_HOOK void __tsan_init() {}
#endif

// The operators new and delete, by their symbols. On the host they act as the library's own do.
#ifdef OCU_CHECKED
extern "C" void ocu_throw_bad_alloc() __asm__("_ZSt17__throw_bad_allocv");
#define OCU_HEAP_HOOKS(new_symbol, delete_symbol)                                                  \
  OCU_HOOK void *new_symbol##m(size_t bytes) {                                                     \
    void *const start = malloc(bytes ? bytes : 1);                                                 \
    if (!start)                                                                                    \
      ocu_throw_bad_alloc();                                                                       \
    return start;                                                                                  \
  }                                                                                                \
  OCU_HOOK void delete_symbol##Pv(void *start) {                                                   \
    free(start);                                                                                   \
  }                                                                                                \
  OCU_HOOK void delete_symbol##Pvm(void *start, size_t) {                                          \
    free(start);                                                                                   \
  }
OCU_HEAP_HOOKS(_Znw, _Zdl)
OCU_HEAP_HOOKS(_Zna, _Zda)
#endif
