#include "device/emulator/process.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/host.h"

static void add_copy(ocu_command_line *command, const char *word, size_t length) {
  char **const words = realloc(command->words, (command->count + 2) * sizeof *words);
  if (words) {
    command->words = words;
    words[command->count] = strndup(word, length);
  }
  if (words && words[command->count])
    words[++command->count] = NULL;
  else
    command->is_incomplete = true;
}

void ocu_command_line_add(ocu_command_line *command, const char *word) {
  add_copy(command, word, strlen(word));
}

void ocu_command_line_add_words(ocu_command_line *command, const char *text) {
  for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
    const size_t length = strcspn(text, " ");
    add_copy(command, text, length);
    text += length;
  }
}

void ocu_command_line_free(ocu_command_line *command) {
  for (size_t k = 0; k < command->count; k++)
    free(command->words[k]);
  free(command->words);
  *command = (ocu_command_line){0};
}

/* Octave blocks signals in its threads, and a child that inherited that would ignore Ctrl-C.
   Under Octave the child leads a group, so that the compiler's own children can be stopped too. */
static int spawn(pid_t *child, char **words, int log) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK |
                                            (ocu_host.is_interrupted ? POSIX_SPAWN_SETPGROUP : 0));
  posix_spawn_file_actions_init(&actions);
  if (log >= 0) {
    posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
  }
  const int error = posix_spawnp(child, words[0], &actions, &attributes, words, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  return error;
}

static ocu_status await(pid_t child, const char *program, int *outcome) {
  enum { MICROSECONDS_BETWEEN_LOOKS = 1000 };
  ocu_status status = OCU_OK;
  for (;;) {
    const pid_t ended = waitpid(child, outcome, ocu_host.is_interrupted ? WNOHANG : 0);
    if (ended == child)
      return status;
    if (ended < 0 && errno != EINTR)
      return ocu_fail(OCU_COMPILE_FAILED, "cannot wait for %s: %s", program, strerror(errno));
    if ((status = ocu_check_interrupt()) != OCU_OK)
      kill(-child, SIGTERM);
    usleep(MICROSECONDS_BETWEEN_LOOKS);
  }
}

static ocu_status run(const ocu_command_line *command, const ocu_scratch *log, char **output) {
  if (command->is_incomplete || !command->count)
    return ocu_fail_host_memory();
  const char *const program = command->words[0];
  pid_t child;
  const int error = spawn(&child, command->words, log->descriptor);
  if (error)
    return ocu_fail(OCU_COMPILE_FAILED, "the emulator cannot run %s: %s", program, strerror(error));
  int outcome = 0;
  OCU_TRY(await(child, program, &outcome));
  size_t size = 0;
  if (output)
    OCU_TRY(ocu_scratch_read(log, output, &size));
  if (outcome == 0)
    return OCU_OK;
  return size ? ocu_fail(OCU_COMPILE_FAILED, "%s", *output)
              : ocu_fail(OCU_COMPILE_FAILED, "%s failed", program);
}

ocu_status ocu_command_line_run(ocu_command_line *command, char **output) {
  ocu_scratch log = {.descriptor = -1};
  ocu_status status = OCU_OK;
  if (output) {
    *output = NULL;
    status = ocu_scratch_create(&log, NULL, 0);
  }
  if (status == OCU_OK)
    status = run(command, &log, output);
  ocu_scratch_close(&log);
  ocu_command_line_free(command);
  return status;
}

ocu_status ocu_scratch_create(ocu_scratch *file, const void *bytes, size_t size) {
  file->descriptor = memfd_create("octave-cuda", MFD_CLOEXEC);
  if (file->descriptor < 0)
    return ocu_fail(OCU_DRIVER_FAILED, "cannot make a file in memory: %s", strerror(errno));
  snprintf(file->path, sizeof file->path, "/proc/%d/fd/%d", (int)getpid(), file->descriptor);
  for (size_t done = 0; done < size;) {
    const ssize_t written = write(file->descriptor, (const char *)bytes + done, size - done);
    if (written <= 0) {
      ocu_scratch_close(file);
      return ocu_fail_host_memory();
    }
    done += (size_t)written;
  }
  return OCU_OK;
}

ocu_status ocu_scratch_read(const ocu_scratch *file, char **bytes, size_t *size) {
  struct stat info;
  if (fstat(file->descriptor, &info) != 0)
    return ocu_fail(OCU_DRIVER_FAILED, "cannot read a file in memory: %s", strerror(errno));
  *size = (size_t)info.st_size;
  *bytes = calloc(*size + 1, 1);
  if (*bytes && pread(file->descriptor, *bytes, *size, 0) == info.st_size)
    return OCU_OK;
  free(*bytes);
  *bytes = NULL;
  return ocu_fail_host_memory();
}

void ocu_scratch_close(ocu_scratch *file) {
  if (file->descriptor >= 0)
    close(file->descriptor);
  file->descriptor = -1;
}
