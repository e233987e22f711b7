// Ends what hide_cuda.h began.
#if __has_include(<nv/target>)
#include <nv/target>
#endif
#pragma pop_macro("__CUDACC__")
#pragma pop_macro("__CUDA_ARCH__")
