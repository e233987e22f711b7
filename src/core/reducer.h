/* What reductions and scans can accumulate. kernels/fused/reducers.cuh defines each. */
#ifndef OCU_CORE_REDUCER_H
#define OCU_CORE_REDUCER_H

/* Each with the elements that the interpreter takes in a reduction and in a scan, written as the
   signatures of operations.def. */
#define OCU_REDUCERS(X)                                                                            \
  X(Sum, "F Z I", "F Z I")                                                                         \
  X(Mean, "F Z", "")                                                                               \
  X(Product, "F Z I", "F Z I")                                                                     \
  X(Any, "A", "")                                                                                  \
  X(All, "A", "")                                                                                  \
  X(Count, "A", "A")                                                                               \
  X(Smallest, "A", "A")                                                                            \
  X(Largest, "A", "A")                                                                             \
  X(Norm, "F Z", "")                                                                               \
  X(Peak, "F Z", "")                                                                               \
  X(Variance, "F", "")                                                                             \
  X(Imaginary, "Z", "")

#define OCU_REDUCER_NAME(name, ...) OCU_REDUCE_##name,
typedef enum { OCU_REDUCERS(OCU_REDUCER_NAME) OCU_REDUCER_COUNT } ocu_reducer;
#undef OCU_REDUCER_NAME

static inline const char *ocu_reducer_name(ocu_reducer reducer) {
#define OCU_REDUCER_NAME(name, ...) #name,
  static const char *const names[] = {OCU_REDUCERS(OCU_REDUCER_NAME)};
#undef OCU_REDUCER_NAME
  return names[reducer];
}

#endif
