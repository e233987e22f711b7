/* Runs of fused kernels that are one launch. So that few of their arguments change from one replay
   to the next, temporaries get fixed buffers, which slots share where their lives do not overlap.
 */
#ifndef OCU_REPLAY_SEGMENTS_H
#define OCU_REPLAY_SEGMENTS_H

#include "device/sequence.h"
#include "run/recording.h"

typedef struct ocu_segment {
  struct ocu_segment *next;
  ocu_command *first;
  ocu_command *last;
  int kernel_count;
  int step_count;
  int check_count;
  ocu_sequence sequence; /* empty until all its kernels are compiled */
  int specialized_count; /* of the kernels in it */
  ocu_buffer *partials;
} ocu_segment;

#define OCU_EACH_COMMAND(each, segment)                                                            \
  for (ocu_command *each = (segment)->first; each != (segment)->last->next; each = each->next)

/* Start it as {0}. */
typedef struct {
  ocu_segment *first;
  size_t fixed_bytes;
} ocu_segment_list;

/* Without memory to spare there are fewer segments, or none. */
void ocu_find_segments(ocu_recording *recording, ocu_segment_list *list);
void ocu_segments_clear(ocu_segment_list *list);
/* Makes those again for which specialized kernels have arrived. */
void ocu_segments_renew(ocu_segment_list *list);
/* All its slots must have buffers. Unless *HAS_RUN, its commands must run one by one this time. */
ocu_status ocu_segment_run(const ocu_recording *recording, ocu_segment *segment, bool *has_run);

#endif
