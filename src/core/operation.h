/* The table of elementwise operations, from operations.def. */
#ifndef OCU_CORE_OPERATION_H
#define OCU_CORE_OPERATION_H

#include "core/type.h"

OCU_BEGIN_C

typedef enum {
#define OPERATION(name, ...) OCU_OP_##name,
#include "core/operations.def"
#undef OPERATION
/* Each row again, with its domain error as its expression. */
#define OPERATION(name, ...) OCU_OP_outside_##name,
#include "core/operations.def"
#undef OPERATION
  OCU_OP_COUNT
} ocu_op;

enum { OCU_MAX_ARITY = 3 };

typedef enum { OCU_OPERATOR, OCU_MAPPER, OCU_FUNCTION, OCU_INTERNAL } ocu_operation_kind;

typedef enum {
  /* To the result's precision, staying real or complex. Beside an integer result, to double. */
  OCU_RULE_ARITHMETIC,
  OCU_RULE_RESULT,     /* to the result's type */
  OCU_RULE_COMPARISON, /* to single if either is; integers are compared exactly */
  OCU_RULE_TRUTH,      /* to logical, which NaN refuses */
  OCU_RULE_CHOICE,     /* the first to logical, the others to the result's type */
  OCU_RULE_UNCHANGED,
} ocu_operand_rule;

enum {
  OCU_REAL_VALUED = 1,  /* even for complex operands */
  OCU_REAL_ONLY = 2,    /* there is no kernel for complex operands */
  OCU_NO_BROADCAST = 4, /* in Octave, operands are scalars or of one size */
  OCU_ANY_PART = 8,     /* the domain error concerns complex operands too */
  OCU_ON_BITS = 16,
  OCU_ORDERS = 32,     /* complex operands have another order than real ones */
  OCU_BRANCH_CUT = 64, /* on the real axis, the sign of a zero imaginary part matters */
};

typedef struct {
  const char *name;
  ocu_operation_kind kind;
  int arity;
  ocu_operand_rule rule;
  int cost;
  unsigned traits;
  const char *signatures;
  const char *expression;
  const char *domain_error;
} ocu_operation;

extern const ocu_operation ocu_operations[OCU_OP_COUNT];

/* What operand K is converted to, when the operands have TYPES and the result has RESULT. */
ocu_type ocu_operand_type(ocu_op op, ocu_type result, const ocu_type *types, int k);
bool ocu_may_leave_domain(ocu_op op, ocu_type result, const ocu_type *types);

OCU_END_C
#endif
