#include "compile/scalar_source.h"

#include "kernel_text.h"

void ocu_write_scalar_headers(ocu_text *text) {
  ocu_text_print(text, "%s%s%s%s%s", text_of_real, text_of_integer, text_of_complex,
                 text_of_complex_math, text_of_table);
}

void ocu_write_operation(ocu_text *text, ocu_op op, ocu_type result, const ocu_type *types,
                         const int *operands, int target, const char *on_fault) {
  const ocu_operation *operation = &ocu_operations[op];
  const char *result_name = ocu_type_kernel_name(result);
  ocu_text_print(text, "  %s v%d;\n  {\n    typedef %s R;\n", result_name, target, result_name);
  for (int k = 0; k < operation->arity; k++) {
    const ocu_type wanted = ocu_operand_type(op, result, types, k);
    const char *name = ocu_type_kernel_name(wanted);
    if (wanted == types[k])
      ocu_text_print(text, "    const %s %c = v%d;\n", name, 'a' + k, operands[k]);
    else
      ocu_text_print(text, "    const %s %c = cast<%s>(v%d);\n", name, 'a' + k, name, operands[k]);
  }
  if (ocu_may_leave_domain(op, result, types))
    ocu_text_print(text, "    if (%s)\n      %s = %d;\n", operation->domain_error, on_fault,
                   op + 1);
  ocu_text_print(text, "    v%d = %s;\n  }\n", target, operation->expression);
}
