#include "device/emulator/check/races.h"

#include <stdlib.h>
#include <string.h>

#include "device/emulator/check/finding.h"

enum { WARP = OCU_EMU_WARP_SIZE, MAX_COMPARED_BYTES = 64 };

typedef struct {
  uint64_t time;
  const void *site;
  uint16_t thread;
  uint8_t how;
} access;

typedef struct {
  access write, read, other_read;
} cell;

static uint64_t now, barrier_time;
static uint64_t meeting_times[OCU_EMU_MAX_THREADS][WARP];

static struct {
  const char *address; /* NULL for none */
  size_t bytes;
  char old_value[MAX_COMPARED_BYTES];
  access earlier, later;
  ocu_region region;
} overwrite;

void *ocu_races_new_shadow(size_t bytes) {
  return calloc(bytes, sizeof(cell));
}

void ocu_races_synchronize(void) {
  barrier_time = now;
  overwrite.address = NULL;
}

void ocu_races_warp_met(unsigned warp, uint32_t lanes) {
  for (unsigned a = 0; a < WARP; a++)
    for (unsigned b = 0; b < WARP && lanes >> a & 1; b++)
      if (lanes >> b & 1)
        meeting_times[warp * WARP + a][b] = now;
}

static bool is_race(const access *earlier, const access *later) {
  const int deliberate = OCU_EMU_ATOMIC | OCU_EMU_VOLATILE;
  if (earlier->time <= barrier_time || earlier->thread == later->thread ||
      (earlier->how & deliberate && later->how & deliberate))
    return false;
  if (earlier->thread / WARP != later->thread / WARP)
    return true;
  return !((earlier->how | later->how) & OCU_EMU_VOLATILE) &&
         earlier->time > meeting_times[earlier->thread][later->thread % WARP];
}

OCU_ON_FIBER static void report(ocu_worker *worker, const ocu_region *region, const char *address,
                                const access *earlier, const access *later) {
  const uint3 other = ocu_unflatten(earlier->thread, worker->block.size);
  ocu_find_in_kernel(worker, later->thread, later->site,
                     "shared-memory race: it %s byte %td of %s, which thread (%u,%u,%u) %s at %s "
                     "with no barrier between them",
                     later->how & OCU_EMU_WRITE ? "writes" : "reads", address - region->start,
                     region->name, other.x, other.y, other.z,
                     earlier->how & OCU_EMU_WRITE ? "wrote" : "read",
                     ocu_locate(earlier->site).text);
}

OCU_ON_FIBER void ocu_races_confirm(ocu_worker *worker) {
  const char *const address = overwrite.address;
  overwrite.address = NULL;
  if (address && memcmp(address, overwrite.old_value, overwrite.bytes) != 0)
    report(worker, &overwrite.region, address, &overwrite.earlier, &overwrite.later);
}

OCU_ON_FIBER void ocu_races_access(ocu_worker *worker, const ocu_region *region,
                                   const char *address, size_t bytes, int how, const void *site) {
  const access current = {++now, site, (uint16_t)ocu_worker_thread(worker), (uint8_t)how};
  cell *const cells = (cell *)region->shadow + (address - region->start);
  for (size_t k = 0; k < bytes; k++) {
    cell *const byte = &cells[k];
    if (is_race(&byte->write, &current)) {
      if (how != OCU_EMU_WRITE || bytes > MAX_COMPARED_BYTES)
        report(worker, region, address + k, &byte->write, &current);
      overwrite.address = address;
      overwrite.bytes = bytes;
      overwrite.earlier = byte->write;
      overwrite.later = current;
      overwrite.region = *region;
      memcpy(overwrite.old_value, address, bytes);
    }
    if (how & OCU_EMU_WRITE) {
      if (is_race(&byte->read, &current))
        report(worker, region, address + k, &byte->read, &current);
      if (is_race(&byte->other_read, &current))
        report(worker, region, address + k, &byte->other_read, &current);
      byte->write = current;
    } else {
      if (byte->read.thread != current.thread)
        byte->other_read = byte->read;
      byte->read = current;
    }
  }
}
