/* The launch thread. A call that gives the card work takes as long as several of Octave's
   operations, so Octave's thread leaves it here as a request, and goes on. Requests run in order.
   Only a call that has worked before may be posted, since its caller cannot hear of a failure.
   Other threads may only drain the queue. */
#ifndef OCU_DEVICE_QUEUE_H
#define OCU_DEVICE_QUEUE_H

#include <stdbool.h>
#include <stddef.h>

#include "core/status.h"

OCU_BEGIN_C

enum { OCU_REQUEST_BYTES = (64 << 10) + 128 };

/* It runs on any thread, and must not drain the queue. */
typedef ocu_status (*ocu_request)(void *record);

/* The thread starts at first need, and calls PREPARE first. */
void ocu_queue_open(ocu_status (*prepare)(void));
/* Runs what is left, ends the thread and forgets a failure. */
void ocu_queue_close(void);
/* Pauses nest. During one, nothing is queued. */
void ocu_queue_pause(bool is_starting);

/* Room for REQUEST's record, to fill and then post. If it is NULL, make the call at once. */
void *ocu_queue_reserve(ocu_request request);
void ocu_queue_post(void);
/* Both steps, for a record that is ready. */
bool ocu_queue_post_copy(ocu_request request, const void *record, size_t bytes);
/* Runs any call after the queued ones, and gives its status. While the thread is awake it runs
   there, since moving the driver's data between cores costs more than handing the call over. */
ocu_status ocu_queue_call(ocu_request request, void *record);

/* Returns once every request has run, as it must before any other call reaches the card. After an
   request has failed, arrays lack their values, so from then on this gives OCU_CONTEXT_LOST. */
ocu_status ocu_queue_drain(void);

OCU_END_C
#endif
