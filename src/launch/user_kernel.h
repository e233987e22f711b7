/* A user's kernel with its parameters, launch size and constants. */
#ifndef OCU_LAUNCH_USER_KERNEL_H
#define OCU_LAUNCH_USER_KERNEL_H

#include "device/kernel.h"
#include "graph/array.h"
#include "include/ocu/signature_code.h"
#include "launch/output.h"

OCU_BEGIN_C

typedef struct {
  ocu_type type; /* float2 and double2 are complex */
  int lanes;     /* elements of that type in one C value, as in float4 */
  bool is_pointer, is_written;
  bool is_untyped; /* void * takes any array */
} ocu_parameter;

typedef enum { OCU_BLOCK, OCU_GRID } ocu_extent_kind;

typedef struct {
  const ocu_kernel *kernel;
  uint64_t generation;
  ocu_function_limits limits;
  int count;
  ocu_parameter parameters[OCU_MAX_PARAMETERS];
  bool reads_index[2]; /* its place in the block, and in the grid */
  bool is_matlab;      /* once one launch size is set, the other is 1 */
  uint32_t extent[2][3];
  bool is_set[2];
  size_t shared_bytes;
  ocu_output_writer print; /* null unless the kernel may print */
  struct ocu_constant *constants;
} ocu_user_kernel;

/* One of the two is used, as the parameter says. */
typedef struct {
  ocu_array *array;
  double value[4];
  bool is_in_place; /* the caller has made sure that the array may be overwritten */
} ocu_argument;

/* What OCU_SIGNATURE recorded in KERNEL's source. */
ocu_status ocu_read_signature(const ocu_kernel *kernel, ocu_signature_codes *codes);
/* The bytes that a parameter takes in a launch. */
size_t ocu_code_bytes(unsigned code);

ocu_status ocu_user_kernel_start(ocu_user_kernel *k, const ocu_kernel *kernel,
                                 const ocu_signature_codes *codes);
void ocu_user_kernel_end(ocu_user_kernel *k);
bool ocu_user_kernel_exists(const ocu_user_kernel *k);

/* These refuse what the device would, and name the limit. COUNT is from 1 to 3. */
ocu_status ocu_user_kernel_set_extent(ocu_user_kernel *k, ocu_extent_kind kind,
                                      const double *values, int count);
ocu_status ocu_user_kernel_set_shared(ocu_user_kernel *k, double bytes);
ocu_status ocu_user_kernel_set_constant(ocu_user_kernel *k, const char *name, ocu_array *value);

/* Each written array that anything else can see is first replaced by a copy. */
ocu_status ocu_user_kernel_run(ocu_user_kernel *k, ocu_argument *arguments);

OCU_END_C
#endif
