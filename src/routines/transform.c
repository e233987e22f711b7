#include "routines/transform.h"

#include "routines/matrix_kernels.h"
#include "run/recording.h"

static ocu_status complete_spectrum(const ocu_transform *how, void *data) {
  int64_t n[] = {how->lengths[0], how->lengths[1], how->lengths[2]};
  int64_t count = (n[0] - 1) / 2 * n[1] * n[2] * how->outer;
  void *arguments[] = {&data, &n[0], &n[1], &n[2], &count};
  return ocu_run_typed("matrix", "complete_spectrum", ocu_complex_type(how->type), count,
                       arguments);
}

static ocu_status run(const ocu_call *call) {
  const ocu_transform_settings *const s = call->settings;
  const ocu_backend *backend = NULL;
  OCU_TRY(ocu_find_backend(&backend));
  OCU_TRY(backend->transform(&s->how, s->is_inverse, call->inputs[0], call->outputs[0]));
  return ocu_is_complex(s->how.type) || s->how.spectrum != OCU_FULL_SPECTRUM
             ? OCU_OK
             : complete_spectrum(&s->how, call->outputs[0]);
}

const ocu_routine ocu_transform_routine = {run};

ocu_status ocu_array_transform(ocu_array *x, const ocu_transform *how, bool is_inverse,
                               ocu_array **result) {
  /* For fewer elements the rule takes the host longer than it saves, which a replay does not mind.
   */
  const int64_t least_count = ocu_recorder.active ? 1 << 12 : 1 << 18;
  const ocu_transform_settings settings = {*how, is_inverse};
  const bool is_to_real = how->spectrum == OCU_FROM_HALF_SPECTRUM;
  const bool waits = how->spectrum == OCU_FULL_SPECTRUM && how->inner == 1 &&
                     x->count >= least_count && (is_inverse || !ocu_is_complex(x->type));
  ocu_shape shape = x->shape;
  if (how->spectrum != OCU_FULL_SPECTRUM)
    shape.extent[__builtin_ctz(ocu_shape_dims(&shape))] =
        is_to_real ? how->lengths[0] : how->lengths[0] / 2 + 1;
  const ocu_type type = is_to_real ? ocu_real_type(x->type) : ocu_complex_type(x->type);
  OCU_TRY(ocu_array_call(&(ocu_call_request){
      &ocu_transform_routine, &settings, sizeof settings, {x}, {{type, &shape, result}}}));
  (*result)->call.waits = waits;
  return OCU_OK;
}
