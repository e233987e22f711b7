/* Launches that are always made together. On a card they are one CUDA graph. */
#ifndef OCU_DEVICE_SEQUENCE_H
#define OCU_DEVICE_SEQUENCE_H

#include "device/kernel.h"

/* Start one as {0}. */
typedef struct {
  ocu_graph_node *nodes;
  size_t count;
  uint64_t bytes_moved;
  ocu_graph *graph; /* made at the first launch */
  const ocu_driver *driver;
  uint64_t generation;
} ocu_sequence;

/* Copies the kernel's one ARGUMENT. */
ocu_status ocu_sequence_add(ocu_sequence *sequence, const ocu_kernel *kernel,
                            const ocu_launch *launch, const void *argument, size_t bytes);
/* Launch K takes ARGUMENT from now on. After a failure the sequence must be cleared. */
ocu_status ocu_sequence_update(ocu_sequence *sequence, size_t k, const void *argument);
/* The launches are counted, but no observer sees them. */
ocu_status ocu_sequence_launch(ocu_sequence *sequence);
void ocu_sequence_clear(ocu_sequence *sequence);

#endif
