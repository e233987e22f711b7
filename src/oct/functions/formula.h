// For device versions that are one elementwise formula.
#ifndef OCU_OCT_FORMULA_H
#define OCU_OCT_FORMULA_H

#include "oct/dispatch/elementwise.h"

namespace ocu {

// While it lives, the graph may grow as long as one kernel can be.
class formula {
public:
  formula() { ocu_array_formula(true); }
  formula(const formula &) = delete;
  formula &operator=(const formula &) = delete;
  ~formula() { ocu_array_formula(false); }
};

#define OCU_OPERATOR(symbol, op)                                                                   \
  inline device_array operator symbol(const device_array &a, const device_array &b) {              \
    return elementwise(OCU_OP_##op, {a, b});                                                       \
  }
// clang-format off
OCU_OPERATOR(+, plus) OCU_OPERATOR(-, minus) OCU_OPERATOR(*, times) OCU_OPERATOR(/, rdivide)
OCU_OPERATOR(<, lt) OCU_OPERATOR(<=, le) OCU_OPERATOR(&, and) OCU_OPERATOR(|, or)
#undef OCU_OPERATOR
    // clang-format on

    // It broadcasts, and has the class of A + B.
    inline device_array
    choose(const device_array &is_first, const device_array &a, const device_array &b) {
  const ocu_type types[] = {a.type(), b.type()};
  return apply(OCU_OP_merge, a.type() == b.type() ? a.type() : result_type(OCU_OP_plus, types, 0),
               {is_first, a, b});
}

} // namespace ocu

#endif
