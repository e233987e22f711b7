#include "device/emulator/team.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "core/setting.h"
#include "device/emulator/block.h"

enum { MAX_TEAM = 1024 };

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t job_posted, helpers_left;
  ocu_job *job;
  bool is_taken;
  uint64_t jobs_posted;
  int helpers, busy_helpers;
} team_state;

#define NEW_TEAM                                                                                   \
  {                                                                                                \
    .lock = PTHREAD_MUTEX_INITIALIZER, .job_posted = PTHREAD_COND_INITIALIZER,                     \
    .helpers_left = PTHREAD_COND_INITIALIZER                                                       \
  }
static team_state team = NEW_TEAM;
static int team_size;

static void forget_helpers(void) {
  team = (team_state)NEW_TEAM;
}

static void measure_team(void) {
  const char *const setting = getenv("OCTAVE_CUDA_EMULATOR_THREADS");
  const long asked = setting ? strtol(setting, NULL, 10) : 0;

  if (asked >= 1)
    team_size = asked < MAX_TEAM ? (int)asked : MAX_TEAM;
  else
    team_size = (int)ocu_usable_cores();
  pthread_atfork(NULL, NULL, forget_helpers);
}

int ocu_team_size(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, measure_team);
  return team_size;
}

static void *help(void *unused) {
  uint64_t jobs_seen = 0;
  pthread_mutex_lock(&team.lock);
  for (;;) {
    while (!team.job || team.jobs_posted == jobs_seen)
      pthread_cond_wait(&team.job_posted, &team.lock);
    jobs_seen = team.jobs_posted;
    ocu_job *const job = team.job;
    team.busy_helpers++;
    pthread_mutex_unlock(&team.lock);
    ocu_run_blocks(job);
    pthread_mutex_lock(&team.lock);
    if (--team.busy_helpers == 0)
      pthread_cond_signal(&team.helpers_left);
  }
  return unused;
}

/* Helpers take only the signals that their own kernels raise. */
static void hire_helpers(int count) {
  sigset_t blocked;
  sigset_t earlier;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGBUS);
  sigdelset(&blocked, SIGFPE);
  sigdelset(&blocked, SIGILL);
  pthread_sigmask(SIG_SETMASK, &blocked, &earlier);
  for (pthread_t thread; team.helpers < count && pthread_create(&thread, NULL, help, NULL) == 0;) {
    pthread_detach(thread);
    team.helpers++;
  }
  pthread_sigmask(SIG_SETMASK, &earlier, NULL);
}

static bool post(ocu_job *job) {
  const uint64_t size = (uint64_t)ocu_team_size();
  const int wanted = (int)(job->blocks < size ? job->blocks : size) - 1;
  if (wanted == 0)
    return false;
  pthread_mutex_lock(&team.lock);
  const bool is_free = !team.is_taken;
  if (is_free) {
    if (team.helpers < wanted)
      hire_helpers(wanted);
    team.is_taken = true;
    team.job = job;
    team.jobs_posted++;
  }
  pthread_mutex_unlock(&team.lock);
  for (int k = 0; is_free && k < wanted; k++)
    pthread_cond_signal(&team.job_posted);
  return is_free;
}

bool ocu_team_run(ocu_job *job) {
  if (!post(job))
    return ocu_run_blocks(job);
  const bool has_run = ocu_run_blocks(job);
  /* A helper that has not woken yet is not waited for, which keeps small launches cheap. */
  pthread_mutex_lock(&team.lock);
  team.job = NULL;
  while (team.busy_helpers)
    pthread_cond_wait(&team.helpers_left, &team.lock);
  team.is_taken = false;
  pthread_mutex_unlock(&team.lock);
  return has_run;
}
