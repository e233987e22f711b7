/* What reductions and scans can accumulate. kernels/fused/reducers.cuh defines each. */
#ifndef OCU_CORE_REDUCER_H
#define OCU_CORE_REDUCER_H

// clang-format off
#define OCU_REDUCERS(X)                                                                            \
  X(Sum) X(Mean) X(Product) X(Any) X(All) X(Count) X(Smallest) X(Largest) X(Norm) X(Peak) \
  X(Variance) X(Imaginary)
// clang-format on

#define OCU_REDUCER_NAME(name) OCU_REDUCE_##name,
typedef enum { OCU_REDUCERS(OCU_REDUCER_NAME) } ocu_reducer;
#undef OCU_REDUCER_NAME

#endif
