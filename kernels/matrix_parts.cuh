// What the kernels for matrices share.
#pragma once
#include "matrix.h"
#include "scalar/complex.cuh"

namespace ocu {

// Fixed numbers that pass for random ones from -1 to 1.
OCU_FN f64 noise(u64 k) {
  k = (k + 1) * 0x9e3779b97f4a7c15;
  k = (k ^ k >> 29) * 0xbf58476d1ce4e5b9;
  k = (k ^ k >> 32) * 0x94d049bb133111eb;
  return f64(i64(k)) * 0x1p-63;
}

// Without their signs, doubles are ordered as their bits are, and NaN comes last.
OCU_FN void raise_to(unsigned long long *largest, f64 value) {
  atomicMax(largest, static_cast<unsigned long long>(__double_as_longlong(value)) << 1 >> 1);
}

} // namespace ocu
