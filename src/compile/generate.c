/* In the source, step N's value is vN, word N is p.wN and affine N's offset is fN. */
#include "compile/generate.h"

#include <stdio.h>

#include "ops/custom.h"
#include "kernel_text.h"

typedef struct {
  const ocu_plan *plan;
  const ocu_variant *variant;
  ocu_text *text;
  int first_stride_word;
} writer;

#define PRINT(...) ocu_text_print(w->text, __VA_ARGS__)

#define REDUCER_NAME(name) #name,
static const char *const reducer_names[] = {OCU_REDUCERS(REDUCER_NAME)};

static const char *type_of(const ocu_step *step) {
  return ocu_type_kernel_name((ocu_type)step->type);
}

static bool writes(const ocu_step *step) {
  return step->kind >= OCU_STEP_STORE;
}

static ocu_stride_class stride_class(const writer *w, int affine, int axis) {
  return (ocu_stride_class)w->variant->strides[affine * w->variant->rank + axis];
}

/* Only the headers that the plan needs, since the compiler's time goes to reading them. */
static void write_prelude(const writer *w) {
  bool has_integers = false;
  bool has_complex = false;
  bool has_random = false;
  bool fetches = false;
  bool stores = false;
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    has_integers |= ocu_is_integer((ocu_type)step->type) ||
                    (step->kind == OCU_STEP_MAP && (ocu_operations[step->op].traits & OCU_ON_BITS));
    has_random |= step->kind == OCU_STEP_MAP && step->op == OCU_OP_philox;
    has_complex |= ocu_is_complex((ocu_type)step->type);
    fetches |= step->kind == OCU_STEP_FETCH;
    stores |= step->kind == OCU_STEP_STORE;
  }
  const ocu_variant *v = w->variant;
  PRINT("%s%s%s%s%s", text_of_real, has_integers ? text_of_integer : "",
        has_complex ? text_of_complex : "", has_complex ? text_of_complex_math : "",
        text_of_geometry);
  PRINT("%s", has_random ? text_of_random : "");
  PRINT("typedef %s idx;\nconstexpr int RANK = %d, KEPT = %d, PACK = %d, GROUPS = %d;\n",
        v->is_wide ? "i64" : "i32", v->rank, v->kept, v->pack, v->groups);
  PRINT("constexpr int GROUP_BITS = %d;\nconstexpr bool FETCHES = %d, STORES = %d, IS_STRIPED = "
        "%d;\n",
        __builtin_ctz(v->groups), fetches, stores, v->is_striped);
  PRINT("constexpr bool TRANSPOSES = %d, IS_SCAN = %d, LISTS_PLACES = %d;\n%s", v->transposes,
        v->skeleton >= OCU_SKELETON_SCAN, v->skeleton == OCU_SKELETON_FIND, text_of_support);
}

static void write_word(const writer *w, const char *type, const char *suffix, int word) {
  PRINT("  alignas(8) %s %sw%d;\n", type, suffix, word);
}

static void write_parameters(writer *w) {
  PRINT("struct Params {\n  int *flags;\n  ocu_geometry g;\n  ocu_divisor axes[RANK];\n");
  int next = 0;
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->word == OCU_NONE)
      continue;
    next = step->word;
    if (step->kind == OCU_STEP_WITHIN ||
        (step->kind == OCU_STEP_SCALAR && step->type == OCU_COMPLEX_DOUBLE)) {
      write_word(w, step->kind == OCU_STEP_WITHIN ? "idx" : "f64", "", next++);
      write_word(w, step->kind == OCU_STEP_WITHIN ? "idx" : "f64", "", next++);
    } else {
      const bool is_value = step->kind == OCU_STEP_SCALAR || step->kind == OCU_STEP_IOTA;
      write_word(w, type_of(step), is_value ? "" : writes(step) ? "*" : "const *", next++);
    }
  }
  w->first_stride_word = next;
  while (next < w->plan->word_count)
    write_word(w, "idx", "", next++);
  PRINT("};\n");
}

static bool is_transposed(const ocu_step *step) {
  return step->kind == OCU_STEP_LOAD && step->op == OCU_LOAD_TRANSPOSED;
}

static void write_records(const writer *w) {
  for (int only_transposed = 0; only_transposed < 2; only_transposed++) {
    PRINT(only_transposed ? "};\nstruct Transposed {\n" : "struct Inputs {\n");
    for (int i = 0; i < w->plan->step_count; i++) {
      const ocu_step *step = &w->plan->steps[i];
      if (only_transposed ? is_transposed(step) : step->kind == OCU_STEP_LOAD)
        PRINT("  %s v%d;\n", type_of(step), i);
    }
  }
  PRINT("};\nstruct Outputs {\n");
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind == OCU_STEP_STORE)
      PRINT("  %s v%d;\n", type_of(step), i);
    if (step->kind == OCU_STEP_ELEMENT)
      PRINT("  %s element;\n  idx position;\n", type_of(step));
  }
  PRINT("};\n");
}

/* As in "v3 && ", or nothing. */
static void write_guard(const writer *w, const ocu_step *step, const char *after) {
  if (step->guard != OCU_NONE)
    PRINT("v%d %s ", step->guard, after);
}

/* Each function repeats these, and the compiler shares them. */
static void write_offsets_and_guards(const writer *w) {
  int word = w->first_stride_word;
  for (int affine = 0; affine < w->variant->affine_count; affine++) {
    PRINT("  const idx f%d = 0", affine);
    for (int axis = 0; axis < w->variant->rank; axis++) {
      if (stride_class(w, affine, axis) != OCU_STRIDE_ZERO)
        PRINT(" + i.at[%d]", axis);
      if (stride_class(w, affine, axis) == OCU_STRIDE_WORD)
        PRINT(" * p.w%d", word++);
    }
    PRINT(";\n");
  }
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind != OCU_STEP_WITHIN && step->kind != OCU_STEP_BESIDE)
      continue;
    PRINT("  const bool v%d = ", i);
    write_guard(w, step, "&");
    if (step->kind == OCU_STEP_BESIDE)
      PRINT("!v%d;\n", step->argument[0]);
    else
      PRINT("(%s(f%d + p.w%d) < p.w%d);\n", w->variant->is_wide ? "u64" : "u32", step->affine,
            step->word, step->word + 1);
  }
}

static void write_read(const writer *w, const ocu_step *step, char index_letter, int index) {
  write_guard(w, step, "?");
  PRINT("p.w%d[%c%d]", step->word, index_letter, index);
  if (step->guard != OCU_NONE)
    PRINT(" : %s()", type_of(step));
  PRINT(";\n");
}

static void write_reads(const writer *w, const char *signature, bool of_transposed) {
  PRINT("OCU_FN void %s {\n", signature);
  write_offsets_and_guards(w);
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind != OCU_STEP_LOAD || is_transposed(step) != of_transposed)
      continue;
    PRINT("  in.v%d = ", i);
    write_read(w, step, 'f', step->affine);
  }
  PRINT("}\n");
}

static void write_loads(const writer *w) {
  write_reads(w, "load_one(const Params &p, const Index &i, Inputs &in)", false);
  write_reads(w, "load_transposed(const Params &p, const Index &i, Transposed &in)", true);
  PRINT("OCU_FN void take_transposed(const Transposed &transposed, Inputs &in) {\n");
  for (int i = 0; i < w->plan->step_count; i++)
    if (is_transposed(&w->plan->steps[i]))
      PRINT("  in.v%d = transposed.v%d;\n", i, i);
  PRINT("}\nOCU_FN void load_pack(const Params &p, idx first, Inputs *in) {\n");
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind == OCU_STEP_LOAD && w->variant->pack > 1)
      PRINT(stride_class(w, step->affine, 0) == OCU_STRIDE_ZERO
                ? "  repeat(*p.w%d, in, &Inputs::v%d);\n"
                : "  read_pack(p.w%d + first, in, &Inputs::v%d);\n",
            step->word, i);
  }
  PRINT("}\n");
}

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

static void write_operation(const writer *w, const ocu_step *step, int i) {
  ocu_type types[OCU_MAX_ARITY] = {0};
  int operands[OCU_MAX_ARITY] = {0};
  for (int k = 0; k < ocu_operations[step->op].arity; k++) {
    operands[k] = step->argument[k];
    types[k] = (ocu_type)w->plan->steps[operands[k]].type;
  }
  char on_fault[32];
  snprintf(on_fault, sizeof on_fault, "fault%d", i);
  if (w->plan->checked[i])
    PRINT("  int %s = 0;\n", on_fault);
  ocu_write_operation(w->text, (ocu_op)step->op, (ocu_type)step->type, types, operands, i,
                      on_fault);
  if (w->plan->checked[i] && step->guard != OCU_NONE)
    PRINT("  %s *= v%d;\n", on_fault, step->guard);
}

static void write_step(const writer *w, const ocu_step *step, int i) {
  const int16_t *argument = step->argument;
  if (step->kind >= OCU_STEP_SCALAR && step->kind != OCU_STEP_MAP && !writes(step))
    PRINT("  const %s v%d = ", type_of(step), i);
  switch ((ocu_step_kind)step->kind) {
  case OCU_STEP_WITHIN:
  case OCU_STEP_BESIDE: break;
  case OCU_STEP_SCALAR:
    if (step->type == OCU_COMPLEX_DOUBLE)
      PRINT("{p.w%d, p.w%d};\n", step->word, step->word + 1);
    else
      PRINT("p.w%d;\n", step->word);
    break;
  case OCU_STEP_IOTA: PRINT("p.w%d + f%d;\n", step->word, step->affine); break;
  case OCU_STEP_LOAD: PRINT("in.v%d;\n", i); break;
  case OCU_STEP_FETCH: write_read(w, step, 'v', argument[0]); break;
  case OCU_STEP_MAP: write_operation(w, step, i); break;
  case OCU_STEP_SELECT: PRINT("v%d ? v%d : v%d;\n", argument[0], argument[1], argument[2]); break;
  case OCU_STEP_STORE: PRINT("  out.v%d = v%d;\n", i, argument[0]); break;
  case OCU_STEP_SCATTER:
    if (argument[2] != OCU_NONE)
      PRINT("  if (v%d)\n  ", argument[2]);
    PRINT("  p.w%d[v%d] = v%d;\n", step->word, argument[1], argument[0]);
    break;
  case OCU_STEP_SCATTER_MAX:
    PRINT("  atomicMax(p.w%d + v%d, v%d);\n", step->word, argument[1], argument[0]);
    break;
  case OCU_STEP_ELEMENT:
    PRINT("  out.element = v%d;\n", argument[0]);
    if (step->affine != OCU_NONE)
      PRINT("  out.position = f%d;\n", step->affine);
    break;
  }
}

static void write_compute(const writer *w) {
  PRINT("OCU_FN void compute_one(const Params &p, const Index &i, const Inputs &in, "
        "Outputs &out) {\n");
  write_offsets_and_guards(w);
  for (int i = 0; i < w->plan->step_count; i++)
    write_step(w, &w->plan->steps[i], i);
  PRINT("  if (0");
  for (int i = 0; i < w->plan->step_count; i++)
    if (w->plan->checked[i])
      PRINT(" | fault%d", i);
  PRINT(") {\n");
  for (int i = 0, next = 0; i < w->plan->step_count; i++)
    if (w->plan->checked[i])
      PRINT("    if (fault%d)\n      p.flags[%d] = fault%d;\n", i, next++, i);
  PRINT("  }\n}\n");
}

static void write_stores(const writer *w) {
  PRINT("OCU_FN void store_one(const Params &p, const Index &i, const Outputs &out) {\n");
  write_offsets_and_guards(w);
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind == OCU_STEP_STORE)
      PRINT("  p.w%d[f%d] = out.v%d;\n", step->word, step->affine, i);
  }
  PRINT("}\nOCU_FN void store_pack(const Params &p, idx first, const Outputs *out) {\n");
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind == OCU_STEP_STORE && w->variant->pack > 1)
      PRINT("  write_pack(p.w%d + first, out, &Outputs::v%d);\n", step->word, i);
  }
  PRINT("}\n");
}

static void write_skeleton(const writer *w) {
  PRINT("%s", text_of_group);
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind == OCU_STEP_ELEMENT)
      PRINT("%stypedef ocu::%s<ocu::Element> Reducer;\n%s", text_of_reducers,
            reducer_names[w->variant->reducer], text_of_lines);
  }
  const ocu_skeleton skeleton = (ocu_skeleton)w->variant->skeleton;
  PRINT("%s", skeleton == OCU_SKELETON_MAP      ? text_of_map
              : skeleton == OCU_SKELETON_REDUCE ? text_of_reduce
                                                : text_of_scan);
}

/* For the profiler, as in reduce_Sum_minus_square. */
static void write_name(const writer *w, ocu_text *name) {
  enum { NAMED_OPERATIONS = 6 };
  static const char *const skeletons[] = {"map", "reduce", "scan", "find"};
  ocu_text_print(name, "%s", skeletons[w->variant->skeleton]);
  if (w->variant->skeleton != OCU_SKELETON_MAP)
    ocu_text_print(name, "_%s", reducer_names[w->variant->reducer]);
  int count = 0;
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind == OCU_STEP_MAP && count++ < NAMED_OPERATIONS)
      ocu_text_print(name, "_%s", ocu_operations[step->op].name);
  }
  if (count == 0 && w->variant->skeleton == OCU_SKELETON_MAP)
    ocu_text_print(name, "_copy");
}

void ocu_generate(const ocu_plan *plan, const ocu_variant *variant, ocu_text *name,
                  ocu_text *source) {
  writer state = {plan, variant, source, 0};
  writer *w = &state;
  write_name(w, name);
  write_prelude(w);
  PRINT("namespace ocu {\n");
  write_parameters(w);
  write_records(w);
  for (int i = 0; i < w->plan->step_count; i++) {
    const ocu_step *step = &w->plan->steps[i];
    if (step->kind == OCU_STEP_ELEMENT)
      PRINT("typedef %s Element;\n", type_of(step));
  }
  write_loads(w);
  write_compute(w);
  write_stores(w);
  PRINT("}\n");
  write_skeleton(w);
  PRINT("extern \"C\" __global__ void __launch_bounds__(OCU_BLOCK_THREADS)\n"
        "%s(const ocu::Params p) {\n  ocu::run(p);\n}\n",
        name->failed ? "" : name->data);
}
