/* Kernels print to the C library's stdout, which Octave's pager, diary and evalc do not see. */
#ifndef OCU_LAUNCH_OUTPUT_H
#define OCU_LAUNCH_OUTPUT_H

#include <stddef.h>

#include "core/status.h"

OCU_BEGIN_C

/* Called only on the thread that began the capture. */
typedef void (*ocu_output_writer)(const char *text, size_t size);

/* Until the matching end, what is printed to stdout goes to WRITER. Captures nest. */
void ocu_output_begin(ocu_output_writer writer);
void ocu_output_end(void);

OCU_END_C
#endif
