#include "device/compile_server.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/clock.h"
#include "device/activity.h"
#include "device/device.h"
#include "device/disk_cache.h"

struct ocu_compilation {
  int job; /* a descriptor, or -1 once the outcome is known */
  size_t job_bytes;
  int64_t last_look;
  ocu_text image; /* empty after a failure */
  struct ocu_compilation *next_waiting;
  char entry[];
};

static ocu_compilation *waiting;

/* The server has no part in Octave's terminal, pipes or signals. It forks at once, so it is
   nobody's child to wait for. */
static bool spawn(char **words, int socket) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const bool has_started =
      posix_spawn(&child, words[0], &actions, &attributes, words, environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  while (has_started && waitpid(child, NULL, 0) < 0 && errno == EINTR)
    ;
  return has_started;
}

void ocu_compile_server_start(bool builds_fixed_kernels) {
  int ends[2];
  if (ocu_device.compile_server.is_running || !ocu_device.driver ||
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return;
  char program[PATH_MAX];
  char target[16];
  snprintf(program, sizeof program, "%s/kernel-compiler", ocu_library_folder());
  snprintf(target, sizeof target, "%d",
           10 * ocu_device_current()->major + ocu_device_current()->minor);
  char *words[] = {program, builds_fixed_kernels ? "serve-and-build" : "serve",
                   ocu_device.driver->is_emulated ? "emulator" : target, NULL};
  ocu_device.compile_server.is_running = spawn(words, ends[1]);
  ocu_device.compile_server.socket = ends[0];
  close(ends[1]);
  if (!ocu_device.compile_server.is_running)
    close(ends[0]);
}

/* The server finishes the jobs that it has, and exits. */
static void leave_server(void) {
  if (ocu_device.compile_server.is_running)
    close(ocu_device.compile_server.socket);
}

OCU_OBSERVE_CONTEXT(.before_clear = leave_server)

static bool has_server(void) {
  struct pollfd watched = {.fd = ocu_device.compile_server.socket};
  return ocu_device.compile_server.is_running && poll(&watched, 1, 0) <= 0;
}

static void end_job(ocu_compilation *c) {
  if (c->job < 0)
    return;
  close(c->job);
  c->job = -1;
  ocu_compilation **link = &waiting;
  while (*link != c)
    link = &(*link)->next_waiting;
  *link = c->next_waiting;
}

static void read_image(ocu_compilation *c) {
  struct stat info;
  const size_t size = fstat(c->job, &info) == 0 ? (size_t)info.st_size - c->job_bytes : 0;
  c->image.data = size ? malloc(size) : NULL;
  if (c->image.data && pread(c->job, c->image.data, size, (off_t)c->job_bytes) == (ssize_t)size)
    c->image.size = size;
}

static void look_at(ocu_compilation *c) {
  enum { NANOSECONDS_BETWEEN_LOOKS = 2000000 };
  const int64_t now = ocu_clock_nanoseconds();
  if (c->job < 0 || now - c->last_look < NANOSECONDS_BETWEEN_LOOKS)
    return;
  c->last_look = now;
  char outcome = OCU_JOB_FAILED;
  if (pread(c->job, &outcome, 1, 0) == 1 && outcome == OCU_JOB_DONE)
    read_image(c);
  if (outcome != OCU_JOB_WAITING || !has_server())
    end_job(c);
}

static bool send_job(int job) {
  union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof job)];
  } control = {.header = {.cmsg_len = CMSG_LEN(sizeof job),
                          .cmsg_level = SOL_SOCKET,
                          .cmsg_type = SCM_RIGHTS}};
  memcpy(CMSG_DATA(&control.header), &job, sizeof job);
  const struct msghdr message = {.msg_iov = &(struct iovec){"", 1},
                                 .msg_iovlen = 1,
                                 .msg_control = &control,
                                 .msg_controllen = sizeof control};
  return sendmsg(ocu_device.compile_server.socket, &message, MSG_DONTWAIT | MSG_NOSIGNAL) == 1;
}

/* Absolute, since the server does not follow Octave from folder to folder. */
static void write_cache_folder(ocu_text *job) {
  char absolute[PATH_MAX];
  ocu_text folder = {0};
  if (ocu_kernel_cache_folder(&folder) && realpath(folder.data, absolute))
    ocu_text_print(job, "%s/", absolute);
  ocu_text_append(job, "", 1);
  ocu_text_free(&folder);
}

static ocu_status write_job(const ocu_source *source, ocu_job_outcome outcome, ocu_text *job) {
  ocu_compile_server_start(false);
  ocu_text_append(job, &(char){(char)outcome}, 1);
  write_cache_folder(job);
  return ocu_source_key(ocu_device.driver, source, job);
}

static bool submit(int file, const ocu_text *job) {
  return ocu_device.compile_server.is_running &&
         write(file, job->data, job->size) == (ssize_t)job->size && send_job(file);
}

static int new_job_file(void) {
  return memfd_create("octave-cuda-job", MFD_CLOEXEC);
}

ocu_status ocu_compilation_defer(const ocu_source *source) {
  __attribute__((cleanup(ocu_text_free))) ocu_text job = {0};
  OCU_TRY(write_job(source, OCU_JOB_DEFERRED, &job));
  const int file = job.data[1] ? new_job_file() : -1;
  if (file >= 0) {
    submit(file, &job);
    close(file);
  }
  return OCU_OK;
}

ocu_status ocu_compilation_start(const ocu_source *source, ocu_compilation **compilation) {
  /* A kernel that is never asked for again must not keep its descriptor. */
  for (ocu_compilation *next = waiting, *c; (c = next); look_at(c))
    next = c->next_waiting;
  __attribute__((cleanup(ocu_text_free))) ocu_text job = {0};
  OCU_TRY(write_job(source, OCU_JOB_WAITING, &job));
  ocu_compilation *const c = malloc(sizeof *c + strlen(source->entry) + 1);
  if (!c)
    return ocu_fail_host_memory();
  *c = (ocu_compilation){.job = new_job_file(),
                         .job_bytes = job.size,
                         .last_look = ocu_clock_nanoseconds(),
                         .next_waiting = waiting};
  memcpy(c->entry, source->entry, strlen(source->entry) + 1);
  waiting = c->job < 0 ? waiting : c;
  ocu_activity activity = {.kind = OCU_ACTIVITY_BACKGROUND_COMPILE, .name = source->entry};
  ocu_activity_begin(&activity);
  if (!submit(c->job, &job))
    end_job(c);
  ocu_activity_end(&activity);
  *compilation = c;
  return OCU_OK;
}

ocu_status ocu_compilation_collect(ocu_compilation *c, const ocu_kernel **kernel,
                                   bool *has_failed) {
  look_at(c);
  *has_failed = c->job < 0 && c->image.size == 0;
  if (c->image.size == 0)
    return OCU_OK;
  /* A lost context takes the compilation with it. */
  __attribute__((cleanup(ocu_text_free))) ocu_text image = c->image;
  c->image = (ocu_text){0};
  const ocu_status status = ocu_kernel_load(image.data, image.size, c->entry, kernel);
  return status == OCU_CONTEXT_LOST ? status : OCU_OK;
}

void ocu_compilation_free(ocu_compilation *compilation) {
  if (!compilation)
    return;
  end_job(compilation);
  ocu_text_free(&compilation->image);
  free(compilation);
}
