/* libFuzzer inside Octave, for parsers that are written in Octave.

     __fuzz__ (TARGET, OPTION, ...)   calls TARGET (TEXT) with each input; an error is a finding
     __fuzz__ (PLACE)                 tells the fuzzer that the code has reached this number */
#include <mex.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PLACES = 4096, MAX_OPTIONS = 32 };

int LLVMFuzzerRunDriver(int *count, char ***words, int (*test)(const uint8_t *, size_t));

static uint8_t visits[PLACES] __attribute__((used, section("__libfuzzer_extra_counters")));
static const char *target;

static int run_target(const uint8_t *data, size_t size) {
  mxArray *text = mxCreateCharArray(2, (const mwSize[]){1, (mwSize)size});
  if (size > 0)
    memcpy(mxGetData(text), data, size);
  if (mexCallMATLABWithTrap(0, NULL, 1, &text, target))
    abort();
  mxDestroyArray(text);
  return 0;
}

/* libFuzzer saves an input from these signals' handlers, and leaves alone any that Octave set. */
static void hand_over(int number) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, number);
  signal(number, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  (void)nlhs;
  (void)plhs;
  if (nrhs < 1 || nrhs > MAX_OPTIONS)
    mexErrMsgTxt("a place, or a target and its options, are needed");
  if (!mxIsChar(prhs[0])) {
    visits[(size_t)mxGetScalar(prhs[0]) % PLACES]++;
    return;
  }
  char *options[MAX_OPTIONS + 1] = {0};
  char **words = options;
  for (int k = 0; k < nrhs; k++)
    options[k] = mxArrayToString(prhs[k]);
  target = options[0];
  hand_over(SIGABRT);
  hand_over(SIGALRM);
  hand_over(SIGSEGV);
  LLVMFuzzerRunDriver(&nrhs, &words, run_target);
}
