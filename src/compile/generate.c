/* In the source, step N's value is vN, word N is p.wN and affine N's offset is fN. */
#include "compile/generate.h"

#include <stdio.h>

#include "compile/scalar_source.h"
#include "kernel_text.h"

typedef struct {
  const ocu_program *program;
  const ocu_variant *variant;
  ocu_text *text;
  uint8_t stages[OCU_MAX_STEPS];
} writer;

#define PRINT(...) ocu_text_print(w->text, __VA_ARGS__)

static const char *type_of(const ocu_step *step) {
  return ocu_type_kernel_name((ocu_type)step->type);
}

static bool writes(const ocu_step *step) {
  return step->kind >= OCU_STEP_STORE;
}

static bool has_results(const ocu_step *step) {
  return step->kind == OCU_STEP_REDUCE || step->kind == OCU_STEP_SCAN;
}

/* Only the headers that the plan needs, since the compiler's time goes to reading them. */
static void write_prelude(const writer *w) {
  bool has_integers = false;
  bool has_complex = false;
  bool has_random = false;
  bool fetches = false;
  bool searches = false;
  int outputs = 0;
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *step = &w->program->steps[i];
    has_integers |= ocu_is_integer((ocu_type)step->type) ||
                    (step->kind == OCU_STEP_MAP && (ocu_operations[step->op].traits & OCU_ON_BITS));
    has_random |= step->kind == OCU_STEP_MAP && step->op == OCU_OP_philox;
    has_complex |= ocu_is_complex((ocu_type)step->type);
    fetches |= step->kind == OCU_STEP_FETCH;
    searches |= step->kind == OCU_STEP_SEARCH;
    outputs += step->kind >= OCU_STEP_REDUCE;
  }
  const ocu_variant *v = w->variant;
  PRINT("%s%s%s%s%s", text_of_real, has_integers ? text_of_integer : "",
        has_complex ? text_of_complex : "", has_complex ? text_of_complex_math : "",
        text_of_geometry);
  PRINT("%s%s", has_random ? text_of_random : "", searches ? text_of_search : "");
  PRINT("typedef %s idx;\nconstexpr int RANK = %d, KEPT = %d, PACK = %d, GROUPS = %d;\n",
        v->is_wide ? "i64" : "i32", v->rank, v->kept, v->pack, v->groups);
  PRINT("constexpr int GROUP_BITS = %d, STAGES = %d, OUTPUTS = %d;\n", __builtin_ctz(v->groups),
        v->stages, outputs);
  PRINT("constexpr bool FETCHES = %d, IS_STRIPED = %d, TRANSPOSES = %d, LISTS_PLACES = %d;\n%s",
        fetches || searches, v->is_striped, v->transposes, v->skeleton == OCU_SKELETON_FIND,
        text_of_support);
  if (v->skeleton != OCU_SKELETON_MAP)
    PRINT("%s", text_of_reducers);
}

static void write_word(const writer *w, const char *type, const char *suffix, int word) {
  PRINT("  alignas(8) %s %sw%d;\n", type, suffix, word);
}

static void write_parameters(const writer *w) {
  PRINT("struct Params {\n  int *flags;\n  ocu_geometry g;\n  ocu_divisor axes[RANK];\n");
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *step = &w->program->steps[i];
    int next = step->word;
    if (next == OCU_NONE)
      continue;
    if (has_results(step)) {
      write_word(w, "ocu_results", "", next);
    } else if (step->kind == OCU_STEP_SEARCH) {
      write_word(w, type_of(&w->program->steps[step->argument[0]]), "const *", next++);
      write_word(w, "i64", "", next);
    } else if (step->kind == OCU_STEP_WITHIN ||
               (step->kind == OCU_STEP_SCALAR && step->type == OCU_COMPLEX_DOUBLE)) {
      write_word(w, step->kind == OCU_STEP_WITHIN ? "idx" : "f64", "", next++);
      write_word(w, step->kind == OCU_STEP_WITHIN ? "idx" : "f64", "", next);
    } else {
      const bool is_value = step->kind == OCU_STEP_SCALAR || step->kind == OCU_STEP_IOTA;
      write_word(w, type_of(step), is_value ? "" : writes(step) ? "*" : "const *", next);
    }
  }
  for (int word = w->program->first_stride_word; word < w->program->word_count; word++)
    write_word(w, "idx", "", word);
  PRINT("};\n");
}

static bool is_transposed(const ocu_step *step) {
  return step->kind == OCU_STEP_LOAD && step->op == OCU_LOAD_TRANSPOSED;
}

static void write_records(const writer *w) {
  for (int only_transposed = 0; only_transposed < 2; only_transposed++) {
    PRINT(only_transposed ? "};\nstruct Transposed {\n" : "struct Inputs {\n");
    for (int i = 0; i < w->program->step_count; i++) {
      const ocu_step *step = &w->program->steps[i];
      if (only_transposed ? is_transposed(step) : step->kind == OCU_STEP_LOAD)
        PRINT("  %s v%d;\n", type_of(step), i);
    }
  }
  PRINT("};\nstruct Outputs {\n");
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *step = &w->program->steps[i];
    if (step->kind == OCU_STEP_STORE)
      PRINT("  %s v%d;\n", type_of(step), i);
    if (step->kind == OCU_STEP_REDUCE)
      PRINT("  %s v%d;\n", type_of(&w->program->steps[step->argument[0]]), i);
    if (step->kind == OCU_STEP_SCAN)
      PRINT("  %s element;\n  idx position;\n", type_of(&w->program->steps[step->argument[0]]));
  }
  PRINT("};\nstruct Totals {\n");
  for (int i = 0; i < w->program->step_count; i++)
    if (w->program->steps[i].kind == OCU_STEP_REDUCE && w->stages[i] + 1 < w->variant->stages)
      PRINT("  %s v%d;\n", type_of(&w->program->steps[i]), i);
  PRINT("};\n");
}

/* As in "v3 && ", or nothing. */
static void write_guard(const writer *w, const ocu_step *step, const char *after) {
  if (step->guard != OCU_NONE)
    PRINT("v%d %s ", step->guard, after);
}

/* Each function repeats these, and the compiler shares them. */
static void write_offsets_and_guards(const writer *w) {
  int word = w->program->first_stride_word;
  for (int affine = 0; affine < w->variant->affine_count; affine++) {
    PRINT("  const idx f%d = 0", affine);
    for (int axis = 0; axis < w->variant->rank; axis++) {
      if (ocu_stride_class_of(w->program, affine, axis) != OCU_STRIDE_ZERO)
        PRINT(" + i.at[%d]", axis);
      if (ocu_stride_class_of(w->program, affine, axis) == OCU_STRIDE_WORD)
        PRINT(" * p.w%d", word++);
    }
    PRINT(";\n");
  }
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *step = &w->program->steps[i];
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
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *step = &w->program->steps[i];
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
  for (int i = 0; i < w->program->step_count; i++)
    if (is_transposed(&w->program->steps[i]))
      PRINT("  in.v%d = transposed.v%d;\n", i, i);
  PRINT("}\nOCU_FN void load_pack(const Params &p, idx first, Inputs *in) {\n");
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *step = &w->program->steps[i];
    if (step->kind == OCU_STEP_LOAD && w->variant->pack > 1)
      PRINT(ocu_stride_class_of(w->program, step->affine, 0) == OCU_STRIDE_ZERO
                ? "  repeat(*p.w%d, in, &Inputs::v%d);\n"
                : "  read_pack(p.w%d + first, in, &Inputs::v%d);\n",
            step->word, i);
  }
  PRINT("}\n");
}

static void write_operation(const writer *w, const ocu_step *step, int i) {
  const bool is_checked = ocu_step_is_checked(w->program->steps, i);
  const int operands[] = {step->argument[0], step->argument[1], step->argument[2]};
  ocu_type types[OCU_MAX_ARITY];
  ocu_argument_types(w->program->steps, i, types);
  char on_fault[32];
  snprintf(on_fault, sizeof on_fault, "fault%d", i);
  if (is_checked)
    PRINT("  int %s = 0;\n", on_fault);
  ocu_write_operation(w->text, (ocu_op)step->op, (ocu_type)step->type, types, operands, i,
                      on_fault);
  if (is_checked && step->guard != OCU_NONE)
    PRINT("  %s *= v%d;\n", on_fault, step->guard);
}

static void write_step(const writer *w, const ocu_step *step, int i) {
  const int16_t *argument = step->argument;
  if (step->kind >= OCU_STEP_SCALAR && step->kind != OCU_STEP_MAP && step->kind < OCU_STEP_REDUCE)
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
  case OCU_STEP_SEARCH:
    PRINT("search(p.w%d, p.w%d, v%d);\n", step->word, step->word + 1, argument[0]);
    break;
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
  case OCU_STEP_REDUCE: PRINT("  out.v%d = v%d;\n", i, argument[0]); break;
  case OCU_STEP_SCAN:
    PRINT("  out.element = v%d;\n", argument[0]);
    if (step->affine != OCU_NONE)
      PRINT("  out.position = f%d;\n", step->affine);
    break;
  }
}

/* Each check and each reducer runs in the first stage that can have it, and each write in the last.
 */
static bool belongs_to(const writer *w, int i, int stage) {
  const ocu_step *const step = &w->program->steps[i];
  if (writes(step))
    return stage == w->variant->stages - 1;
  return w->stages[i] == stage && (has_results(step) || ocu_step_is_checked(w->program->steps, i));
}

static void find_needed_steps(const writer *w, int stage, bool *is_needed) {
  for (int i = w->program->step_count - 1; i >= 0; i--) {
    const ocu_step *const step = &w->program->steps[i];
    is_needed[i] |= belongs_to(w, i, stage);
    if (!is_needed[i] || (step->kind == OCU_STEP_REDUCE && w->stages[i] < stage))
      continue;
    for (int k = 0; k < OCU_MAX_ARITY; k++)
      if (step->argument[k] != OCU_NONE)
        is_needed[step->argument[k]] = true;
  }
}

static void write_checks(const writer *w, int stage) {
  PRINT("  if (0");
  for (int i = 0; i < w->program->step_count; i++)
    if (ocu_step_is_checked(w->program->steps, i) && w->stages[i] == stage)
      PRINT(" | fault%d", i);
  PRINT(") {\n");
  for (int i = 0, flag = 0; i < w->program->step_count; i++) {
    const bool is_checked = ocu_step_is_checked(w->program->steps, i);
    if (is_checked && w->stages[i] == stage)
      PRINT("    if (fault%d)\n      p.flags[%d] = fault%d;\n", i, flag, i);
    flag += is_checked;
  }
  PRINT("  }\n");
}

static void write_compute(const writer *w, int stage) {
  bool is_needed[OCU_MAX_STEPS] = {0};
  find_needed_steps(w, stage, is_needed);
  PRINT("OCU_FN void compute_one(Stage<%d>, const Params &p, const Index &i, const Inputs &in, "
        "const Totals &totals, Outputs &out) {\n",
        stage);
  write_offsets_and_guards(w);
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *const step = &w->program->steps[i];
    if (is_needed[i] && step->kind == OCU_STEP_REDUCE && w->stages[i] < stage)
      PRINT("  const %s v%d = totals.v%d;\n", type_of(step), i, i);
    else if (is_needed[i])
      write_step(w, step, i);
  }
  write_checks(w, stage);
  PRINT("}\n");
}

static void write_stores(const writer *w) {
  PRINT("OCU_FN void store_one(const Params &p, const Index &i, const Outputs &out) {\n");
  write_offsets_and_guards(w);
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *step = &w->program->steps[i];
    if (ocu_step_stores(step))
      PRINT("  p.w%d[f%d] = out.v%d;\n", step->word, step->affine, i);
  }
  PRINT("}\nOCU_FN void store_pack(const Params &p, idx first, const Outputs *out) {\n");
  for (int i = 0; i < w->program->step_count; i++) {
    const ocu_step *step = &w->program->steps[i];
    if (ocu_step_stores(step) && w->variant->pack > 1)
      PRINT("  write_pack(p.w%d + first, out, &Outputs::v%d);\n", step->word, i);
  }
  PRINT("}\n");
}

#define EACH_REDUCER(i, stage)                                                                     \
  for (int i = 0; i < w->program->step_count; i++)                                                 \
    if (w->program->steps[i].kind == OCU_STEP_REDUCE && w->stages[i] == (stage))

static void write_reducers(const writer *w, int stage) {
  const ocu_step *const steps = w->program->steps;
  int number = 0;
  PRINT("template <> struct Reducers<%d> {\n", stage);
  EACH_REDUCER(i, stage) {
    PRINT("  %s<%s> v%d;\n", ocu_reducer_name(steps[i].op), type_of(&steps[steps[i].argument[0]]),
          i);
  }
  PRINT("  template <class F> OCU_FN void each(const Params &p, F f) {\n");
  EACH_REDUCER(i, stage) {
    PRINT("    f(v%d, p.w%d, %d);\n", i, steps[i].word, number++);
  }
  PRINT("  }\n  OCU_FN void add(const Outputs &out, idx place) {\n");
  EACH_REDUCER(i, stage) {
    PRINT("    v%d.add(out.v%d, place);\n", i, i);
  }
  PRINT("  }\n  static OCU_FN void read_totals(const Params &p, idx line, Totals &totals) {\n");
  EACH_REDUCER(i, stage + 1 < w->variant->stages ? stage : OCU_NONE) {
    PRINT("    totals.v%d = static_cast<%s *>(p.w%d.values)[line];\n", i, type_of(&steps[i]),
          steps[i].word);
  }
  PRINT("  }\n};\n");
}

static void write_scanner(const writer *w) {
  for (const ocu_step *step = w->program->steps; step < w->program->steps + w->program->step_count;
       step++)
    if (step->kind == OCU_STEP_SCAN)
      PRINT("typedef running::%s<%s> Reducer;\n"
            "OCU_FN const ocu_results &results_of(const Params &p) { return p.w%d; }\n",
            ocu_reducer_name(step->op), type_of(&w->program->steps[step->argument[0]]), step->word);
}

static void write_skeleton(const writer *w) {
  PRINT("%s", text_of_group);
  if (w->variant->skeleton == OCU_SKELETON_MAP)
    PRINT("%s", text_of_map);
  else if (w->variant->skeleton == OCU_SKELETON_REDUCE)
    PRINT("%s%s%s", text_of_lines, text_of_reduce_lanes, text_of_reduce);
  else
    PRINT("%s%s%s", text_of_lines, text_of_scan_lanes, text_of_scan);
}

void ocu_name_program(const ocu_program *program, ocu_text *name) {
  enum { NAMED_OPERATIONS = 6 };
  static const char *const skeletons[] = {"map", "reduce", "scan", "find"};
  const ocu_step *const end = program->steps + program->step_count;
  ocu_text_print(name, "%s", skeletons[program->variant.skeleton]);
  for (const ocu_step *step = program->steps; step < end; step++)
    if (has_results(step))
      ocu_text_print(name, "_%s", ocu_reducer_name(step->op));
  int count = 0;
  for (const ocu_step *step = program->steps; step < end; step++)
    if (step->kind == OCU_STEP_MAP && count++ < NAMED_OPERATIONS)
      ocu_text_print(name, "_%s", ocu_operations[step->op].name);
  if (count == 0 && program->variant.skeleton == OCU_SKELETON_MAP)
    ocu_text_print(name, "_copy");
}

void ocu_generate(const ocu_program *program, const ocu_specialization *fixed, ocu_text *name,
                  ocu_text *source) {
  writer state = {program, &program->variant, source, {0}};
  const writer *const w = &state;
  ocu_find_stages(program->steps, program->step_count, state.stages);
  ocu_name_program(program, name);
  write_prelude(w);
  PRINT("namespace ocu {\n");
  write_parameters(w);
  write_records(w);
  write_loads(w);
  for (int stage = 0; stage < program->variant.stages; stage++) {
    write_compute(w, stage);
    if (program->variant.skeleton == OCU_SKELETON_REDUCE)
      write_reducers(w, stage);
  }
  write_scanner(w);
  write_stores(w);
  PRINT("}\n");
  write_skeleton(w);
  PRINT("extern \"C\" __global__ void __launch_bounds__(OCU_BLOCK_THREADS)\n"
        "%s(const ocu::Params %s) {\n",
        name->failed ? "" : name->data, fixed ? "given" : "p");
  if (fixed) {
    PRINT("  ocu::Params p = given;\n");
    ocu_write_specialization(fixed, program->variant.rank, source);
  }
  PRINT("  ocu::await_earlier_kernels();\n  ocu::run(p);\n}\n");
}
