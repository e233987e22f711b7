#include "core/operation.h"

enum {
  REAL_VALUED = OCU_REAL_VALUED,
  REAL_ONLY = OCU_REAL_ONLY,
  NO_BROADCAST = OCU_NO_BROADCAST,
  ANY_PART = OCU_ANY_PART,
  ON_BITS = OCU_ON_BITS | OCU_REAL_ONLY,
  ORDERS = OCU_ORDERS,
  BRANCH_CUT = OCU_BRANCH_CUT,
};

#define REALS "FF"
#define FLOATS "FF ZZ"
#define NUMBERS "FF ZZ II"
#define PARTS "FF FZ II"
#define MIXED "FFF ZZZ ZZF ZFZ III IID IDI"
#define COMPARED "BFF BZZ BZF BFZ BSS BSU BUS BUU BSD BDS BUD BDU"

const ocu_operation ocu_operations[OCU_OP_COUNT] = {
#define OPERATION(name, kind, arity, rule, cost, traits, signatures, expression, domain_error)     \
  {#name, OCU_##kind, arity, OCU_RULE_##rule, cost, traits, signatures, expression, domain_error},
#include "core/operations.def"
#undef OPERATION
#define OPERATION(name, kind, arity, rule, cost, traits, signatures, expression, domain_error)     \
  {"outside_" #name,                                                                               \
   OCU_INTERNAL,                                                                                   \
   arity,                                                                                          \
   OCU_RULE_UNCHANGED,                                                                             \
   1,                                                                                              \
   0,                                                                                              \
   sizeof domain_error == 1 ? ""                                                                   \
   : arity == 1             ? "BF"                                                                 \
                            : "BFF",                                                                           \
   domain_error,                                                                                   \
   ""},
#include "core/operations.def"
#undef OPERATION
};

static ocu_type compared_type(ocu_type own, ocu_type other) {
  if (ocu_is_integer(own) || own == other)
    return own;
  if (ocu_is_integer(other))
    return own == OCU_LOGICAL ? other : OCU_DOUBLE;
  const bool is_single = ocu_real_type(own) == OCU_SINGLE || ocu_real_type(other) == OCU_SINGLE;
  return ocu_in_precision_of(is_single ? OCU_SINGLE : OCU_DOUBLE, own);
}

ocu_type ocu_operand_type(ocu_op op, ocu_type result, const ocu_type *types, int k) {
  switch (ocu_operations[op].rule) {
  case OCU_RULE_ARITHMETIC:
    if (ocu_is_integer(result))
      return ocu_is_integer(types[k]) ? result : OCU_DOUBLE;
    return ocu_in_precision_of(result, types[k]);
  case OCU_RULE_RESULT: return result;
  case OCU_RULE_COMPARISON: return compared_type(types[k], types[1 - k]);
  case OCU_RULE_TRUTH: return OCU_LOGICAL;
  case OCU_RULE_CHOICE: return k == 0 ? OCU_LOGICAL : result;
  case OCU_RULE_UNCHANGED: break;
  }
  return types[k];
}

bool ocu_may_leave_domain(ocu_op op, ocu_type result, const ocu_type *types) {
  if (!ocu_operations[op].domain_error[0])
    return false;
  return ocu_operations[op].traits & OCU_ANY_PART ? ocu_is_float(types[0])
                                                  : ocu_is_float(result) && !ocu_is_complex(result);
}
