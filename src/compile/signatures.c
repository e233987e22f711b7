#include "compile/signatures.h"

#include <string.h>

enum { MOST_OPERATION_CASES = 1024, MOST_REDUCER_CASES = 256 };

typedef struct {
  int count;
  int room;
  ocu_case *cases;
} case_list;

static const ocu_type wide_types[] = {OCU_DOUBLE, OCU_SINGLE,         OCU_INT64,
                                      OCU_UINT64, OCU_COMPLEX_DOUBLE, OCU_COMPLEX_SINGLE};
enum { WIDE_REALS = 4, WIDE_TYPES = 6, INTEGERS = 8 };

/* In a word, F, Z, I and T all follow one choice, and W and A another. */
static ocu_type type_for(char letter, int shared, int free) {
  switch (letter) {
  case 'F': return OCU_DOUBLE + shared;
  case 'Z': return OCU_COMPLEX_DOUBLE + shared;
  case 'I': return OCU_INT8 + shared;
  case 'T': return shared;
  case 'B': return OCU_LOGICAL;
  case 'D': return OCU_DOUBLE;
  case 'S': return OCU_INT64;
  case 'U': return OCU_UINT64;
  default: return wide_types[free];
  }
}

static void expand_word(const char *word, size_t length, int op, case_list *list) {
  const int shared_count = memchr(word, 'T', length)                                ? OCU_TYPE_COUNT
                           : memchr(word, 'I', length)                              ? INTEGERS
                           : memchr(word, 'F', length) || memchr(word, 'Z', length) ? 2
                                                                                    : 1;
  const int free_count = memchr(word, 'A', length)   ? WIDE_TYPES
                         : memchr(word, 'W', length) ? WIDE_REALS
                                                     : 1;
  for (int n = 0; n < shared_count * free_count && list->count < list->room; n++) {
    ocu_case *const made = &list->cases[list->count++];
    made->op = op;
    for (size_t k = 0; k < length; k++)
      made->types[k] = type_for(word[k], n / free_count, n % free_count);
  }
}

static void expand(const char *signatures, int op, case_list *list) {
  for (const char *word = signatures; *word; word += strspn(word, " ")) {
    expand_word(word, strcspn(word, " "), op, list);
    word += strcspn(word, " ");
  }
}

int ocu_operation_cases(const ocu_case **cases) {
  static ocu_case all[MOST_OPERATION_CASES];
  static case_list list = {0, MOST_OPERATION_CASES, all};
  for (int op = list.count ? OCU_OP_COUNT : 0; op < OCU_OP_COUNT; op++)
    expand(ocu_operations[op].signatures, op, &list);
  *cases = all;
  return list.count;
}

int ocu_reducer_cases(const ocu_case **cases) {
#define ELEMENTS(name, reduced, scanned) {reduced, scanned},
  static const char *const elements[][2] = {OCU_REDUCERS(ELEMENTS)};
  static ocu_case all[MOST_REDUCER_CASES];
  static case_list list = {0, MOST_REDUCER_CASES, all};
  for (int op = list.count ? 2 * OCU_REDUCER_COUNT : 0; op < 2 * OCU_REDUCER_COUNT; op++)
    expand(elements[op % OCU_REDUCER_COUNT][op / OCU_REDUCER_COUNT], op, &list);
  *cases = all;
  return list.count;
}

/* Slots hold every integer in 64 bits. */
static bool takes(ocu_type wanted, ocu_type given) {
  return given == wanted || (wanted == OCU_INT64 && !ocu_is_float(given) && given != OCU_UINT64);
}

int ocu_find_operation_case(ocu_op op, ocu_type result, const ocu_type *operands) {
  const ocu_case *cases = NULL;
  const int count = ocu_operation_cases(&cases);
  for (int n = 0; n < count; n++) {
    bool matches = cases[n].op == (int)op && cases[n].types[0] == result;
    for (int k = 0; matches && k < ocu_operations[op].arity; k++)
      matches = takes(cases[n].types[1 + k], operands[k]);
    if (matches)
      return n;
  }
  return -1;
}

/* Sums and products saturate, so they need their own type. */
int ocu_find_reducer_case(ocu_reducer reducer, bool is_running, ocu_type element) {
  const bool is_exact = reducer == OCU_REDUCE_Sum || reducer == OCU_REDUCE_Product;
  const ocu_case *cases = NULL;
  const int count = ocu_reducer_cases(&cases);
  for (int n = 0; n < count; n++)
    if (cases[n].op == (int)reducer + is_running * OCU_REDUCER_COUNT &&
        (is_exact ? cases[n].types[0] == element : takes(cases[n].types[0], element)))
      return n;
  return -1;
}
