#include "launch/output.h"

#include <pthread.h>
#include <stdio.h>

#include "core/text.h"

static FILE *capture, *original;
static int depth;
static pthread_t owner;
static ocu_output_writer write_out;
static ocu_text held; /* from other threads; the stream's lock guards it */

static void release_held(void) {
  if (held.size > 0)
    write_out(held.data, held.size);
  ocu_text_free(&held);
}

static ssize_t receive(void *cookie, const char *text, size_t size) {
  (void)cookie;
  ocu_text_append(&held, text, size);
  if (pthread_equal(pthread_self(), owner))
    release_held();
  return (ssize_t)size;
}

void ocu_output_begin(ocu_output_writer writer) {
  if (depth++ > 0)
    return;
  if (!capture && (capture = fopencookie(NULL, "w", (cookie_io_functions_t){.write = receive})))
    setvbuf(capture, NULL, _IONBF, 0);
  owner = pthread_self();
  write_out = writer;
  original = stdout;
  if (capture)
    stdout = capture;
}

void ocu_output_end(void) {
  if (--depth > 0 || !capture)
    return;
  stdout = original;
  flockfile(capture);
  release_held();
  funlockfile(capture);
}
