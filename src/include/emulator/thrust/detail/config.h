// Every Thrust header includes this one first. Thrust must see a plain C++ compiler here, so that
// it runs on its host back end.
#pragma once
#pragma GCC system_header

#undef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP

#include "ocu/hide_cuda.h"

#include_next <thrust/detail/config.h>

#include "ocu/show_cuda.h"

extern "C" __attribute__((weak, visibility("hidden"))) const char ocu_uses_thrust = 1;
