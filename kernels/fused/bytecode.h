/* The interpreter's argument. The host and the kernel share this text, which follows geometry.h. */
#pragma once

enum {
  OCU_SLOTS = 32, /* each holds one value of any type */
  OCU_TRUE_SLOT = 0,
  OCU_EMULATED_BATCH = 32,
  OCU_CARD_BATCH = 4,
  OCU_INTERPRETER_BLOCKS = 2, /* on a core; the slots of more would not stay in its cache */
  OCU_BYTECODE_RANK = 16,
  OCU_BYTECODE_WORDS = 480
};

/* A width is an element's bytes, and OCU_SIGNED if it must be extended: slots hold integers in 64
   bits. */
enum { OCU_SIGNED = 32, OCU_FLOATING = 64 /* only for a search */ };

/* Below, a field names a slot unless it is an affine, a width or a word. */
enum {
  OCU_OPCODE_WITHIN,      /* target = c && 0 <= word + affine a < next word */
  OCU_OPCODE_BESIDE,      /* target = c && !a */
  OCU_OPCODE_SCALAR,      /* target = word, of width b */
  OCU_OPCODE_IOTA,        /* target = word + affine a */
  OCU_OPCODE_LOAD,        /* target = c ? word[affine a] : 0, of width b */
  OCU_OPCODE_FETCH,       /* target = c ? word[a] : 0, of width b */
  OCU_OPCODE_TOTAL,       /* target = word[the line], of width b */
  OCU_OPCODE_SEARCH,      /* target = search (word, next word, a), of width b */
  OCU_OPCODE_SELECT,      /* target = a ? b : c, of the width in word */
  OCU_OPCODE_STORE,       /* word[affine a] = target, of width b */
  OCU_OPCODE_SCATTER,     /* if (c) word[a] = target, of width b */
  OCU_OPCODE_SCATTER_MAX, /* word[a] = max (word[a], target) */
  /* Then one for each signature of each operation: target = op (a, b, c). One that checks its
     domain has its guard in c, and the number of its flag in word. */
  OCU_FIRST_OPERATION
};

typedef struct {
  unsigned short code;
  unsigned short word;
  unsigned char target, a, b, c;
} ocu_instruction;

/* One pass over each line. It runs the instructions up to END, and takes a slot into a reducer. */
typedef struct {
  unsigned short end;
  unsigned short results; /* the word where they start */
  unsigned char reducer;  /* with its element type; see interpreter.c */
  unsigned char element;
  unsigned char width;  /* of a result */
  unsigned char affine; /* of a scan's results */
} ocu_pass;

typedef struct {
  int *flags;
  ocu_geometry g;
  unsigned char skeleton, rank, kept, pack, groups, is_striped, is_staged;
  unsigned char pass_count;
  ocu_pass passes[OCU_MAX_REDUCERS];
  /* DATA has the words, a divisor for each axis, each affine's strides, and the instructions. */
  unsigned short axes_at, strides_at, code_at, size;
  unsigned long long data[OCU_BYTECODE_WORDS];
} ocu_bytecode;
