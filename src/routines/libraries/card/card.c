#include "routines/libraries/card/card.h"

#include <cusolver_common.h>

#include "device/device.h"

const ocu_backend ocu_card_backend = {
    .multiply = ocu_card_multiply,
    .solve_triangular = ocu_card_solve_triangular,
    .lu = ocu_card_lu,
    .lower_cholesky = ocu_card_lower_cholesky,
    .householder = ocu_card_householder,
    .form_q = ocu_card_form_q,
    .hermitian_eigen = ocu_card_hermitian_eigen,
#if CUSOLVER_VERSION >= OCU_FIRST_WITH_GEEV
    .general_eigen = ocu_card_general_eigen,
#endif
    .svd = ocu_card_svd,
    .transform = ocu_card_transform,
    .multiply_sparse = ocu_card_multiply_sparse,
    .solve_sparse = ocu_card_solve_sparse,
    .forget_analysis = ocu_card_forget_analysis,
};

static ocu_card_library *started;

static void stop_libraries(void) {
  ocu_queue_drain();
  for (; started; started = started->next) {
    started->stop();
    started->is_started = false;
  }
}

ocu_status ocu_card_use(ocu_card_library *library) {
  if (library->is_started)
    return OCU_OK;
  if (!library->is_loaded)
    OCU_TRY(ocu_library_open(library->file_name, library->symbols, library->symbol_count));
  library->is_loaded = true;
  if (library->start && library->start() != OCU_OK) {
    ocu_pool_trim(); /* handles take memory of their own */
    OCU_TRY(library->start());
  }
  library->is_started = true;
  library->next = started;
  started = library;
  ocu_hook.before_close = stop_libraries;
  return OCU_OK;
}

ocu_status ocu_queued_status(int code, const char *call) {
  return code == 0 ? OCU_OK : ocu_fail(OCU_DRIVER_FAILED, "%s failed with status %d", call, code);
}

ocu_status ocu_card_status(int code, bool is_out_of_memory, const char *call) {
  if (code == 0)
    return OCU_OK;
  OCU_TRY(ocu_device_wait()); /* an earlier kernel's fault is the better explanation */
  if (is_out_of_memory)
    return ocu_fail(OCU_OUT_OF_MEMORY, "out of device memory in %s; clear arrays or use single",
                    call);
  return ocu_queued_status(code, call);
}

cudaDataType ocu_card_type(ocu_type type) {
  static const cudaDataType types[OCU_FLOAT_TYPES] = {[OCU_DOUBLE] = CUDA_R_64F,
                                                      [OCU_SINGLE] = CUDA_R_32F,
                                                      [OCU_COMPLEX_DOUBLE] = CUDA_C_64F,
                                                      [OCU_COMPLEX_SINGLE] = CUDA_C_32F};
  return types[type];
}

ocu_card_scalar ocu_card_scalar_of(ocu_type type, double value) {
  return ocu_real_type(type) == OCU_SINGLE ? (ocu_card_scalar){.narrow = {(float)value}}
                                           : (ocu_card_scalar){.wide = {value}};
}
