/* cuFFT, with the plans that were used last. They hold no workspace between calls. */
#include <cufftXt.h>
#include <string.h>

#include "routines/libraries/card/card.h"

// clang-format off
#define FUNCTIONS(X)                                                                               \
  X(cufftCreate) X(cufftDestroy) X(cufftSetAutoAllocation) X(cufftXtMakePlanMany)                  \
  X(cufftSetWorkArea) X(cufftXtExec)
static struct { FUNCTIONS(OCU_FUNCTION_MEMBER) } api;
#define SYMBOL(function) OCU_SYMBOL(api, function)
static const ocu_symbol symbols[] = {FUNCTIONS(SYMBOL)};
// clang-format on

typedef struct {
  ocu_transform how;
  size_t workspace_bytes;
  cufftHandle handle;
  bool has_run[2]; /* forward, and back */
} plan;

enum { MOST_PLANS = 32 };
typedef struct {
  plan plans[MOST_PLANS]; /* the latest first */
  int plan_count;
} library_state;

static ocu_status checked(cufftResult code, const char *call) {
  return ocu_card_status((int)code, code == CUFFT_ALLOC_FAILED, call);
}
#define CALL(function, ...) checked(OCU_AFTER_QUEUE(api.function(__VA_ARGS__)), #function)

static void drop_plans(void *state) {
  library_state *const s = state;
  while (s->plan_count > 0)
    api.cufftDestroy(s->plans[--s->plan_count].handle);
}

OCU_CARD_LIBRARY(OCU_FFT, "libcufft", CUFFT_VER_MAJOR, NULL, drop_plans)

static ocu_status lay_out(plan *p) {
  const ocu_transform *how = &p->how;
  const cudaDataType working = ocu_card_type(ocu_complex_type(how->type));
  const cudaDataType output =
      how->spectrum == OCU_FROM_HALF_SPECTRUM ? ocu_card_type(ocu_real_type(how->type)) : working;
  long long lengths[OCU_MAX_FFT_RANK]; /* slowest first */
  long long distance = 1;
  for (int k = 0; k < how->rank; k++) {
    lengths[k] = how->lengths[how->rank - 1 - k];
    distance *= how->inner == 1 ? lengths[k] : 1;
  }
  const bool has_gaps = !ocu_is_complex(how->type) && how->spectrum == OCU_FULL_SPECTRUM;
  long long *layout = how->inner == 1 && !has_gaps ? NULL : lengths;
  OCU_TRY(CALL(cufftSetAutoAllocation, p->handle, 0));
  return CALL(cufftXtMakePlanMany, p->handle, how->rank, lengths, layout, how->inner, distance,
              ocu_card_type(how->type), layout, how->inner, distance, output,
              how->inner * how->outer, &p->workspace_bytes, working);
}

static ocu_status make_plan(plan *p) {
  OCU_TRY(CALL(cufftCreate, &p->handle));
  const ocu_status status = lay_out(p);
  if (status != OCU_OK)
    api.cufftDestroy(p->handle);
  return status;
}

/* Brings the plan for HOW to the front. */
static ocu_status find_plan(library_state *s, const ocu_transform *how) {
  int place = 0;
  while (place < s->plan_count && memcmp(&s->plans[place].how, how, sizeof *how) != 0)
    place++;
  plan found = place < s->plan_count ? s->plans[place] : (plan){.how = *how};
  if (place == s->plan_count) {
    const ocu_status status = make_plan(&found);
    if (status == OCU_CONTEXT_LOST)
      return status;
    if (status != OCU_OK) {
      drop_plans(s); /* plans take some memory of their own */
      ocu_pool_trim();
      OCU_TRY(make_plan(&found));
    }
    if (s->plan_count == MOST_PLANS)
      api.cufftDestroy(s->plans[--s->plan_count].handle);
    place = s->plan_count++;
  }
  memmove(s->plans + 1, s->plans, (size_t)place * sizeof *s->plans);
  s->plans[0] = found;
  return OCU_OK;
}

typedef struct {
  cufftHandle handle;
  const void *in;
  void *out;
  void *workspace; /* or NULL */
  bool is_inverse;
} transform_request;

static cufftResult execute(const transform_request *t) {
  const cufftResult code =
      t->workspace ? api.cufftSetWorkArea(t->handle, t->workspace) : CUFFT_SUCCESS;
  return code != CUFFT_SUCCESS ? code
                               : api.cufftXtExec(t->handle, (void *)t->in, t->out,
                                                 t->is_inverse ? CUFFT_INVERSE : CUFFT_FORWARD);
}

static ocu_status execute_queued(void *request) {
  return ocu_queued_status((int)execute(request), "cufftXtExec");
}

ocu_status ocu_card_transform(const ocu_transform *how, bool is_inverse, const void *in,
                              void *out) {
  OCU_SCRATCH(workspace);
  OCU_TRY(ocu_card_use(&library));
  OCU_TRY(find_plan(state(), how));
  if (state()->plans->workspace_bytes > 0) {
    OCU_TRY(ocu_buffer_new(state()->plans->workspace_bytes, &workspace));
    OCU_TRY(find_plan(state(), how)); /* finding memory may have run another transform */
  }
  plan *const p = state()->plans;
  const transform_request request = {p->handle, in, out, workspace ? workspace->data : NULL,
                                     is_inverse};
  if (p->has_run[is_inverse] && ocu_queue_post_copy(execute_queued, &request, sizeof request))
    return OCU_OK;
  OCU_TRY(checked(OCU_AFTER_QUEUE(execute(&request)), "cufftXtExec"));
  p->has_run[is_inverse] = true;
  return OCU_OK;
}
