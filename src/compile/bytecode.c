#include "compile/bytecode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compile/generate.h"
#include "compile/layout_parts.h"
#include "compile/signatures.h"

_Static_assert(sizeof(ocu_bytecode) <= 4096, "every card takes 4 KiB of arguments");
_Static_assert(sizeof(ocu_instruction) == sizeof(uint64_t), "an instruction is one word");
_Static_assert((int)OCU_BYTECODE_RANK == (int)OCU_MAX_RANK, "the interpreter takes every rank");

enum { DIVISOR_WORDS = sizeof(ocu_divisor) / sizeof(uint64_t) };

typedef struct {
  const ocu_step *steps;
  ocu_assembly *made;
  int room; /* for instructions */
  bool has_failed;
  uint32_t used_slots;
  uint8_t slots[OCU_MAX_STEPS];
  int last_uses[OCU_MAX_STEPS];
  int16_t checks_before[OCU_MAX_STEPS];
  int16_t heights[OCU_MAX_STEPS]; /* of each step's tree, or 0 once it is in the order */
  int16_t order[OCU_MAX_STEPS];
  int ordered;
} assembler;

static int words_before_code(const ocu_program *program) {
  return program->first_stride_word +
         program->variant.rank * (DIVISOR_WORDS + program->variant.affine_count);
}

static uint8_t width_of(ocu_type type) {
  return (uint8_t)(ocu_type_bytes(type) | (type >= OCU_INT8 && type <= OCU_INT32 ? OCU_SIGNED : 0));
}

static uint8_t search_width(ocu_type type) {
  return width_of(type) | (ocu_is_float(type) ? OCU_FLOATING : type == OCU_INT64 ? OCU_SIGNED : 0);
}

static uint8_t take_slot(assembler *a) {
  a->has_failed |= a->used_slots == UINT32_MAX;
  const int slot = a->has_failed ? 0 : __builtin_ctz(~a->used_slots);
  a->used_slots |= 1U << slot;
  return (uint8_t)slot;
}

static uint8_t slot_of(const assembler *a, int step) {
  return step == OCU_NONE ? OCU_TRUE_SLOT : a->slots[step];
}

static void emit(assembler *a, ocu_instruction instruction) {
  a->has_failed |= a->made->count == a->room;
  if (!a->has_failed)
    a->made->code[a->made->count++] = instruction;
}

static uint16_t code_for(assembler *a, ocu_op op, ocu_type result, const ocu_type *operands) {
  const int number = ocu_find_operation_case(op, result, operands);
  a->has_failed |= number < 0;
  return (uint16_t)(OCU_FIRST_OPERATION + number);
}

/* Conversions are instructions of their own, which keeps the interpreter's cases few. */
static ocu_instruction operation_of(assembler *a, int i) {
  const ocu_step *const step = &a->steps[i];
  const uint32_t used_slots = a->used_slots;
  ocu_type given[OCU_MAX_ARITY];
  ocu_type types[OCU_MAX_ARITY];
  uint8_t from[OCU_MAX_ARITY] = {0};
  ocu_argument_types(a->steps, i, given);
  for (int k = 0; k < ocu_operations[step->op].arity; k++) {
    types[k] =
        step->op == OCU_OP_cast ? given[k] : ocu_operand_type(step->op, step->type, given, k);
    from[k] = a->slots[step->argument[k]];
    if (types[k] == given[k])
      continue;
    const uint8_t converted = take_slot(a);
    emit(a, (ocu_instruction){.code = code_for(a, OCU_OP_cast, types[k], &given[k]),
                              .target = converted,
                              .a = from[k]});
    from[k] = converted;
  }
  a->used_slots = used_slots;
  const bool is_checked = ocu_step_is_checked(a->steps, i);
  const bool selects = step->op == OCU_OP_merge;
  return (ocu_instruction){.code = selects ? OCU_OPCODE_SELECT
                                           : code_for(a, step->op, step->type, types),
                           .word = (uint16_t)(selects      ? width_of(step->type)
                                              : is_checked ? a->checks_before[i]
                                                           : 0),
                           .a = from[0],
                           .b = from[1],
                           .c = is_checked ? slot_of(a, step->guard) : from[2]};
}

static void add_pass(assembler *a, const ocu_step *step) {
  const int reducer = ocu_find_reducer_case(step->op, step->kind == OCU_STEP_SCAN,
                                            a->steps[step->argument[0]].type);
  a->has_failed |= reducer < 0;
  a->made->passes[a->made->pass_count++] =
      (ocu_pass){(uint16_t)a->made->count,    (uint16_t)step->word, (uint8_t)reducer,
                 a->slots[step->argument[0]], width_of(step->type), (uint8_t)step->affine};
}

/* All but its target, unless it writes. */
static ocu_instruction instruction_of(assembler *a, int i) {
  static const uint16_t codes[] = {[OCU_STEP_WITHIN] = OCU_OPCODE_WITHIN,
                                   [OCU_STEP_BESIDE] = OCU_OPCODE_BESIDE,
                                   [OCU_STEP_SCALAR] = OCU_OPCODE_SCALAR,
                                   [OCU_STEP_IOTA] = OCU_OPCODE_IOTA,
                                   [OCU_STEP_LOAD] = OCU_OPCODE_LOAD,
                                   [OCU_STEP_FETCH] = OCU_OPCODE_FETCH,
                                   [OCU_STEP_SELECT] = OCU_OPCODE_SELECT,
                                   [OCU_STEP_REDUCE] = OCU_OPCODE_TOTAL,
                                   [OCU_STEP_STORE] = OCU_OPCODE_STORE,
                                   [OCU_STEP_SCATTER] = OCU_OPCODE_SCATTER,
                                   [OCU_STEP_SCATTER_MAX] = OCU_OPCODE_SCATTER_MAX};
  const ocu_step *const step = &a->steps[i];
  if (step->kind == OCU_STEP_MAP)
    return operation_of(a, i);
  const uint8_t from[] = {slot_of(a, step->argument[0]), slot_of(a, step->argument[1]),
                          slot_of(a, step->argument[2])};
  if (step->kind == OCU_STEP_SEARCH)
    return (ocu_instruction){.code = OCU_OPCODE_SEARCH,
                             .word = (uint16_t)step->word,
                             .a = from[0],
                             .b = search_width(a->steps[step->argument[0]].type)};
  const bool writes = step->kind >= OCU_STEP_STORE;
  const bool selects = step->kind == OCU_STEP_SELECT;
  return (ocu_instruction){.code = codes[step->kind],
                           .word = (uint16_t)(selects ? width_of(step->type) : step->word),
                           .target = from[0],
                           .a = step->affine != OCU_NONE ? (uint8_t)step->affine : from[writes],
                           .b = selects ? from[1] : width_of(step->type),
                           .c = selects || writes ? from[2] : slot_of(a, step->guard)};
}

static void free_if_last(assembler *a, int used, int user) {
  if (used != OCU_NONE && a->last_uses[used] == user)
    a->used_slots &= ~(1U << a->slots[used]);
}

static void add_step(assembler *a, int i) {
  const ocu_step *const step = &a->steps[i];
  const bool has_pass = step->kind == OCU_STEP_REDUCE || step->kind == OCU_STEP_SCAN;
  if (has_pass)
    add_pass(a, step);
  ocu_instruction instruction = instruction_of(a, i);
  for (int k = 0; k < OCU_MAX_ARITY; k++)
    free_if_last(a, step->argument[k], i);
  free_if_last(a, step->guard, i);
  if (has_pass && a->last_uses[i] == i)
    return;
  if (step->kind < OCU_STEP_STORE) {
    instruction.target = a->slots[i] = take_slot(a);
    free_if_last(a, i, i);
  }
  emit(a, instruction);
}

static int operand_of(const ocu_step *step, int k) {
  return k < OCU_MAX_ARITY ? step->argument[k] : step->guard;
}

/* The tallest operand first, or a long chain would hold a slot for each of its leaves. */
static void put_in_order(assembler *a, int i) {
  while (a->heights[i] > 0) {
    int tallest = i;
    for (int k = 0, most = 0; k <= OCU_MAX_ARITY; k++) {
      const int operand = operand_of(&a->steps[i], k);
      if (operand != OCU_NONE && a->heights[operand] > most)
        most = a->heights[tallest = operand];
    }
    if (tallest != i) {
      put_in_order(a, tallest);
    } else {
      a->heights[i] = 0;
      a->order[a->ordered++] = (int16_t)i;
    }
  }
}

/* The steps that reduce or write keep their order. */
static void choose_order(assembler *a, int count) {
  for (int i = 0, checks = 0; i < count; i++) {
    a->checks_before[i] = (int16_t)checks;
    checks += ocu_step_is_checked(a->steps, i);
    a->heights[i] = 1;
    for (int k = 0; k <= OCU_MAX_ARITY; k++) {
      const int operand = operand_of(&a->steps[i], k);
      if (operand != OCU_NONE && a->heights[operand] >= a->heights[i])
        a->heights[i] = (int16_t)(a->heights[operand] + 1);
    }
  }
  for (int i = 0; i < count; i++)
    if (a->steps[i].kind == OCU_STEP_STORE ? ocu_step_stores(&a->steps[i])
                                           : a->steps[i].kind >= OCU_STEP_REDUCE)
      put_in_order(a, i);
}

/* Gives whether the last reducer's pass can do all that follows it too. */
static bool find_last_uses(assembler *a, int count) {
  int last_reducer = OCU_NONE;
  for (int n = 0; n < a->ordered; n++) {
    const int i = a->order[n];
    const ocu_step *const step = &a->steps[i];
    a->last_uses[i] = i;
    for (int k = 0; k <= OCU_MAX_ARITY; k++)
      if (operand_of(step, k) != OCU_NONE)
        a->last_uses[operand_of(step, k)] = i;
    last_reducer = step->kind == OCU_STEP_REDUCE || step->kind == OCU_STEP_SCAN ? i : last_reducer;
  }
  if (last_reducer == OCU_NONE || a->last_uses[last_reducer] > last_reducer)
    return false;
  a->last_uses[a->steps[last_reducer].argument[0]] = count;
  return true;
}

ocu_status ocu_assemble(const ocu_program *program, ocu_assembly **assembly) {
  assembler a = {.steps = program->steps,
                 .room = (int)least(OCU_BYTECODE_WORDS - words_before_code(program),
                                    (int64_t)program->step_count * (1 + OCU_MAX_ARITY)),
                 .used_slots = 1U << OCU_TRUE_SLOT};
  if (a.room <= 0)
    return OCU_OK;
  ocu_text name = {0};
  ocu_name_program(program, &name);
  a.made = name.failed ? NULL : calloc(1, sizeof *a.made + (size_t)a.room * sizeof *a.made->code);
  if (a.made)
    snprintf(a.made->name, sizeof a.made->name, "%s", name.data);
  ocu_text_free(&name);
  if (!a.made)
    return ocu_fail_host_memory();
  choose_order(&a, program->step_count);
  const bool last_pass_runs_on = find_last_uses(&a, program->step_count);
  for (int n = 0; n < a.ordered && !a.has_failed; n++)
    add_step(&a, a.order[n]);
  if (a.has_failed) {
    free(a.made);
    return OCU_OK;
  }
  if (last_pass_runs_on)
    a.made->passes[a.made->pass_count - 1].end = (uint16_t)a.made->count;
  *assembly = a.made;
  return OCU_OK;
}

void ocu_bind(const ocu_assembly *assembly, const ocu_fused *fused, ocu_bytecode *bytecode) {
  const ocu_program *const program = fused->program;
  const ocu_variant *const v = &program->variant;
  const int code_at = words_before_code(program);
  *bytecode =
      (ocu_bytecode){.flags = fused->parameters->flags,
                     .g = fused->parameters->geometry,
                     .skeleton = v->skeleton,
                     .rank = v->rank,
                     .kept = v->skeleton == OCU_SKELETON_MAP ? 0 : v->kept,
                     .pack = v->pack,
                     .groups = v->groups,
                     .is_striped = v->is_striped,
                     .is_staged = v->stages > 1,
                     .pass_count = (uint8_t)assembly->pass_count,
                     .axes_at = (uint16_t)program->first_stride_word,
                     .strides_at = (uint16_t)(program->first_stride_word + v->rank * DIVISOR_WORDS),
                     .code_at = (uint16_t)code_at,
                     .size = (uint16_t)(code_at + assembly->count)};
  memcpy(bytecode->passes, assembly->passes, sizeof bytecode->passes);
  const uint64_t *const words = ocu_fused_words(fused);
  unsigned long long *next =
      mempcpy(bytecode->data, words, (size_t)program->first_stride_word * sizeof *words);
  for (int axis = 0; axis < v->rank; axis++) {
    const ocu_divisor divisor =
        ocu_divisor_of((int64_t)((ocu_divisor *)fused->parameters->rest)[axis].extent, true);
    next = mempcpy(next, &divisor, sizeof divisor);
  }
  const uint64_t *stride = words + program->first_stride_word;
  for (int affine = 0; affine < v->affine_count; affine++)
    for (int axis = 0; axis < v->rank; axis++) {
      const ocu_stride_class class = ocu_stride_class_of(program, affine, axis);
      *next++ = class == OCU_STRIDE_WORD ? *stride++ : class == OCU_STRIDE_ONE;
    }
  memcpy(next, assembly->code, (size_t)assembly->count * sizeof *assembly->code);
}
