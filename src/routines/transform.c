#include "routines/transform.h"

#include "graph/call.h"
#include "routines/matrix_kernels.h"

typedef struct {
  ocu_transform how;
  bool is_inverse;
} transform_settings;

static ocu_status complete_spectrum(const ocu_transform *how, void *data) {
  int64_t n[] = {how->lengths[0], how->lengths[1], how->lengths[2]};
  int64_t count = (n[0] - 1) / 2 * n[1] * n[2] * how->outer;
  void *arguments[] = {&data, &n[0], &n[1], &n[2], &count};
  return ocu_run_typed("matrix", "complete_spectrum", ocu_complex_type(how->type), count,
                       arguments);
}

static ocu_status run(const ocu_call *call) {
  const transform_settings *const s = call->settings;
  const ocu_backend *backend = NULL;
  OCU_TRY(ocu_find_backend(&backend));
  OCU_TRY(backend->transform(&s->how, s->is_inverse, call->inputs[0], call->outputs[0]));
  return ocu_is_complex(s->how.type) ? OCU_OK : complete_spectrum(&s->how, call->outputs[0]);
}

ocu_status ocu_array_transform(ocu_array *x, const ocu_transform *how, bool is_inverse,
                               ocu_array **result) {
  static const ocu_routine routine = {run};
  const transform_settings settings = {*how, is_inverse};
  return ocu_array_call(&(ocu_call_request){
      &routine, &settings, sizeof settings, {x}, {{ocu_complex_type(x->type), &x->shape, result}}});
}
