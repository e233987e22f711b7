#include "run/domain.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/operation.h"
#include "device/device.h"

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it cannot follow counted references

/* Past either of these the host waits for the device, which decides every taint. */
enum { FLAGS = 4096, MOST_DEPTH = 1024 };

/* One check, or the union of two taints. */
struct ocu_taint {
  int64_t references;
  uint64_t sweep; /* that decides it */
  int depth;      /* 0 for a check */
  ocu_taint *parts[2];
  /* Of a check. */
  int flag;
  int failure; /* the operation's number plus one, or 0 */
  bool is_reported;
  ocu_source_line line;
  ocu_taint *next_unreported;
};

static ocu_taint *checks[FLAGS]; /* of the flags in use; weak references */
static int used;
static uint64_t sweeps;
static ocu_taint *unreported; /* failed checks, oldest last */
static bool is_withholding;
static bool is_in_batch;
static ocu_opaque_call *current_call;

static ocu_taint *retain(ocu_taint *taint) {
  if (taint)
    taint->references++;
  return taint;
}

static bool is_decided(const ocu_taint *taint) {
  return taint->sweep <= sweeps;
}

void ocu_taint_release(ocu_taint *taint) {
  if (!taint || --taint->references > 0)
    return;
  if (taint->depth == 0 && !is_decided(taint))
    checks[taint->flag] = NULL;
  ocu_taint_release(taint->parts[0]);
  ocu_taint_release(taint->parts[1]);
  free(taint);
}

/* Replaces a decided taint by its first failed check, or by NULL. */
static void simplify(ocu_taint **place) {
  ocu_taint *const taint = *place;
  if (!taint || !is_decided(taint) || taint->failure)
    return;
  simplify(&taint->parts[0]);
  simplify(&taint->parts[1]);
  *place = retain(taint->parts[0] ? taint->parts[0] : taint->parts[1]);
  ocu_taint_release(taint);
}

/* Keeps only those that some value still has. */
static void prune_unreported(bool drops_all) {
  for (ocu_taint **link = &unreported; *link;) {
    ocu_taint *const check = *link;
    if (drops_all || check->is_reported || check->references == 1) {
      *link = check->next_unreported;
      ocu_taint_release(check);
    } else {
      link = &check->next_unreported;
    }
  }
}

/* Decides every check. The device is idle, or its context has gone. */
static void sweep(void) {
  const int *const failures = ocu_device.driver ? ocu_device.fused.check_flags : NULL;
  prune_unreported(!failures);
  for (int i = 0; failures && i < used; i++)
    if (checks[i] && failures[i]) {
      checks[i]->failure = failures[i];
      checks[i]->next_unreported = unreported;
      unreported = retain(checks[i]);
    }
  used = 0;
  sweeps++;
}

OCU_OBSERVE_CONTEXT(.before_clear = sweep)

static ocu_status fail_check(ocu_taint *check) {
  char where[1024] = "";
  if (check->line.file)
    snprintf(where, sizeof where, " (line %d of %s)", check->line.line, check->line.file);
  check->is_reported |= !is_withholding;
  const int op = check->failure - 1;
  if (op == OCU_OP_subscript)
    return ocu_fail(OCU_DOMAIN_ERROR,
                    "a subscript in arrayfun's function is out of range, or no whole number%s",
                    where);
  if (op == OCU_OP_COUNT)
    return ocu_fail(OCU_DOMAIN_ERROR,
                    "arrayfun's function raised an error for an element; run it on the host to "
                    "see which%s",
                    where);
  if (op == OCU_OP_logical)
    return ocu_fail(OCU_DOMAIN_ERROR, "invalid conversion from NaN to logical value%s", where);
  return ocu_fail(OCU_DOMAIN_ERROR,
                  "%s of a real gpuArray has a complex result; pass it complex (x) instead of x%s",
                  ocu_operations[op].name, where);
}

static ocu_status check_taint(ocu_taint **taint) {
  simplify(taint);
  return *taint && (*taint)->failure ? fail_check(*taint) : OCU_OK;
}

static ocu_status after_wait(void) {
  sweep();
  return current_call ? check_taint(&current_call->read) : OCU_OK;
}

/* A wait that is no read. */
static ocu_status decide_all(void) {
  ocu_opaque_call *const call = current_call;
  current_call = NULL;
  const ocu_status status = ocu_device_wait();
  current_call = call;
  return status;
}

ocu_status ocu_domain_reserve(int count, int **first) {
  OCU_TRY(ocu_device_pin(&ocu_device.fused.check_flags, FLAGS * sizeof **first));
  ocu_hook.after_wait = after_wait;
  ocu_hook.release_taint = ocu_taint_release;
  if (used + count > FLAGS)
    OCU_TRY(decide_all());
  *first = (int *)ocu_device.fused.check_flags + used;
  for (int k = 0; k < count; k++, used++) {
    (*first)[k] = 0;
    checks[used] = NULL;
  }
  return OCU_OK;
}

ocu_status ocu_domain_begin_batch(int check_count) {
  _Static_assert((int)OCU_MOST_BATCHED_CHECKS <= FLAGS, "a batch has room after one wait");
  if (used + check_count > FLAGS)
    OCU_TRY(decide_all());
  is_in_batch = true;
  return OCU_OK;
}

void ocu_domain_end_batch(void) {
  is_in_batch = false;
}

ocu_status ocu_domain_new_check(const int *flag, ocu_source_line line, ocu_taint **check) {
  *check = malloc(sizeof **check);
  if (!*check)
    return ocu_fail_host_memory();
  **check = (ocu_taint){.references = 1,
                        .sweep = sweeps + 1,
                        .flag = (int)(flag - (int *)ocu_device.fused.check_flags),
                        .line = line};
  checks[(*check)->flag] = *check;
  return OCU_OK;
}

ocu_status ocu_taint_add(ocu_taint **taint, ocu_taint *other) {
  ocu_taint *added = retain(other);
  simplify(taint);
  simplify(&added);
  ocu_taint *const own = *taint;
  const bool has_it =
      own && (own == added || own->failure || own->parts[0] == added || own->parts[1] == added);
  if (!added || has_it) {
    ocu_taint_release(added);
  } else if (!own || added->parts[0] == own) {
    ocu_taint_release(own);
    *taint = added;
  } else if ((*taint = malloc(sizeof **taint))) {
    **taint = (ocu_taint){.references = 1,
                          .sweep = sweeps + 1,
                          .depth = 1 + (own->depth > added->depth ? own->depth : added->depth),
                          .parts = {own, added}};
  } else {
    *taint = own;
    ocu_taint_release(added);
    return ocu_fail_host_memory();
  }
  return OCU_OK;
}

ocu_status ocu_taint_of(ocu_buffer *buffer, ocu_taint **taint) {
  *taint = NULL;
  if (!buffer || !buffer->taint)
    return OCU_OK;
  if (buffer->taint->depth > MOST_DEPTH && !is_decided(buffer->taint) && !is_in_batch)
    OCU_TRY(decide_all());
  simplify(&buffer->taint);
  *taint = buffer->taint;
  return OCU_OK;
}

bool ocu_domain_is_faulty(ocu_buffer *buffer) {
  simplify(&buffer->taint);
  return buffer->taint && buffer->taint->failure;
}

ocu_status ocu_domain_check_buffer(ocu_buffer *buffer) {
  return buffer ? check_taint(&buffer->taint) : OCU_OK;
}

ocu_status ocu_domain_report(void) {
  prune_unreported(false);
  ocu_status status = OCU_OK;
  for (ocu_taint *check = unreported; check; check = check->next_unreported)
    status = fail_check(check);
  return status;
}

void ocu_domain_withhold(bool is_on) {
  is_withholding = is_on;
}

void ocu_opaque_call_begin(ocu_opaque_call *call) {
  call->read = NULL;
  call->output_count = 0;
  call->outer = current_call;
  current_call = call;
}

void ocu_opaque_call_end(ocu_opaque_call *call) {
  for (int k = 0; k < call->output_count; k++)
    if (call->outputs[k])
      call->outputs[k]->watcher = NULL;
  ocu_taint_release(call->read);
  current_call = call->outer;
}

ocu_status ocu_opaque_call_reads(ocu_buffer *buffer) {
  ocu_opaque_call *const call = current_call;
  ocu_taint *taint = NULL;
  OCU_TRY(ocu_taint_of(buffer, &taint));
  if (!call || !taint)
    return OCU_OK;
  OCU_TRY(ocu_taint_add(&call->read, taint));
  for (int k = 0; k < call->output_count; k++)
    if (call->outputs[k])
      OCU_TRY(ocu_taint_add(&call->outputs[k]->taint, call->read));
  return OCU_OK;
}

ocu_status ocu_opaque_call_writes(ocu_buffer *buffer) {
  ocu_opaque_call *const call = current_call;
  if (!call || !buffer)
    return OCU_OK;
  int k = 0;
  while (k < call->output_count && call->outputs[k])
    k++;
  if (k < OCU_CALL_OUTPUTS && !buffer->watcher) {
    call->output_count += k == call->output_count;
    call->outputs[k] = buffer;
    buffer->watcher = &call->outputs[k];
  }
  return ocu_taint_add(&buffer->taint, call->read);
}

// NOLINTEND(clang-analyzer-unix.Malloc)
