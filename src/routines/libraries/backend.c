#include "config.h"

#include "routines/libraries/backend.h"

#include "device/device.h"

ocu_backend ocu_emulated_backend;

ocu_status ocu_find_backend(const ocu_backend **backend) {
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  *backend = &ocu_emulated_backend;
#ifdef OCU_HAVE_CUDA
  if (!driver->is_emulated)
    *backend = &ocu_card_backend;
#endif
  return OCU_OK;
}
