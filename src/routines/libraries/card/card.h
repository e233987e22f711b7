/* The backend on NVIDIA's libraries, each of which is loaded at first use. */
#ifndef OCU_ROUTINES_LIBRARIES_CARD_CARD_H
#define OCU_ROUTINES_LIBRARIES_CARD_CARD_H

#include <library_types.h>

#include "device/cuda/library.h"
#include "device/device.h"
#include "device/pool.h"
#include "device/queue.h"
#include "routines/libraries/backend.h"

/* The cuSOLVER of CUDA 12.6.2. */
#define OCU_FIRST_WITH_GEEV 11701

/* Declares the function behind one of the backend's entries. */
#define OCU_CARD_ENTRY(entry) __typeof__(*ocu_card_backend.entry) ocu_card_##entry
OCU_CARD_ENTRY(multiply);
OCU_CARD_ENTRY(solve_triangular);
OCU_CARD_ENTRY(lu);
OCU_CARD_ENTRY(lower_cholesky);
OCU_CARD_ENTRY(householder);
OCU_CARD_ENTRY(form_q);
OCU_CARD_ENTRY(hermitian_eigen);
OCU_CARD_ENTRY(general_eigen);
OCU_CARD_ENTRY(svd);
OCU_CARD_ENTRY(transform);
OCU_CARD_ENTRY(multiply_sparse);
OCU_CARD_ENTRY(solve_sparse);
OCU_CARD_ENTRY(forget_analysis);

typedef struct {
  ocu_library_number number;
  const char *file_name;
  const ocu_symbol *symbols;
  size_t symbol_count;
  size_t state_bytes;
  ocu_status (*start)(void *state); /* makes the handles for the open device; may be NULL */
  void (*stop)(void *state);
} ocu_card_library;

/* For a file that has defined its symbols, and the type of its state. */
#define OCU_CARD_LIBRARY(number, stem, version, start, stop)                                       \
  static const ocu_card_library library = {number,                                                 \
                                           stem ".so." OCU_QUOTE(version),                         \
                                           symbols,                                                \
                                           sizeof symbols / sizeof *symbols,                       \
                                           sizeof(library_state),                                  \
                                           start,                                                  \
                                           stop};                                                  \
  __attribute__((constructor)) static void name_file(void) {                                       \
    ocu_library_files[number] = library.file_name;                                                 \
  }                                                                                                \
  static inline library_state *state(void) {                                                       \
    return ocu_device.libraries[number];                                                           \
  }

/* Symbols for a routine's four types, into an array that ocu_type indexes. */
#define OCU_TYPED_SYMBOLS(slots, prefix, real, complex)                                            \
  {prefix "D" real, &(slots)[OCU_DOUBLE]}, {prefix "S" real, &(slots)[OCU_SINGLE]},                \
      {prefix "Z" complex, &(slots)[OCU_COMPLEX_DOUBLE]},                                          \
      {prefix "C" complex, &(slots)[OCU_COMPLEX_SINGLE]},
enum { OCU_FLOAT_TYPES = OCU_COMPLEX_SINGLE + 1 };

/* Loads and starts the library if need be. It is stopped before the device closes. */
ocu_status ocu_card_use(const ocu_card_library *library);
/* Makes CALL after the queued work. If that has failed, the driver's next call says so. */
#define OCU_AFTER_QUEUE(call) (ocu_queue_drain(), (call))
/* For a library's result CODE, where 0 is success. */
ocu_status ocu_card_status(int code, bool is_out_of_memory, const char *call);
/* The same on the launch thread, which may not wait for the device. */
ocu_status ocu_queued_status(int code, const char *call);

cudaDataType ocu_card_type(ocu_type type);
/* A real number, as the libraries take a scalar of TYPE. */
typedef union {
  double wide[2];
  float narrow[2];
} __attribute__((aligned(16))) ocu_card_scalar;
ocu_card_scalar ocu_card_scalar_of(ocu_type type, double value);

static inline void ocu_drop_buffer(ocu_buffer **buffer) {
  ocu_buffer_release(*buffer);
}
/* Declares pooled memory that is released when its scope ends. */
#define OCU_SCRATCH(name) __attribute__((cleanup(ocu_drop_buffer))) ocu_buffer *name = NULL

#endif
