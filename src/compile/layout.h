/* How a plan's box is spread over threads. */
#ifndef OCU_COMPILE_LAYOUT_H
#define OCU_COMPILE_LAYOUT_H

#include "../kernels/fused/geometry.h"
#include "run/fused.h"

typedef enum { OCU_STRIDE_ZERO, OCU_STRIDE_ONE, OCU_STRIDE_WORD } ocu_stride_class;

/* With the steps, all that a kernel's source depends on: never a scalar or a size. */
typedef struct {
  uint8_t skeleton;
  uint8_t reducer;
  uint8_t rank;
  uint8_t kept; /* how many leading axes number the lines */
  uint8_t pack;
  uint8_t groups;
  uint8_t transposes;
  uint8_t is_striped; /* a scan's neighbouring lanes take neighbouring groups */
  uint8_t is_wide;    /* indices need 64 bits */
  uint8_t affine_count;
  uint8_t strides[OCU_MAX_AFFINES * OCU_MAX_RANK]; /* the class of each, affine by affine */
} ocu_variant;

typedef struct {
  ocu_variant variant;
  ocu_geometry geometry;
  int64_t blocks; /* for each split of the lines */
} ocu_layout;

enum { OCU_MAX_SPLIT_TEAMS = 4096 };

/* Merges and reorders the plan's axes, and adds its strides to its words. */
void ocu_lay_out(ocu_plan *plan, const ocu_lines *lines, ocu_layout *layout);
/* Splits long lines between blocks, of which the device runs RESIDENT at once. */
void ocu_split_lines(const ocu_lines *lines, int64_t resident, ocu_layout *layout);
ocu_divisor ocu_divisor_of(int64_t extent, bool is_wide);

#endif
