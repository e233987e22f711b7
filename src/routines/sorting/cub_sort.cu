#include <cub/device/device_radix_sort.cuh>

#include "routines/sorting/radix.h"

template <class Key, class Float>
static cudaError_t sort(ocu_radix_job &job, void *workspace, size_t &bytes) {
  if (job.floats)
    return cub::DeviceRadixSort::SortKeys(workspace, bytes, static_cast<const Float *>(job.floats),
                                          static_cast<Float *>(job.keys[0]), job.count);
  cub::DoubleBuffer<Key> keys(static_cast<Key *>(job.keys[0]), static_cast<Key *>(job.keys[1]));
  cub::DoubleBuffer<uint32_t> places(job.places[0], job.places[1]);
  const cudaError_t result =
      job.places[0] ? cub::DeviceRadixSort::SortPairs(workspace, bytes, keys, places, job.count,
                                                      job.first_bit, job.end_bit)
                    : cub::DeviceRadixSort::SortKeys(workspace, bytes, keys, job.count,
                                                     job.first_bit, job.end_bit);
  job.keys[0] = keys.Current();
  job.keys[1] = keys.Alternate();
  job.places[0] = places.Current();
  job.places[1] = places.Alternate();
  return result;
}

__attribute__((visibility("default"))) const char *ocu_cub_sort(ocu_radix_job *job, void *workspace,
                                                                size_t *bytes) {
  cudaGetLastError(); // CUB would take an earlier failure for its own
  const cudaError_t result = job->key_bytes == sizeof(uint64_t)
                                 ? sort<uint64_t, double>(*job, workspace, *bytes)
                                 : sort<uint32_t, float>(*job, workspace, *bytes);
  return result == cudaSuccess ? nullptr : cudaGetErrorString(result);
}
