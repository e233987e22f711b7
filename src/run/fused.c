#include "run/fused.h"

#include <stdlib.h>
#include <string.h>

#include "compile/generate.h"
#include "device/device.h"
#include "device/kernel.h"
#include "core/table.h"
#include "device/transfer.h"

enum { USUAL_RESIDENT_BLOCKS = 8 };

/* The kernel's argument: its Params, in which RANK divisors come before the words. */
typedef struct {
  int *flags;
  ocu_geometry geometry;
  uint64_t rest[OCU_MAX_RANK * sizeof(ocu_divisor) / sizeof(uint64_t) + OCU_MAX_WORDS];
} parameters;
_Static_assert(sizeof(parameters) <= 4096, "every card takes 4 KiB of arguments");

typedef struct {
  const ocu_kernel *kernel;
  int64_t resident_blocks; /* on the whole device */
  bool has_run;
} known_kernel;

static ocu_table kernels;
/* Counts of the blocks of each team that have finished. The last one sets its count back to 0. */
static unsigned *arrivals;
static uint64_t generation;

static ocu_status make_kernel(const ocu_plan *plan, const ocu_variant *variant,
                              known_kernel *made) {
  ocu_text name = {0};
  ocu_text text = {0};
  ocu_generate(plan, variant, &name, &text);
  const ocu_source source = {
      .text = text.data, .file_name = "fused.cu", .entry = name.data, .is_generated = true};
  const ocu_status status = name.failed || text.failed ? ocu_fail_host_memory()
                                                       : ocu_kernel_compile(&source, &made->kernel);
  ocu_text_free(&name);
  ocu_text_free(&text);
  if (status != OCU_OK || !made->kernel)
    return status;
  int blocks = USUAL_RESIDENT_BLOCKS;
  const ocu_driver *driver = made->kernel->driver;
  if (driver->resident_blocks)
    OCU_TRY(ocu_device_check(
        driver->resident_blocks(made->kernel->function, OCU_BLOCK_THREADS, &blocks)));
  made->resident_blocks = (int64_t)blocks * ocu_device_current()->multiprocessors;
  return OCU_OK;
}

static ocu_status find_kernel(const ocu_plan *plan, const ocu_variant *variant,
                              known_kernel **found) {
  char key[sizeof *variant + sizeof plan->steps];
  const size_t head = offsetof(ocu_variant, strides) + (size_t)variant->affine_count * variant->rank;
  const size_t size = head + (size_t)plan->step_count * sizeof *plan->steps;
  memcpy(key, variant, head);
  memcpy(key + head, plan->steps, size - head);
  *found = ocu_table_find(&kernels, key, size);
  if (*found)
    return OCU_OK;
  known_kernel made = {0};
  OCU_TRY(make_kernel(plan, variant, &made));
  known_kernel *const known = malloc(sizeof *known);
  if (!known)
    return ocu_fail_host_memory();
  *known = made;
  const ocu_status status = ocu_table_insert(&kernels, key, size, known);
  if (status == OCU_OK)
    *found = known;
  else
    free(known);
  return status;
}

/* What must move, if each array is read from memory at most once. */
static uint64_t bytes_moved(const ocu_plan *plan, const ocu_lines *lines) {
  uint64_t total = lines ? lines->result_bytes : 0;
  for (int i = 0; i < plan->step_count; i++) {
    const ocu_step *step = &plan->steps[i];
    bool is_counted =
        plan->sources[i] || step->kind == OCU_STEP_STORE || step->kind == OCU_STEP_SCATTER;
    for (int j = 0; is_counted && plan->sources[i] && j < i; j++)
      is_counted = plan->sources[j] != plan->sources[i];
    if (!is_counted)
      continue;
    uint64_t bytes = ocu_type_bytes((ocu_type)step->type);
    for (int axis = 0; axis < plan->rank; axis++)
      if (step->affine == OCU_NONE || plan->affines[step->affine][axis] != 0)
        bytes *= (uint64_t)plan->extent[axis];
    total += bytes;
  }
  return total;
}

/* From the driver, since it lasts as long as the context and is no array's memory. */
static ocu_status prepare_arrivals(void) {
  if (arrivals)
    return OCU_OK;
  const size_t bytes = OCU_MAX_SPLIT_TEAMS * sizeof *arrivals;
  const ocu_driver *driver = NULL;
  void *memory = NULL;
  OCU_TRY(ocu_device_open(&driver));
  OCU_TRY(ocu_device_check(driver->allocate(bytes, &memory)));
  const ocu_status status = ocu_fill(memory, 0, bytes);
  if (status == OCU_OK)
    arrivals = memory;
  else if (status != OCU_CONTEXT_LOST)
    driver->release(memory);
  return status;
}

static ocu_status launch_split(const ocu_kernel *kernel, const ocu_launch *launch,
                               const ocu_lines *lines, parameters *p) {
  ocu_geometry *g = &p->geometry;
  ocu_buffer *partials = NULL;
  void *arguments[] = {p};
  OCU_TRY(prepare_arrivals());
  OCU_TRY(ocu_buffer_new((size_t)(g->count * g->splits) * OCU_STATE_BYTES, &partials));
  g->partials = partials->data;
  g->arrivals = arrivals;
  g->is_totals_pass = lines->skeleton != OCU_SKELETON_REDUCE;
  ocu_status status = ocu_kernel_launch(kernel, launch, arguments);
  if (status == OCU_OK && g->is_totals_pass) {
    g->is_totals_pass = false;
    status = ocu_kernel_launch(kernel, launch, arguments);
  }
  ocu_buffer_release(partials);
  return status;
}

ocu_status ocu_launch_plan(ocu_plan *plan, const ocu_lines *lines, int *flags) {
  if (generation != ocu_device_generation()) {
    ocu_table_clear(&kernels, free);
    arrivals = NULL;
    generation = ocu_device_generation();
  }
  ocu_layout layout;
  ocu_lay_out(plan, lines, &layout);
  if (layout.blocks > ocu_device_current()->max_grid_x)
    return ocu_fail(OCU_PAST_LIMIT, "the operation needs more blocks than one launch can have");
  known_kernel *found = NULL;
  const ocu_status finding = find_kernel(plan, &layout.variant, &found);
  if (!found)
    return finding;
  if (lines)
    ocu_split_lines(lines, found->resident_blocks, &layout);

  parameters p;
  p.flags = flags;
  p.geometry = layout.geometry;
  char *next = (char *)p.rest;
  for (int axis = 0; axis < plan->rank; axis++, next += sizeof(ocu_divisor)) {
    const ocu_divisor divisor = ocu_divisor_of(plan->extent[axis], layout.variant.is_wide);
    memcpy(next, &divisor, sizeof divisor);
  }
  next = mempcpy(next, plan->words, (size_t)plan->word_count * sizeof *plan->words);

  const ocu_launch launch = {
      .grid = {(uint32_t)layout.blocks, lines ? (uint32_t)p.geometry.splits : 1, 1},
      .block = {OCU_BLOCK_THREADS, 1, 1},
      .bytes_moved = bytes_moved(plan, lines),
      .repeated_argument_bytes = found->has_run ? (size_t)(next - (char *)&p) : 0};
  OCU_TRY(lines && p.geometry.splits > 1
              ? launch_split(found->kernel, &launch, lines, &p)
              : ocu_kernel_launch(found->kernel, &launch, (void *[]){&p}));
  found->has_run = true;
  return OCU_OK;
}
