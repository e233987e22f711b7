/* Records the commands that run, with slots in place of their buffers, so that src/replay can run
   them on other data. A recording changes no result. Where it meets something that it could not
   repeat it is abandoned, and the work goes on without it. */
#ifndef OCU_RUN_RECORDING_H
#define OCU_RUN_RECORDING_H

#include "core/status.h"

OCU_BEGIN_C
#include "compile/command.h"

enum { OCU_MOST_GUARDED_BYTES = 4096 };

typedef enum {
  OCU_SLOT_TEMPORARY, /* a command makes it */
  OCU_SLOT_ARGUMENT,
  OCU_SLOT_CONSTANT, /* the recording holds it, so it never changes */
} ocu_slot_kind;

typedef struct {
  ocu_slot_kind kind;
  ocu_type type; /* of an argument */
  size_t bytes;
  ocu_buffer *buffer;     /* a reference; between replays, only of a slot that is fixed */
  int64_t most_subscript; /* unless 0, an argument must hold subscripts up to this */
  bool is_result;
  bool is_fixed;               /* it has the same buffer in every replay */
  const ocu_command *last_use; /* set by the plan */
} ocu_slot;

typedef struct {
  ocu_command_list commands;
  ocu_slot *slots;
  int slot_count;
  int slot_room;
  uint64_t number;
  uint64_t generation;
  uint64_t last_old_birth;  /* of a buffer */
  uint64_t first_parameter; /* the rest follow it */
  int64_t branch_count;
  ocu_array *branches_hold; /* whether those that no guard has checked yet went the same way */
  ocu_source_line first_unchecked;
  size_t host_bytes;
  size_t uploaded_bytes;
  char obstacle[256]; /* why it was abandoned, or empty */
} ocu_recording;

typedef struct {
  ocu_recording *active; /* NULL too while one is suspended, or once it is abandoned */
  bool can_call_back;    /* the caller will take OCU_UNRECORDABLE, and make a callback instead */
} ocu_recorder_state;
extern ocu_recorder_state ocu_recorder;

void ocu_recording_start(ocu_recording *recording);
void ocu_recording_clear(ocu_recording *recording);

/* These need an active recording, and abandon it if they fail. */

/* WHY follows "because", as in "it prints". */
void ocu_recording_abandon(const char *why);
/* For work that is no command. Gives OCU_UNRECORDABLE if the caller can call back. */
ocu_status ocu_record_opaque_work(void);
/* Takes over commands that have run. */
void ocu_record_commands(ocu_command_list *list);
/* The host has read these BYTES, which are all of BUFFER. */
void ocu_record_guard(ocu_buffer *buffer, const void *bytes);
/* The host has made WRITES from READS. A buffer may be NULL. */
void ocu_record_callback(int number, ocu_buffer *const *reads, int read_count,
                         ocu_buffer *const *writes, int write_count);
void ocu_record_upload(ocu_buffer *buffer);
/* These give the slot, or OCU_NONE for a null buffer or a failure. */
int ocu_record_argument(ocu_buffer *buffer, ocu_type type);
int ocu_record_result(ocu_buffer *buffer);
/* A new number for the parameter field of a constant. */
uint64_t ocu_record_parameter(void);

/* The buffer's slot in the active recording, or NULL. Accepts NULL. */
ocu_slot *ocu_recorded_slot(const ocu_buffer *buffer);
/* Whether it will hold the same in every replay. Accepts NULL. */
bool ocu_is_constant_in_replays(const ocu_buffer *buffer);

OCU_END_C
#endif
