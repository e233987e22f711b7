#include "graph/node.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "device/context.h"

#ifdef __SANITIZE_ADDRESS__
int ocu_spare_node_limit = 0;
#else
int ocu_spare_node_limit = 256;
#endif
ocu_node_list ocu_lists[OCU_NODE_LISTS];

static ocu_array *spare_nodes; /* linked by their second fields */
static int spare_count;
static uint64_t range_epoch;

static ocu_array *allocate_node(void) {
  ocu_array *const node = spare_nodes;
  if (!node || ocu_spare_node_limit == 0)
    return malloc(sizeof *node);
  spare_nodes = node->second;
  spare_count--;
  return node;
}

static void free_node(ocu_array *node) {
  if (spare_count >= ocu_spare_node_limit)
    return free(node);
  node->second = spare_nodes;
  spare_nodes = node;
  spare_count++;
}

ocu_status ocu_node_new(ocu_node_kind kind, ocu_type type, const ocu_shape *shape,
                        ocu_array **result) {
  OCU_TRY(ocu_shape_check(shape));
  const int64_t count = ocu_shape_count(shape);
  ocu_pool_usage usage;
  const size_t limit = ocu_pool_limit();
  if (limit == 0)
    OCU_TRY(ocu_pool_measure(&usage)); /* for the reason */
  const double bytes = (double)count * (double)ocu_type_bytes(type);
  if (bytes > (double)limit)
    return ocu_fail_device_memory(bytes, 0);
  ocu_array *node = allocate_node();
  if (!node)
    return ocu_fail_host_memory();
  memset(node, 0, offsetof(ocu_array, shape));
  node->kind = kind;
  node->type = type;
  node->count = count;
  node->generation = ocu_device_generation();
  node->holders = 1;
  node->is_rewritten = kind <= OCU_NODE_IOTA;
  node->shape = *shape;
  *result = node;
  if (kind <= OCU_NODE_IOTA) /* the others wait for their inputs */
    ocu_node_estimate(node);
  return OCU_OK;
}

ocu_status ocu_node_check(const ocu_array *node) {
  return ocu_array_exists(node) ? OCU_OK : ocu_fail_dead_array();
}

ocu_status ocu_node_share(ocu_array *node, ocu_array **result) {
  OCU_TRY(ocu_node_check(node));
  *result = ocu_array_retain(node);
  return OCU_OK;
}

ocu_status ocu_node_attach(ocu_array *node, int count, ocu_array *const *inputs,
                           ocu_array **result) {
  ocu_status status = OCU_OK;
  for (int k = 0; k < count && status == OCU_OK; k++) {
    status = ocu_node_check(inputs[k]);
    node->input[node->input_count++] = ocu_node_add_reader(inputs[k]);
  }
  if (status != OCU_OK) {
    ocu_array_release(node);
    return status;
  }
  if (node->count == 0)
    ocu_node_materialize(node, NULL);
  ocu_node_estimate(node);
  *result = node;
  return OCU_OK;
}

ocu_status ocu_node_new_second(ocu_array *first, ocu_type type, const ocu_shape *shape,
                               ocu_array **result) {
  OCU_TRY(ocu_node_new(OCU_NODE_SECOND, type, shape, &first->second));
  return ocu_node_attach(first->second, 1, &first, result);
}

/* The node stops being what it was. */
void ocu_node_drop_inputs(ocu_array *node) {
  for (ocu_list_name name = 0; name < OCU_NODE_LISTS; name++)
    ocu_list_remove(name, node);
  if (node->kind == OCU_NODE_CALL)
    free(node->call.settings);
  if (node->kind == OCU_NODE_SECOND && node->input_count > 0)
    node->input[0]->second = NULL;
  while (node->input_count > 0)
    ocu_node_drop_reader(node->input[--node->input_count]);
}

static void free_if_unused(ocu_array *node) {
  if (node->holders > 0 || node->readers > 0)
    return;
  ocu_node_drop_inputs(node);
  ocu_buffer_release(node->buffer);
  free_node(node);
}

ocu_array *ocu_node_add_reader(ocu_array *node) {
  node->readers++;
  return node;
}

void ocu_node_drop_reader(ocu_array *node) {
  if (node && --node->readers == 0)
    free_if_unused(node);
}

void ocu_node_set_input(ocu_array *node, int k, ocu_array *input) {
  ocu_array *const old = node->input[k];
  node->input[k] = ocu_node_add_reader(input);
  ocu_node_drop_reader(old);
}

ocu_array *ocu_array_retain(ocu_array *array) {
  array->holders++;
  return array;
}

void ocu_array_release(ocu_array *array) {
  if (!array || --array->holders > 0)
    return;
  ocu_list_remove(OCU_HELD_NODES, array);
  ocu_node_drop_memo(array);
  free_if_unused(array);
}

void ocu_node_materialize(ocu_array *node, ocu_buffer *buffer) {
  ocu_node_drop_inputs(node);
  node->kind = OCU_NODE_DATA;
  node->is_rewritten = true;
  node->buffer = buffer;
  ocu_node_estimate(node);
}

void ocu_node_drop_memo(ocu_array *node) {
  ocu_memo *const memo = node->memo;
  if (!memo)
    return;
  node->memo = NULL;
  *memo->link = memo->next;
  if (memo->next)
    memo->next->link = memo->link;
  node->readers++; /* the memo's values may be all that reads it */
  for (int k = 0; k < OCU_MEMO_ENTRIES; k++)
    ocu_node_drop_reader(memo->entries[k].value);
  node->readers--;
  free(memo->on_host);
  free(memo);
}

ocu_range_record *ocu_node_record(ocu_array *node) {
  if (node->record.epoch != range_epoch)
    node->record = (ocu_range_record){.epoch = range_epoch};
  return &node->record;
}

void ocu_forget_all_ranges(void) {
  range_epoch++;
}

void ocu_list_append(ocu_list_name name, ocu_array *node) {
  ocu_node_list *const list = &ocu_lists[name];
  node->is_listed[name] = true;
  node->older[name] = list->newest;
  node->newer[name] = NULL;
  *(list->newest ? &list->newest->newer[name] : &list->oldest) = node;
  list->newest = node;
  list->count++;
  list->bytes += ocu_array_bytes(node);
  list->constant_bytes += node->kind == OCU_NODE_CONSTANT ? ocu_array_bytes(node) : 0;
}

void ocu_list_remove(ocu_list_name name, ocu_array *node) {
  if (!node->is_listed[name])
    return;
  ocu_node_list *const list = &ocu_lists[name];
  ocu_array *const older = node->older[name];
  ocu_array *const newer = node->newer[name];
  node->is_listed[name] = false;
  *(older ? &older->newer[name] : &list->oldest) = newer;
  *(newer ? &newer->older[name] : &list->newest) = older;
  list->count--;
  list->bytes -= ocu_array_bytes(node);
  list->constant_bytes -= node->kind == OCU_NODE_CONSTANT ? ocu_array_bytes(node) : 0;
}

static void empty_lists(void) {
  for (ocu_list_name name = 0; name < OCU_NODE_LISTS; name++)
    while (ocu_lists[name].oldest)
      ocu_list_remove(name, ocu_lists[name].oldest);
}

OCU_OBSERVE_CONTEXT(.before_clear = empty_lists)

double ocu_node_known_number(const ocu_array *node) {
  return ocu_node_is_scalar_constant(node, OCU_DOUBLE)   ? node->value.as_double
         : ocu_node_is_scalar_constant(node, OCU_SINGLE) ? node->value.as_single
                                                         : NAN;
}

static int64_t capped(int64_t count) {
  return count < INT32_MAX ? count : INT32_MAX;
}

static int64_t own_cost(const ocu_array *node) {
  switch (node->kind) {
  case OCU_NODE_MAP: {
    const bool is_modulus = node->op == OCU_OP_abs && ocu_is_complex(node->input[0]->type);
    return ocu_operations[is_modulus ? OCU_OP_hypot : node->op].cost;
  }
  case OCU_NODE_GATHER: return 4;
  case OCU_NODE_SEARCH: return 40;
  case OCU_NODE_CONSTANT:
  case OCU_NODE_IOTA:
  case OCU_NODE_VIEW:
  case OCU_NODE_STRIDED: return 0;
  default: return 1;
  }
}

void ocu_node_estimate(ocu_array *node) {
  int64_t nodes = 1;
  int64_t depth = 0;
  int64_t cost = 0;
  int64_t patches = 0;
  double read_bytes = node->kind == OCU_NODE_DATA ? (double)ocu_array_bytes(node) : 0;
  for (int k = 0; k < node->input_count; k++) {
    const ocu_array *const input = node->input[k];
    nodes += input->nodes;
    depth = input->depth >= depth ? input->depth + 1 : depth;
    cost += input->cost;
    patches += input->patches;
    read_bytes += input->read_bytes;
  }
  const bool takes_in_inputs = node->kind < OCU_NODE_REDUCE;
  node->nodes = capped(nodes);
  node->depth = depth;
  node->cost = capped(own_cost(node) + (takes_in_inputs ? cost : 0));
  node->patches = capped((node->kind == OCU_NODE_PATCH) + (takes_in_inputs ? patches : 0));
  node->read_bytes = read_bytes;
}

void ocu_node_measure(ocu_array *node, uint64_t visit, ocu_census *census) {
  if (node->visit == visit)
    return;
  node->visit = visit;
  node->occurrence = 0;
  for (int k = 0; k < node->input_count; k++)
    ocu_node_measure(node->input[k], visit, census);
  if (node->input_count > 0)
    ocu_node_estimate(node);
  census->nodes++;
  census->cost += node->input_count > 0 ? own_cost(node) : 0;
  if (node->buffer && node->holders == 0 && node->buffer->references == 1)
    census->orphan_bytes += node->buffer->bytes;
}

uint64_t ocu_next_visit(void) {
  static uint64_t visit;
  return ++visit;
}
