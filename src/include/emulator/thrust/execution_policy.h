// On a card, this header also declares thrust::cuda::par.
#pragma once
#pragma GCC system_header

#include_next <thrust/execution_policy.h>

#include <thrust/system/cuda/execution_policy.h>
