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
static plan plans[MOST_PLANS]; /* the latest first */
static int plan_count;

static ocu_status checked(cufftResult code, const char *call) {
  return ocu_card_status((int)code, code == CUFFT_ALLOC_FAILED, call);
}
#define CALL(function, ...) checked(OCU_AFTER_QUEUE(api.function(__VA_ARGS__)), #function)

static void drop_plans(void) {
  while (plan_count > 0)
    api.cufftDestroy(plans[--plan_count].handle);
}

static ocu_card_library library =
    OCU_CARD_LIBRARY("libcufft", CUFFT_VER_MAJOR, symbols, NULL, drop_plans);

static ocu_status lay_out(plan *p) {
  const ocu_transform *how = &p->how;
  const cudaDataType output = ocu_card_type(ocu_complex_type(how->type));
  long long lengths[OCU_MAX_FFT_RANK]; /* slowest first */
  long long distance = 1;
  for (int k = 0; k < how->rank; k++) {
    lengths[k] = how->lengths[how->rank - 1 - k];
    distance *= how->inner == 1 ? lengths[k] : 1;
  }
  long long *layout = how->inner == 1 && ocu_is_complex(how->type) ? NULL : lengths;
  OCU_TRY(CALL(cufftSetAutoAllocation, p->handle, 0));
  return CALL(cufftXtMakePlanMany, p->handle, how->rank, lengths, layout, how->inner, distance,
              ocu_card_type(how->type), layout, how->inner, distance, output,
              how->inner * how->outer, &p->workspace_bytes, output);
}

static ocu_status make_plan(plan *p) {
  OCU_TRY(CALL(cufftCreate, &p->handle));
  const ocu_status status = lay_out(p);
  if (status != OCU_OK)
    api.cufftDestroy(p->handle);
  return status;
}

/* Brings the plan for HOW to the front. */
static ocu_status find_plan(const ocu_transform *how) {
  int place = 0;
  while (place < plan_count && memcmp(&plans[place].how, how, sizeof *how) != 0)
    place++;
  plan found = place < plan_count ? plans[place] : (plan){.how = *how};
  if (place == plan_count) {
    if (make_plan(&found) != OCU_OK) {
      drop_plans(); /* plans take some memory of their own */
      ocu_pool_trim();
      OCU_TRY(make_plan(&found));
    }
    if (plan_count == MOST_PLANS)
      api.cufftDestroy(plans[--plan_count].handle);
    place = plan_count++;
  }
  memmove(plans + 1, plans, (size_t)place * sizeof *plans);
  plans[0] = found;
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
  OCU_TRY(find_plan(how));
  if (plans->workspace_bytes > 0)
    OCU_TRY(ocu_buffer_new(plans->workspace_bytes, &workspace));
  const transform_request request = {plans->handle, in, out, workspace ? workspace->data : NULL,
                                   is_inverse};
  if (plans->has_run[is_inverse] && ocu_queue_post_copy(execute_queued, &request, sizeof request))
    return OCU_OK;
  OCU_TRY(checked(OCU_AFTER_QUEUE(execute(&request)), "cufftXtExec"));
  plans->has_run[is_inverse] = true;
  return OCU_OK;
}
