/* Commands: what compiling gives, and running takes. A command has all that it needs, so it can be
   run again after the graph has gone. */
#ifndef OCU_COMPILE_COMMAND_H
#define OCU_COMPILE_COMMAND_H

#include "compile/program.h"
#include "graph/call.h"

typedef enum {
  OCU_COMMAND_CLEAR,
  OCU_COMMAND_UPLOAD, /* of one element */
  OCU_COMMAND_COPY,
  OCU_COMMAND_FUSED,
  OCU_COMMAND_CALL,
  /* Only recordings have these. */
  OCU_COMMAND_GUARD,    /* what it reads must equal its settings */
  OCU_COMMAND_CALLBACK, /* the host makes its results */
} ocu_command_kind;

typedef struct {
  ocu_buffer *buffer; /* NULL for a call's empty input */
  int step;           /* of a fused kernel, that reads or writes it */
  bool is_whole;      /* a write that leaves nothing of the old value */
  /* A recording has slots in place of buffers. A fused kernel's WORD points OFFSET bytes in. */
  int slot;
  int word;
  uint64_t offset;
} ocu_access;

/* A fused kernel's argument. RANK divisors come before the words. */
typedef struct {
  int *flags;
  ocu_geometry geometry;
  uint64_t rest[];
} ocu_parameters;

typedef struct {
  ocu_program *program;
  ocu_parameters *parameters;
  size_t parameter_bytes;
  int check_count;
  ocu_source_line *check_lines;
  int use_count;
  ocu_parameter_use *uses;
  int64_t blocks; /* for each split of the lines */
  uint64_t bytes_moved;
  struct ocu_generated_kernel *specialized; /* which takes over once it is compiled, or NULL */
} ocu_fused;

typedef struct ocu_command {
  struct ocu_command *next;
  ocu_command_kind kind;
  int read_count;
  int write_count;
  ocu_access *reads;
  ocu_access *writes;
  ocu_source_line line; /* may be unknown */
  union {
    unsigned char value[16];
    ocu_fused fused;
    struct {
      const ocu_routine *routine;
      void *settings;
    } call;
  };
} ocu_command;

/* Start one as {0}. */
typedef struct {
  ocu_command *first;
  ocu_command *last;
} ocu_command_list;

/* Appends a command with room for so many READS and WRITES. If BYTES are asked for, *EXTRA
   points to them, aligned for any word. */
ocu_status ocu_commands_add(ocu_command_list *list, ocu_command_kind kind, int reads, int writes,
                            size_t bytes, void **extra);
void ocu_command_reads(ocu_command *command, ocu_buffer *buffer, int step);
void ocu_command_writes(ocu_command *command, ocu_buffer *buffer, int step, bool is_whole);
void ocu_commands_free(ocu_command_list *list);

static inline uint64_t *ocu_fused_words(const ocu_fused *fused) {
  return fused->parameters->rest +
         fused->program->variant.rank * (sizeof(ocu_divisor) / sizeof(uint64_t));
}

static inline double ocu_fused_elements(const ocu_fused *fused) {
  const ocu_geometry *const g = &fused->parameters->geometry;
  return (double)g->count *
         (fused->program->variant.skeleton == OCU_SKELETON_MAP ? 1 : (double)g->length);
}

#endif
