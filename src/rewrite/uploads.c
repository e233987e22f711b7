/* Host operands that need not be sent. */
#include <string.h>

#include "graph/memo.h"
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

ocu_status ocu_rule_repeated_upload(ocu_array *node, ocu_array **replacement) {
  if (node->call.routine != &ocu_upload_routine)
    return OCU_OK;
  ocu_array *const earlier = ocu_memo_recent_upload(node, node->call.settings);
  return earlier ? ocu_node_share(earlier, replacement) : OCU_OK;
}
