#include "run/route.h"

#include <math.h>
#include <stdlib.h>

#include "core/clock.h"
#include "device/device.h"
#include "run/settings.h"

/* Estimates for the general kernels. Only their orders of magnitude matter. */
typedef struct {
  double operations_per_second; /* on one multiprocessor */
  double costly_seconds;        /* past which one launch earns a compilation */
  double overdue_seconds;       /* in all, past which a kernel earns one whatever the budget */
  int most_deferred;            /* kernels that ran once, to be compiled after the script */
} costs;
static const costs on_card = {4e9, 2e-5, 0.02, OCU_MOST_DEFERRED_JOBS};
static const costs on_emulator = {2e8, 1e-3, 0.1, 4};
static const double launch_seconds = 2e-6;
/* Work that is launched stays general, so the host may run only so far ahead of the device. */
static const double most_queued_seconds = 0.02;

/* A loop whose expressions keep changing uses up the budget of compilations, which comes back
   slowly. A kernel that has proved to repeat needs none, or a long session would use it up too. */
static const double full_budget = 48;
static const double budget_per_second = 0.25;
enum { PROVEN_LAUNCHES = 4 };

static bool spend_budget(void) {
  static double spent;
  static double last_time;
  const double now = ocu_clock_seconds();
  spent = fmax(0, spent - (now - last_time) * budget_per_second);
  last_time = now;
  const bool has_enough = spent + 1 <= full_budget;
  spent += has_enough;
  return has_enough;
}

static void free_record(void *value) {
  ocu_generated_kernel *const record = value;
  ocu_compilation_free(record->compilation);
  free(record->general);
  free(record);
}

static void forget_records(void) {
  ocu_table_clear(&ocu_device.kernels.variants, free_record);
}

OCU_OBSERVE_CONTEXT(.before_clear = forget_records)

ocu_status ocu_route_find(const void *key, size_t bytes, ocu_generated_kernel **record) {
  OCU_TRY(ocu_device_open(NULL));
  *record = ocu_table_find(&ocu_device.kernels.variants, key, bytes);
  if (*record)
    return OCU_OK;
  ocu_generated_kernel *const made = calloc(1, sizeof *made);
  const ocu_status status = made ? ocu_table_insert(&ocu_device.kernels.variants, key, bytes, made)
                                 : ocu_fail_host_memory();
  if (status == OCU_OK)
    *record = made;
  else
    free(made);
  return status;
}

ocu_status ocu_with_source(const ocu_source_writer *writer,
                           ocu_status (*use)(const ocu_source *source, void *context),
                           void *context) {
  ocu_text name = {0};
  ocu_text text = {0};
  writer->write(writer->context, &name, &text);
  const ocu_source source = {.text = text.data,
                             .file_name = "generated.cu",
                             .entry = name.data,
                             .is_generated = true,
                             .is_hot = writer->is_hot};
  const ocu_status status =
      name.failed || text.failed ? ocu_fail_host_memory() : use(&source, context);
  ocu_text_free(&name);
  ocu_text_free(&text);
  return status;
}

static ocu_status find_cached(const ocu_source *source, void *record) {
  return ocu_kernel_find(source, &((ocu_generated_kernel *)record)->kernel);
}

static ocu_status compile_now(const ocu_source *source, void *record) {
  return ocu_kernel_compile(source, &((ocu_generated_kernel *)record)->kernel);
}

static ocu_status compile_later(const ocu_source *source, void *record) {
  return ocu_compilation_start(source, &((ocu_generated_kernel *)record)->compilation);
}

static ocu_status compile_afterwards(const ocu_source *source, void *unused) {
  (void)unused;
  return ocu_compilation_defer(source);
}

ocu_status ocu_route_seek(ocu_generated_kernel *record, const ocu_source_writer *writer) {
  return record->kernel ? OCU_OK : ocu_with_source(writer, find_cached, record);
}

ocu_status ocu_route_require(ocu_generated_kernel *record, const ocu_source_writer *writer) {
  return record->kernel ? OCU_OK : ocu_with_source(writer, compile_now, record);
}

static ocu_status pace(double seconds) {
  const bool is_ahead = ocu_device.kernels.queued_seconds > most_queued_seconds;
  ocu_device.kernels.queued_seconds = (is_ahead ? 0 : ocu_device.kernels.queued_seconds) + seconds;
  return is_ahead ? ocu_device_check(ocu_device.driver->wait_for_stream(NULL)) : OCU_OK;
}

static ocu_status advance(ocu_generated_kernel *record, const ocu_source_writer *writer,
                          double operations) {
  if (!record->was_sought) {
    OCU_TRY(ocu_route_seek(record, writer));
    record->was_sought = true;
  }
  if (record->kernel)
    return OCU_OK;
  const costs *const cost = ocu_device.driver->is_emulated ? &on_emulator : &on_card;
  const double seconds =
      operations / (cost->operations_per_second * ocu_device_current()->multiprocessors);
  record->general_seconds += seconds + launch_seconds;
  const bool is_overdue = record->general_seconds > cost->overdue_seconds;
  const bool is_wanted = ++record->general_launches > 1 || seconds > cost->costly_seconds;
  const bool is_proven = record->general_launches >= PROVEN_LAUNCHES;
  if (!record->compilation && is_wanted && (is_overdue || is_proven || spend_budget()))
    OCU_TRY(ocu_with_source(writer, compile_later, record));
  if (!record->compilation && record->general_launches == 1 &&
      ocu_device.compile_server.deferred_jobs < cost->most_deferred) {
    ocu_device.compile_server.deferred_jobs++;
    OCU_TRY(ocu_with_source(writer, compile_afterwards, NULL));
  }
  if (!record->compilation)
    return OCU_OK;
  if (record->general_launches > 1)
    OCU_TRY(pace(seconds));
  bool has_failed = false;
  OCU_TRY(ocu_compilation_collect(record->compilation, &record->kernel, &has_failed));
  /* Without the server, waiting is the lesser evil only once the general kernel has cost as much.
   */
  return has_failed && is_overdue ? ocu_route_require(record, writer) : OCU_OK;
}

ocu_status ocu_route_choose(ocu_generated_kernel *record, const ocu_source_writer *writer,
                            double operations, bool *is_compiled) {
  ocu_route route = OCU_ROUTE_AUTO;
  OCU_TRY(ocu_current_route(&route));
  if (!record->kernel && route != OCU_ROUTE_INTERPRETED)
    OCU_TRY(route == OCU_ROUTE_COMPILED ? ocu_route_require(record, writer)
                                        : advance(record, writer, operations));
  *is_compiled = record->kernel && route != OCU_ROUTE_INTERPRETED;
  return OCU_OK;
}

ocu_status ocu_route_wish(ocu_generated_kernel *record, const ocu_source_writer *writer) {
  ocu_route route = OCU_ROUTE_AUTO;
  OCU_TRY(ocu_current_route(&route));
  if (route == OCU_ROUTE_INTERPRETED || record->compilation)
    return OCU_OK;
  OCU_TRY((route == OCU_ROUTE_COMPILED ? ocu_route_require : ocu_route_seek)(record, writer));
  return record->kernel || !spend_budget() ? OCU_OK
                                           : ocu_with_source(writer, compile_later, record);
}

ocu_status ocu_route_collect(ocu_generated_kernel *record, bool *is_awaited) {
  bool has_failed = !record->compilation;
  if (!record->kernel && !has_failed)
    OCU_TRY(ocu_compilation_collect(record->compilation, &record->kernel, &has_failed));
  *is_awaited = !record->kernel && !has_failed;
  return OCU_OK;
}
