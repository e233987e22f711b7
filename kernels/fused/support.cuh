// What generated code calls. It follows the definitions of idx, RANK and PACK.
#pragma once

namespace ocu {

template <int> struct Stage {};
template <int STAGE> struct Reducers;

struct Index {
  idx at[RANK];
};

// From Hopper on, a kernel's blocks can be set up while the one before it runs. This comes before
// any access to memory, and lets the next kernel be set up in its turn.
OCU_FN void await_earlier_kernels() {
#if !defined(__DEVICE_EMULATION__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

OCU_FN idx quotient(idx n, const ocu_divisor &d) {
  if constexpr (sizeof(idx) == 4)
    return idx((__umulhi(u32(n), u32(d.multiplier)) + u32(n)) >> u32(d.shift));
  else
    return idx((__umul64hi(u64(n), d.multiplier) + u64(n)) >> u32(d.shift));
}

// Takes the lowest digit, in base D, off N.
OCU_FN idx take_digit(idx &n, const ocu_divisor &d) {
  const idx rest = quotient(n, d);
  const idx digit = n - rest * idx(d.extent);
  n = rest;
  return digit;
}

// Spreads the number N over the axes from FIRST up to END.
template <int FIRST, int END> OCU_FN void spread(idx n, const ocu_divisor *axes, Index &i) {
  if constexpr (FIRST < END) {
#pragma unroll
    for (int axis = FIRST; axis < END - 1; axis++)
      i.at[axis] = take_digit(n, axes[axis]);
    i.at[END - 1] = n;
  }
}

template <class T> struct alignas(PACK * sizeof(T)) Pack { T lane[PACK]; };

template <class T, class Record>
OCU_FN void read_pack(const T *from, Record *to, T Record::*field) {
  const Pack<T> pack = *reinterpret_cast<const Pack<T> *>(from);
#pragma unroll
  for (int k = 0; k < PACK; k++)
    to[k].*field = pack.lane[k];
}

template <class T, class Record> OCU_FN void repeat(T value, Record *to, T Record::*field) {
#pragma unroll
  for (int k = 0; k < PACK; k++)
    to[k].*field = value;
}

template <class T, class Record>
OCU_FN void write_pack(T *to, const Record *from, T Record::*field) {
  Pack<T> pack;
#pragma unroll
  for (int k = 0; k < PACK; k++)
    pack.lane[k] = from[k].*field;
  *reinterpret_cast<Pack<T> *>(to) = pack;
}

} // namespace ocu
