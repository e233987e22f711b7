#include "compile/interpreter.h"

#include "compile/scalar_source.h"
#include "compile/signatures.h"
#include "kernel_text.h"

/* Each such case has a copy for each element of a batch, so they are the commonest alone. */
static bool is_short(const ocu_case *c) {
  const ocu_operation *const operation = &ocu_operations[c->op];
  bool answer = operation->cost <= 1 && !ocu_may_leave_domain(c->op, c->types[0], c->types + 1);
  for (int k = 0; k <= operation->arity; k++)
    answer &= c->types[k] == OCU_DOUBLE || c->types[k] == OCU_SINGLE || c->types[k] == OCU_LOGICAL;
  return answer;
}

static void write_case(ocu_text *text, int number, const ocu_case *c) {
  static const int operands[] = {0, 1, 2};
  const bool is_checked = ocu_may_leave_domain(c->op, c->types[0], c->types + 1);
  ocu_text_print(text,
                 "  case OCU_FIRST_OPERATION + %d:\n"
                 "  return %s, count, [&](int j) {\n",
                 number,
                 is_short(c) ? "put_at_once(slots[in.target]" : "put_in_case(slots[in.target], at");
  for (int k = 0; k < ocu_operations[c->op].arity; k++)
    ocu_text_print(text, "  const auto v%d = value_in<%s>(slots[in.%c][j]);\n", k,
                   ocu_type_kernel_name(c->types[1 + k]), 'a' + k);
  if (is_checked)
    ocu_text_print(text, "  int fault = 0;\n");
  ocu_write_operation(text, c->op, c->types[0], c->types + 1, operands, OCU_MAX_ARITY, "fault");
  if (is_checked)
    ocu_text_print(text, "  if (fault && slots[in.c][j].low)\n    flags[in.word] = fault;\n");
  ocu_text_print(text, "  return v%d;\n  });\n", OCU_MAX_ARITY);
}

static void write_operations(ocu_text *text) {
  const ocu_case *cases = NULL;
  const int count = ocu_operation_cases(&cases);
  ocu_text_print(
      text, "OCU_FN void operate(const ocu_instruction in, Slots &slots, int count, int *flags) {\n"
            "  switch (in.code) {\n");
  for (int n = 0; n < count; n++)
    if (is_short(&cases[n]))
      write_case(text, n, &cases[n]);
  ocu_text_print(text, "  }\n  around_cases(count, [&](int at) {\n  switch (in.code) {\n");
  for (int n = 0; n < count; n++)
    if (!is_short(&cases[n]))
      write_case(text, n, &cases[n]);
  ocu_text_print(text, "  }\n  });\n}\n");
}

static void write_reducers(ocu_text *text) {
  const ocu_case *cases = NULL;
  const int count = ocu_reducer_cases(&cases);
  ocu_text_print(
      text, "template <class F> OCU_FN void with_reducer(int kind, F f) {\n  switch (kind) {\n");
  for (int n = 0; n < count; n++) {
    const char *const type = ocu_type_kernel_name(cases[n].types[0]);
    ocu_text_print(text, "  case %d: return f(Kind<%s%s<%s>, %s>());\n", n,
                   cases[n].op >= OCU_REDUCER_COUNT ? "running::" : "",
                   ocu_reducer_name(cases[n].op % OCU_REDUCER_COUNT), type, type);
  }
  ocu_text_print(text, "  }\n}\n");
}

void ocu_write_interpreter(ocu_text *name, ocu_text *source) {
  ocu_text_print(name, "interpreter");
  ocu_text_print(source, "#define OCU_LONG_FN static __device__ __noinline__\n");
  ocu_write_scalar_headers(source);
  ocu_text_print(
      source,
      "%s%s%s%stypedef i64 idx;\nconstexpr int RANK = 1, PACK = 1;\n%s%s%snamespace ocu {\n",
      text_of_random, text_of_search, text_of_geometry, text_of_bytecode, text_of_support,
      text_of_reducers, text_of_machine);
  write_operations(source);
  write_reducers(source);
  ocu_text_print(source, "}\n%s%s%s%s", text_of_lines, text_of_reduce_lanes, text_of_scan_lanes,
                 text_of_interpreter);
}
