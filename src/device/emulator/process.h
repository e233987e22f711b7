/* Running the host's compiler and tools. No shell is involved, so every word stays text. */
#ifndef OCU_EMULATOR_PROCESS_H
#define OCU_EMULATOR_PROCESS_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include "core/status.h"

/* Start from zeros. A failure to add a word is reported by ocu_command_line_run. */
typedef struct {
  char **words;
  size_t count;
  bool is_incomplete;
} ocu_command_line;

void ocu_command_line_add(ocu_command_line *command, const char *word);
/* Adds each of the words that spaces part in TEXT. */
void ocu_command_line_add_words(ocu_command_line *command, const char *text);
void ocu_command_line_free(ocu_command_line *command);
/* Runs and frees COMMAND. With OUTPUT, what it prints is returned there for the caller to free;
   it is also the message of a failure. */
ocu_status ocu_command_line_run(ocu_command_line *command, char **output);

/* A file that lives in memory. Child processes can open it by PATH while DESCRIPTOR is open. */
typedef struct {
  int descriptor;
  char path[PATH_MAX];
} ocu_scratch;

ocu_status ocu_scratch_create(ocu_scratch *file, const void *bytes, size_t size);
/* The contents and a final NUL, for the caller to free. */
ocu_status ocu_scratch_read(const ocu_scratch *file, char **bytes, size_t *size);
void ocu_scratch_close(ocu_scratch *file);

#endif
