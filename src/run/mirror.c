#include "run/mirror.h"

#include <string.h>

#include "device/device.h"

enum { MIRRORS = 256 };

static const uint64_t kept_ticket = UINT64_MAX;

typedef struct {
  _Alignas(16) unsigned char bytes[16];
} slot;

static uint64_t last_ticket;

static slot *slot_for(uint64_t ticket) {
  return (slot *)ocu_device.fused.mirrors + ticket % MIRRORS;
}

ocu_status ocu_mirror_prepare(void) {
  return ocu_device_pin(&ocu_device.fused.mirrors, MIRRORS * sizeof(slot));
}

ocu_status ocu_mirror_reserve(ocu_buffer *buffer, void **mirror) {
  OCU_TRY(ocu_mirror_prepare());
  buffer->mirror_ticket = ++last_ticket;
  *mirror = slot_for(last_ticket);
  return OCU_OK;
}

const void *ocu_mirror_of(const ocu_buffer *buffer) {
  const uint64_t ticket = buffer->mirror_ticket;
  if (ticket == kept_ticket)
    return buffer->mirrored;
  return ticket != 0 && last_ticket - ticket < MIRRORS ? slot_for(ticket) : NULL;
}

void ocu_mirror_keep(ocu_buffer *buffer) {
  memmove(buffer->mirrored, ocu_mirror_of(buffer), sizeof buffer->mirrored);
  buffer->mirror_ticket = kept_ticket;
}

bool ocu_mirror_is_kept(const ocu_buffer *buffer) {
  return buffer->mirror_ticket == kept_ticket;
}
