/* kernel-compiler build TARGET [FOLDER]    builds the package's folder of prebuilt kernels
   kernel-compiler serve TARGET             compiles the jobs that come on standard input
   kernel-compiler serve-and-build TARGET   and also builds the fixed kernels into the cache

   TARGET is "emulator", or a compute capability such as 90. FOLDER is shared with other builds.
   device/compile_server.h describes the jobs. */
#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/setting.h"
#include "device/cache_folder.h"
#include "device/compile_server.h"
#include "device/disk_cache.h"
#include "tools/prebuild.h"

enum {
  LOWEST_PRIORITY = 19,
  BUSY_CORES = 2, /* Octave's thread and the launch thread */
  MOST_SERVERS = 8,
  ROOM_FOR_FIXED_KERNELS = 64 << 20,
};

static const ocu_driver *driver;
static int capability; /* 0 for the emulator */
static bool has_compiler;

static void load_compiler(void) {
  const char *description = NULL;
  has_compiler = driver->describe_compiler(&description) == OCU_OK;
}

static bool compiler_is_ready(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load_compiler);
  return has_compiler;
}

/* -1 once every sender has gone, and no job is left. */
static int receive_job(void) {
  int job = -1;
  char byte = 0;
  union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof job)];
  } control;
  struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                           .msg_iovlen = 1,
                           .msg_control = &control,
                           .msg_controllen = sizeof control};
  if (recvmsg(STDIN_FILENO, &message, MSG_CMSG_CLOEXEC) == 1 && CMSG_FIRSTHDR(&message))
    memcpy(&job, CMSG_DATA(&control.header), sizeof job);
  return job;
}

static bool do_job(int job, char *text, size_t size) {
  const char *const folder = text + 1;
  const size_t key_start = 1 + strlen(folder) + 1;
  const ocu_text key = {.data = text + key_start, .size = size - key_start};
  const ocu_source source = ocu_source_of_key(key.data);
  ocu_image image = {0};
  /* Another process may have compiled it meanwhile. */
  bool is_done = *folder && ocu_kernel_file_load(folder, &key, true, &image);
  if (!is_done && (is_done = compiler_is_ready() && driver->compile(&source, &image) == OCU_OK) &&
      *folder)
    ocu_disk_cache_store(folder, &key, &image);
  is_done = is_done && pwrite(job, image.bytes, image.size, (off_t)size) == (ssize_t)image.size;
  free(image.bytes);
  free(image.symbol);
  return is_done;
}

static void serve_job(int job) {
  const size_t size = (size_t)lseek(job, 0, SEEK_END);
  char *const text = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, job, 0);
  if (text == MAP_FAILED)
    exit(EXIT_FAILURE); /* which Octave notices */
  text[0] = do_job(job, text, size) ? OCU_JOB_DONE : OCU_JOB_FAILED;
  munmap(text, size);
  close(job);
}

static struct {
  int jobs[OCU_MOST_DEFERRED_JOBS];
  atomic_int count;
  atomic_int next;
} deferred;

static void *serve_jobs(void *unused) {
  for (int job; (job = receive_job()) >= 0;) {
    char outcome = OCU_JOB_WAITING;
    const int place =
        pread(job, &outcome, 1, 0) == 1 && outcome == OCU_JOB_DEFERRED ? deferred.count++ : INT_MAX;
    if (place < OCU_MOST_DEFERRED_JOBS)
      deferred.jobs[place] = job;
    else
      serve_job(job);
  }
  return unused;
}

static void *serve_deferred_jobs(void *unused) {
  for (int k; (k = deferred.next++) < deferred.count && k < OCU_MOST_DEFERRED_JOBS;)
    serve_job(deferred.jobs[k]);
  return unused;
}

static size_t idle_cores(void) {
  const size_t cores = ocu_usable_cores();
  return cores <= BUSY_CORES                 ? 1
         : cores - BUSY_CORES < MOST_SERVERS ? cores - BUSY_CORES
                                             : MOST_SERVERS;
}

/* One process at a time does this, and goes on after Octave has exited. */
static void *build_into_cache(void *folder) {
  const int lock = open(folder, O_RDONLY | O_CLOEXEC);
  if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0 && compiler_is_ready())
    ocu_prebuild(driver, capability, folder, NULL, (idle_cores() + 1) / 2);
  close(lock);
  return NULL;
}

/* Whoever reads one of Octave's pipes to its end must not wait for this process. */
static void close_inherited_files(void) {
  DIR *const files = opendir("/proc/self/fd");
  if (!files)
    return;
  for (const struct dirent *file; (file = readdir(files));) {
    const int number = (int)strtol(file->d_name, NULL, 10);
    if (number > STDERR_FILENO && number != dirfd(files))
      close(number);
  }
  closedir(files);
}

static int serve(bool builds) {
  static char folder[PATH_MAX + 1];
  ocu_text cache = {0};
  builds = builds && ocu_cache_limit() >= ROOM_FOR_FIXED_KERNELS &&
           ocu_kernel_cache_folder(&cache) && realpath(cache.data, folder);
  ocu_text_free(&cache);
  folder[strlen(folder)] = '/';
  close_inherited_files();
  /* Not by daemon: Linux gives each session an equal share, whatever its priority. */
  const pid_t child = chdir("/") == 0 ? fork() : -1;
  if (child != 0)
    return child > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
  setpriority(PRIO_PROCESS, 0, LOWEST_PRIORITY);
  pthread_t builder;
  builds = builds && pthread_create(&builder, NULL, build_into_cache, folder) == 0;
  ocu_run_threads(serve_jobs, NULL, idle_cores());
  ocu_run_threads(serve_deferred_jobs, NULL, idle_cores());
  if (builds)
    pthread_join(builder, NULL);
  return EXIT_SUCCESS;
}

/* Without a compiler the package still installs, and gpu_doctor says what is wrong. */
static int build(const char *shared) {
  ocu_text folder = {0};
  ocu_text shared_folder = {0};
  if (shared) {
    mkdir(shared, S_IRWXU);
    ocu_text_print(&shared_folder, "%s/", shared);
  }
  const bool is_built = compiler_is_ready() && ocu_prebuilt_folder(&folder) &&
                        ocu_prebuild(driver, capability, folder.data, shared_folder.data,
                                     ocu_usable_cores()) == OCU_OK;
  if (!is_built)
    fprintf(stderr, "kernel-compiler: %s\n", ocu_message());
  ocu_text_free(&folder);
  ocu_text_free(&shared_folder);
  return is_built || !has_compiler ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **words) {
  const char *const command = count > 2 ? words[1] : "";
  capability = count > 2 ? (int)strtol(words[2], NULL, 10) : 0;
  driver = capability > 0 ? &ocu_cuda_driver : &ocu_emulator_driver;
  if (driver->choose_target)
    driver->choose_target(capability);
  if (driver->compile && strcmp(command, "build") == 0)
    return build(words[3]);
  if (driver->compile && (strcmp(command, "serve") == 0 || strcmp(command, "serve-and-build") == 0))
    return serve(strcmp(command, "serve") != 0);
  fputs("usage: kernel-compiler build|serve|serve-and-build emulator|CAPABILITY [FOLDER]\n",
        stderr);
  return EXIT_FAILURE;
}
