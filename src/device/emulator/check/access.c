/* Checked code calls in here before each load and store. */
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "device/emulator/check/finding.h"
#include "device/emulator/check/races.h"

enum { RECENT_REGIONS = 16, RECENT_PAGES = 64, PAGE_SHIFT = 12 };

static const char *verb(int how) {
  return how & OCU_EMU_WRITE ? "write" : "read";
}

static bool is_gone(const ocu_region *region) {
  return region->is_freed || (region->is_drivers && region->used_bytes == 0);
}

/* Literals, constant tables and virtual tables, which the card would have its own copy of. */
static int find_constants(struct dl_phdr_info *module, size_t size, void *data) {
  (void)size;
  ocu_region *const region = data;
  for (int k = 0; k < module->dlpi_phnum; k++) {
    const ElfW(Phdr) *const part = &module->dlpi_phdr[k];
    const uintptr_t start = module->dlpi_addr + part->p_vaddr;
    const bool is_constant =
        part->p_type == PT_GNU_RELRO || (part->p_type == PT_LOAD && !(part->p_flags & PF_W));
    if (is_constant && (uintptr_t)region->start - start < part->p_memsz) {
      *region = (ocu_region){.start = (char *)start,
                             .bytes = part->p_memsz,
                             .used_bytes = part->p_memsz,
                             .kind = OCU_REGION_VARIABLE};
      return 1;
    }
  }
  return 0;
}

static bool is_mapped(const void *address) {
  const uintptr_t page = (uintptr_t)address & -(uintptr_t)getpagesize();
  return msync((void *)page, 1, MS_ASYNC) == 0;
}

OCU_ON_FIBER static ocu_region find_or_report(ocu_worker *worker, const char *address, size_t bytes,
                                              int how, const void *site) {
  const unsigned thread = ocu_worker_thread(worker);
  ocu_region region = {.start = (char *)address};
  if (!ocu_memory_find(address, &region) && !dl_iterate_phdr(find_constants, &region)) {
    if ((uintptr_t)address >> PAGE_SHIFT == 0)
      ocu_find_in_kernel(worker, thread, site, "%s through a null pointer", verb(how));
    ocu_find_in_kernel(worker, thread, site,
                       is_mapped(address)
                           ? "%s of host memory at %p: a host pointer is used in a kernel, or an "
                             "index is far out of bounds"
                           : "%s out of bounds at %p, far from all device memory",
                       verb(how), (const void *)address);
  }
  if (is_gone(&region))
    ocu_find_in_kernel(worker, thread, site, "use after free: %s of device memory that was freed",
                       verb(how));
  if (!ocu_region_holds(&region, address, bytes))
    ocu_find_in_kernel(worker, thread, site,
                       "%s out of bounds: %zu bytes at offset %td of %s, which has %zu bytes",
                       verb(how), bytes, address - region.start,
                       region.name ? region.name : "an allocation", region.used_bytes);
  return region;
}

/* One launch is checked at a time, so its threads can share the recent regions. */
OCU_ON_FIBER static void check_in_kernel(ocu_worker *worker, const char *address, size_t bytes,
                                         int how, const void *site) {
  static ocu_region recent[RECENT_REGIONS];
  static uint64_t version;
  static unsigned found;
  ocu_races_confirm(worker);
  if (ocu_worker_stacks_hold(worker, address))
    return;
  if (version != ocu_memory_version()) {
    version = ocu_memory_version();
    memset(recent, 0, sizeof recent);
  }
  const ocu_region *region = recent;
  while (region < recent + RECENT_REGIONS && !ocu_region_holds(region, address, bytes))
    region++;
  if (region == recent + RECENT_REGIONS) {
    const unsigned slot = found++ % RECENT_REGIONS;
    recent[slot] = find_or_report(worker, address, bytes, how, site);
    region = &recent[slot];
  }
  if (!(how & OCU_EMU_UNALIGNED) && (uintptr_t)address % bytes)
    ocu_find_in_kernel(worker, ocu_worker_thread(worker), site,
                       "misaligned %s: %zu bytes at offset %td", verb(how), bytes,
                       address - region->start);
  if (region->kind == OCU_REGION_SHARED && region->shadow)
    ocu_races_access(worker, region, address, bytes, how & ~OCU_EMU_UNALIGNED, site);
}

static void check_on_host(const char *address, int how, const void *site) {
  static _Thread_local uintptr_t host_pages[RECENT_PAGES];
  static _Thread_local uint64_t version;
  const uintptr_t page = (uintptr_t)address >> PAGE_SHIFT;
  if (version != ocu_memory_version()) {
    version = ocu_memory_version();
    memset(host_pages, 0, sizeof host_pages);
  }
  if (host_pages[page % RECENT_PAGES] == page)
    return;
  ocu_region region;
  if (!ocu_memory_find(address, &region) || region.kind != OCU_REGION_DEVICE) {
    host_pages[page % RECENT_PAGES] = page;
    return;
  }
  char what[128];
  snprintf(what, sizeof what, "%s of device memory: a device pointer is used on the host",
           verb(how));
  ocu_find_on_host(site, what);
}

OCU_ON_FIBER void ocu_emu_check_access(const void *address, size_t bytes, int how,
                                       const void *site) {
  ocu_worker *const worker = ocu_worker_in_kernel();
  if (!bytes)
    return;
  if (!worker && !(how & OCU_EMU_HOST_MAY))
    check_on_host(address, how, site);
  else if (worker && worker->job->kernel->is_checked)
    check_in_kernel(worker, address, bytes, how & ~OCU_EMU_HOST_MAY, site);
}

void *ocu_emu_check_memmove(void *to, const void *from, size_t bytes) {
  ocu_emu_check_access(from, bytes, OCU_EMU_UNALIGNED, __builtin_return_address(0));
  ocu_emu_check_access(to, bytes, OCU_EMU_UNALIGNED | OCU_EMU_WRITE, __builtin_return_address(0));
  return memmove(to, from, bytes);
}

void *ocu_emu_check_memset(void *to, int byte, size_t bytes) {
  ocu_emu_check_access(to, bytes, OCU_EMU_UNALIGNED | OCU_EMU_WRITE, __builtin_return_address(0));
  return memset(to, byte, bytes);
}

void *ocu_emu_check_malloc(size_t bytes) {
  return ocu_worker_in_kernel() ? ocu_memory_allocate(bytes, OCU_REGION_DEVICE, false)
                                : malloc(bytes);
}

void ocu_emu_check_free(void *start) {
  ocu_region region;
  if (!start || !ocu_worker_in_kernel()) {
    if (start && ocu_memory_find(start, &region) && region.kind < OCU_REGION_REGISTERED)
      ocu_find_on_host(__builtin_return_address(0), "free is given memory that CUDA allocated");
    else
      free(start);
    return;
  }
  ocu_emu_check_access(start, 1, OCU_EMU_WRITE, __builtin_return_address(0));
  ocu_memory_release(start);
}
