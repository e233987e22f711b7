/* Host operands that need not be sent. */
#include <math.h>
#include <string.h>

#include "graph/memo.h"
#include "graph/range.h"
#include "rewrite/rules.h"
#include "routines/upload.h"

ocu_status ocu_rule_uniform_upload(ocu_array *node, ocu_array **replacement) {
  const char *const host = node->call.settings;
  const size_t element = ocu_type_bytes(node->type);
  if (node->call.routine != &ocu_upload_routine ||
      memcmp(host, host + element, node->call.settings_bytes - element) != 0)
    return OCU_OK;
  return ocu_array_constant(node->type, &node->shape, host, replacement);
}

/* Whole numbers are likely to go into subscripts, which a range may save checking. */
static void learn_range(ocu_array *upload) {
  const double *const first = upload->call.settings;
  ocu_value_range range = {*first, *first, true, true, false};
  for (const double *x = first; x < first + upload->count; x++) {
    if (!(fabs(*x) < 0x1p52) || (double)(int64_t)*x != *x)
      return;
    range.least = *x < range.least ? *x : range.least;
    range.most = *x > range.most ? *x : range.most;
  }
  ocu_range_learn(upload, range);
}

ocu_status ocu_rule_repeated_upload(ocu_array *node, ocu_array **replacement) {
  if (node->call.routine != &ocu_upload_routine)
    return OCU_OK;
  ocu_array *const earlier = ocu_memo_recent_upload(node, node->call.settings);
  if (!earlier && node->type == OCU_DOUBLE)
    learn_range(node);
  return earlier ? ocu_node_share(earlier, replacement) : OCU_OK;
}
