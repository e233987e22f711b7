/* Domain errors, such as the square root of a negative real. A result's class cannot wait for its
   data, so a kernel notes the error in host memory, and the host learns of it at its next wait.
   Each buffer carries a taint: the checks that its value rests on. A read raises the first of those
   that has failed. */
#ifndef OCU_RUN_DOMAIN_H
#define OCU_RUN_DOMAIN_H

#include "core/host.h"
#include "device/pool.h"

OCU_BEGIN_C

/* Counted references. NULL is a sound value. */
typedef struct ocu_taint ocu_taint;

/* Room for the next kernel's COUNT checks. A failing one writes its operation's number plus one.
   This may wait for the device. */
ocu_status ocu_domain_reserve(int count, int **first);
/* The check that writes FLAG, made before the host next waits. */
ocu_status ocu_domain_new_check(const int *flag, ocu_source_line line, ocu_taint **check);
/* Adds OTHER to *TAINT. Of two failed checks, the one that was added first is raised. */
ocu_status ocu_taint_add(ocu_taint **taint, ocu_taint *other);
void ocu_taint_release(ocu_taint *taint);
/* BUFFER's taint, or NULL once it is known to be sound. It is no new reference. Accepts NULL, and
   may wait for the device. */
ocu_status ocu_taint_of(ocu_buffer *buffer, ocu_taint **taint);

/* Whether the buffer is known to be faulty. */
bool ocu_domain_is_faulty(ocu_buffer *buffer);
/* Fails if the buffer is known to be faulty. Accepts NULL. */
ocu_status ocu_domain_check_buffer(ocu_buffer *buffer);
/* A wait decides every check, so between these none is taken: their kernels are yet to be launched.
 */
enum { OCU_MOST_BATCHED_CHECKS = 1024 };
ocu_status ocu_domain_begin_batch(int check_count);
void ocu_domain_end_batch(void);
/* Fails, once, for the faulty values that no read has told of. The device must be idle. */
ocu_status ocu_domain_report(void);
/* While it is on, a failed read has told nobody, since its caller drops the error. */
void ocu_domain_withhold(bool is_on);

/* A call whose kernels the graph cannot see into, such as a library's or a user's. Whatever it
   writes is tainted by whatever it reads, and any wait inside it is a read of that. Calls nest. */
enum { OCU_CALL_OUTPUTS = 32 };
typedef struct ocu_opaque_call {
  ocu_taint *read;
  int output_count;
  ocu_buffer *outputs[OCU_CALL_OUTPUTS]; /* weak references */
  struct ocu_opaque_call *outer;
} ocu_opaque_call;

void ocu_opaque_call_begin(ocu_opaque_call *call);
void ocu_opaque_call_end(ocu_opaque_call *call);
/* Both accept NULL, and do nothing outside a call. */
ocu_status ocu_opaque_call_reads(ocu_buffer *buffer);
ocu_status ocu_opaque_call_writes(ocu_buffer *buffer);

OCU_END_C
#endif
