#include "run/fused.h"

#include "compile/bytecode.h"
#include "compile/generate.h"
#include "compile/interpreter.h"
#include "compile/layout.h"
#include "device/activity.h"
#include "device/device.h"
#include "device/transfer.h"
#include "run/domain.h"
#include "run/mirror.h"
#include "run/settings.h"

static void write_interpreter(const void *context, ocu_text *name, ocu_text *source) {
  (void)context;
  ocu_write_interpreter(name, source);
}

static void write_program(const void *program, ocu_text *name, ocu_text *source) {
  ocu_generate(program, NULL, name, source);
}

const ocu_source_writer ocu_interpreter_writer = {write_interpreter, NULL, true};

/* It stays NULL while it is still to be compiled, unless it IS_REQUIRED. */
static ocu_status find_interpreter(bool is_required, const ocu_kernel **kernel) {
  static const char key[] = "interpreter";
  ocu_generated_kernel *record = NULL;
  OCU_TRY(ocu_route_find(key, sizeof key, &record));
  OCU_TRY((is_required ? ocu_route_require : ocu_route_seek)(record, &ocu_interpreter_writer));
  *kernel = record->kernel;
  return OCU_OK;
}

/* Counts of the blocks of each team that have finished. The last one sets its count back to 0. They
   come from the driver, since they last as long as the context and are no array's memory. */
static ocu_status prepare_arrivals(void) {
  if (ocu_device.fused.arrivals)
    return OCU_OK;
  const size_t bytes = OCU_MAX_SPLIT_TEAMS * sizeof *ocu_device.fused.arrivals;
  const ocu_driver *driver = NULL;
  void *memory = NULL;
  OCU_TRY(ocu_device_open(&driver));
  OCU_TRY(ocu_device_check(driver->allocate(bytes, &memory)));
  const ocu_status status = ocu_device_check(driver->fill(memory, 0, bytes));
  if (status == OCU_OK)
    ocu_device.fused.arrivals = memory;
  else if (status != OCU_CONTEXT_LOST)
    driver->release(memory);
  return status;
}

/* What a first statement would otherwise wait for. A failure here comes again at first use. */
static void prepare_for_work(void) {
  ocu_route route = OCU_ROUTE_AUTO;
  const ocu_kernel *interpreter = NULL;
  int *no_flags = NULL;
  if (ocu_current_route(&route) != OCU_OK || route == OCU_ROUTE_COMPILED ||
      find_interpreter(false, &interpreter) != OCU_OK)
    return;
  ocu_compile_server_start(!interpreter || !interpreter->is_prebuilt);
  if (ocu_mirror_prepare() != OCU_OK || ocu_domain_reserve(0, &no_flags) != OCU_OK ||
      prepare_arrivals() != OCU_OK || !interpreter)
    return;
  /* The driver finishes loading a kernel at its first launch. */
  static ocu_bytecode nothing;
  const ocu_launch launch = {.grid = {1, 1, 1}, .block = {OCU_BLOCK_THREADS, 1, 1}};
  ocu_device_check(
      interpreter->driver->launch(interpreter->function, &launch, (void *[]){&nothing}));
}

OCU_OBSERVE_CONTEXT(.after_open = prepare_for_work)

static ocu_status choose_kernel(const ocu_fused *fused, ocu_fused_launch *launch) {
  ocu_route route = OCU_ROUTE_AUTO;
  OCU_TRY(ocu_current_route(&route));
  if (fused->specialized && fused->specialized->kernel && route != OCU_ROUTE_INTERPRETED) {
    launch->record = fused->specialized;
    return OCU_OK;
  }
  const ocu_program *const program = fused->program;
  const ocu_source_writer writer = {write_program, program, false};
  bool is_compiled = false;
  OCU_TRY(ocu_route_find(program, ocu_program_bytes(&program->variant, program->step_count),
                         &launch->record));
  ocu_generated_kernel *const record = launch->record;
  const double operations =
      ocu_fused_elements(fused) * program->step_count * program->variant.stages;
  OCU_TRY(ocu_route_choose(record, &writer, operations, &is_compiled));
  if (is_compiled)
    return OCU_OK;
  if (!record->general)
    OCU_TRY(ocu_assemble(program, (ocu_assembly **)&record->general));
  if (record->general)
    OCU_TRY(find_interpreter(route == OCU_ROUTE_INTERPRETED, &launch->interpreter));
  return launch->interpreter ? OCU_OK : ocu_route_require(record, &writer);
}

size_t ocu_fused_partial_bytes(const ocu_fused *fused) {
  const ocu_geometry *const g = &fused->parameters->geometry;
  const ocu_step *const steps = fused->program->steps;
  int reducers = 0;
  for (int i = 0; g->splits > 1 && i < fused->program->step_count; i++)
    reducers += steps[i].kind == OCU_STEP_REDUCE || steps[i].kind == OCU_STEP_SCAN;
  return (size_t)(reducers * g->count * g->splits) * OCU_STATE_BYTES;
}

ocu_status ocu_fused_prepare(const ocu_fused *fused, ocu_fused_launch *launch) {
  ocu_geometry *const g = &fused->parameters->geometry;
  if (g->splits > 1) {
    if (!launch->partials)
      OCU_TRY(ocu_buffer_new(ocu_fused_partial_bytes(fused), &launch->partials));
    OCU_TRY(prepare_arrivals());
    g->partials = launch->partials->data;
    g->arrivals = ocu_device.fused.arrivals;
  }
  return choose_kernel(fused, launch);
}

int ocu_fused_passes(const ocu_fused *fused) {
  return 1 + (fused->program->variant.skeleton >= OCU_SKELETON_SCAN &&
              fused->parameters->geometry.splits > 1);
}

/* GEOMETRY lies in ARGUMENT. */
static ocu_status launch_passes(const ocu_fused *fused, ocu_sequence *sequence,
                                const ocu_kernel *kernel, const ocu_launch *launch, void *argument,
                                ocu_geometry *geometry) {
  for (int passes_left = ocu_fused_passes(fused) - 1; passes_left >= 0; passes_left--) {
    geometry->is_totals_pass = passes_left;
    OCU_TRY(sequence ? ocu_sequence_add(sequence, kernel, launch, argument, fused->parameter_bytes)
                     : ocu_kernel_launch(kernel, launch, &argument));
  }
  return OCU_OK;
}

/* Threads take whole batches, once a card's cores all have work. */
static int64_t blocks_to_interpret(int64_t count) {
  enum { MOST_FOR_A_CORE = 32 };
  const int64_t cores = ocu_device_current()->multiprocessors;
  const int64_t blocks = divide_up(count, OCU_BLOCK_THREADS);
  const int64_t wanted =
      ocu_device.driver->is_emulated
          ? divide_up(blocks, OCU_EMULATED_BATCH)
          : most(divide_up(blocks, OCU_CARD_BATCH), least(blocks, OCU_INTERPRETER_BLOCKS * cores));
  return least(wanted, MOST_FOR_A_CORE * cores);
}

/* The profiler shows the program's name, as it will once that is compiled. */
static ocu_status interpret(const ocu_fused *fused, const ocu_fused_launch *how,
                            ocu_launch launch) {
  const ocu_assembly *const assembly = how->record->general;
  const ocu_skeleton skeleton = fused->program->variant.skeleton;
  ocu_bytecode bytecode;
  ocu_bind(assembly, fused, &bytecode);
  if (skeleton == OCU_SKELETON_MAP)
    launch.grid[0] = (uint32_t)blocks_to_interpret(bytecode.g.count);
  ocu_kernel named = *how->interpreter;
  named.name = assembly->name;
  ocu_activity activity = {.kind = OCU_ACTIVITY_INTERPRET, .name = named.name};
  ocu_activity_begin(&activity);
  ocu_activity_end(&activity);
  return launch_passes(fused, NULL, &named, &launch, &bytecode, &bytecode.g);
}

ocu_status ocu_fused_run(const ocu_fused *fused, const ocu_fused_launch *how) {
  enum { OVERLAPPED_BYTES = 64 << 20 }; /* past which a kernel's start is no part of its time */
  ocu_geometry *const g = &fused->parameters->geometry;
  ocu_launch launch = {
      .grid = {(uint32_t)fused->blocks, g->splits > 1 ? (uint32_t)g->splits : 1, 1},
      .block = {OCU_BLOCK_THREADS, 1, 1},
      .bytes_moved = fused->bytes_moved};
  if (how->interpreter)
    return interpret(fused, how, launch);
  /* The profiler would count the overlap as the kernel's time. */
  launch.may_overlap = fused->bytes_moved < OVERLAPPED_BYTES && !ocu_activity_is_observed();
  launch.repeated_argument_bytes = how->record->has_run ? fused->parameter_bytes : 0;
  OCU_TRY(launch_passes(fused, how->sequence, how->record->kernel, &launch, fused->parameters, g));
  how->record->has_run |= !how->sequence;
  return OCU_OK;
}
