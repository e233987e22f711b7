/* Texture objects, and fetches as the CUDA programming guide defines them. */
#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "device/emulator/memory.h"
#include "device/emulator/runtime/arrays.h"
#include "include/emulator/ocu/half_bits.h"

/* An object is its record's address, and above that a serial number that tells it from an earlier
   one there. The record is device memory, so a reset frees it. */
enum { ADDRESS_BITS = 48, WEIGHT_STEPS = 256 };

typedef struct {
  cudaTextureObject_t object;
  const char *elements;
  int64_t extent[3];
  size_t step[3];
  int layers; /* or 0; they lie along the third dimension */
  int channels;
  struct cudaChannelFormatDesc format;
  struct cudaTextureDesc how;
} texture_record;

static texture_record *record_of(cudaTextureObject_t object) {
  return (texture_record *)(uintptr_t)(object & ((1ULL << ADDRESS_BITS) - 1));
}

static void set_layout(texture_record *texture, struct cudaPitchedPtr rows,
                       const struct cudaChannelFormatDesc *format, size_t depth) {
  const size_t bytes = ocu_texel_bytes(format);
  *texture = (texture_record){
      .elements = rows.ptr,
      .extent = {(int64_t)(rows.xsize / bytes), (int64_t)rows.ysize, (int64_t)depth},
      .step = {bytes, rows.pitch, rows.pitch * rows.ysize},
      .channels = (int)bytes * 8 / format->x,
      .format = *format};
}

/* How much can be read from START, where a texture may begin. */
static size_t readable_bytes(const void *start) {
  ocu_region region;
  if ((uintptr_t)start % OCU_EMU_TEXTURE_ALIGNMENT || !ocu_memory_find(start, &region) ||
      !ocu_region_holds(&region, start, 1))
    return 0;
  return region.used_bytes - (size_t)((const char *)start - region.start);
}

static cudaError_t describe_array(cudaArray_const_t array, texture_record *texture) {
  OCU_REQUIRE(ocu_is_array(array), cudaErrorInvalidResourceHandle);
  set_layout(texture, ocu_array_rows(array), &array->format, ocu_at_least_one(array->extent.depth));
  texture->layers = array->flags & cudaArrayLayered ? (int)array->extent.depth : 0;
  return cudaSuccess;
}

/* Old sources bind more than they allocated. What lies beyond reads as zeros. */
static cudaError_t describe_linear(const struct cudaResourceDesc *where, texture_record *texture) {
  const __auto_type linear = where->res.linear;
  const size_t readable = readable_bytes(linear.devPtr);
  OCU_REQUIRE(ocu_texel_bytes(&linear.desc), cudaErrorInvalidChannelDescriptor);
  OCU_REQUIRE(readable &&
                  linear.sizeInBytes / ocu_texel_bytes(&linear.desc) <= OCU_EMU_MAX_TEXTURE_LINEAR,
              cudaErrorInvalidValue);
  const size_t bytes = linear.sizeInBytes < readable ? linear.sizeInBytes : readable;
  set_layout(texture, make_cudaPitchedPtr(linear.devPtr, bytes, bytes, 1), &linear.desc, 1);
  return cudaSuccess;
}

static cudaError_t describe_pitched(const struct cudaResourceDesc *where, texture_record *texture) {
  const __auto_type pitched = where->res.pitch2D;
  const size_t row = pitched.width * ocu_texel_bytes(&pitched.desc);
  OCU_REQUIRE(ocu_texel_bytes(&pitched.desc), cudaErrorInvalidChannelDescriptor);
  OCU_REQUIRE(pitched.width - 1 < OCU_EMU_MAX_TEXTURE_WIDTH &&
                  pitched.height - 1 < OCU_EMU_MAX_TEXTURE_HEIGHT && row <= pitched.pitchInBytes &&
                  pitched.pitchInBytes <= OCU_EMU_MAX_TEXTURE_PITCH &&
                  pitched.pitchInBytes % OCU_EMU_TEXTURE_PITCH_ALIGNMENT == 0 &&
                  pitched.pitchInBytes * (pitched.height - 1) + row <=
                      readable_bytes(pitched.devPtr),
              cudaErrorInvalidValue);
  set_layout(texture,
             make_cudaPitchedPtr(pitched.devPtr, pitched.pitchInBytes, row, pitched.height),
             &pitched.desc, 1);
  return cudaSuccess;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object,
                                    const struct cudaResourceDesc *where,
                                    const struct cudaTextureDesc *how,
                                    const struct cudaResourceViewDesc *view) {
  static atomic_ullong serial;
  OCU_REQUIRE(object && where && how, cudaErrorInvalidValue);
  OCU_REQUIRE(!view && !how->sRGB, cudaErrorNotSupported);
  texture_record texture = {0};
  cudaError_t error = cudaErrorInvalidValue;
  if (where->resType == cudaResourceTypeArray)
    error = describe_array(where->res.array.array, &texture);
  else if (where->resType == cudaResourceTypeLinear)
    error = describe_linear(where, &texture);
  else if (where->resType == cudaResourceTypePitch2D)
    error = describe_pitched(where, &texture);
  OCU_REQUIRE(error == cudaSuccess, error);
  const bool is_whole = texture.format.f != cudaChannelFormatKindFloat;
  const bool is_scaled = how->readMode == cudaReadModeNormalizedFloat;
  OCU_REQUIRE(!is_scaled || (is_whole && texture.format.x < 32), cudaErrorInvalidNormSetting);
  OCU_REQUIRE(!is_whole || is_scaled || how->filterMode == cudaFilterModePoint,
              cudaErrorInvalidFilterSetting);
  texture.how = *how;
  texture_record *record = NULL;
  error = cudaMalloc((void **)&record, sizeof *record);
  OCU_REQUIRE(error == cudaSuccess, error);
  *object = texture.object = (uintptr_t)record | ++serial << ADDRESS_BITS;
  *record = texture;
  return cudaSuccess;
}

/* One that a reset has freed is passed over. */
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object) {
  texture_record *const record = record_of(object);
  ocu_region region;
  const bool exists = ocu_memory_find(record, &region) && region.start == (char *)record &&
                      ocu_region_holds(&region, record, sizeof *record) && record->object == object;
  return exists ? cudaFree(record) : cudaDeviceSynchronize();
}

OCU_ON_FIBER static const texture_record *live_record(cudaTextureObject_t object) {
  const texture_record *const record = record_of(object);
  if (record && record->object == object)
    return record;
  ocu_fault_stop(ocu_worker_in_kernel(), cudaErrorIllegalAddress,
                 "a fetch from a texture object that does not exist");
}

OCU_ON_FIBER static ocu_emu_texel decode(const texture_record *texture, const char *element) {
  const int bits = texture->format.x;
  const bool is_signed = texture->format.f == cudaChannelFormatKindSigned;
  ocu_emu_texel texel = {0};
  for (int k = 0; k < texture->channels; k++) {
    const void *const part = element + k * bits / 8;
    texel.whole[k] = bits == 32   ? *(const int32_t *)part
                     : bits == 16 ? (is_signed ? *(const int16_t *)part : *(const uint16_t *)part)
                                  : (is_signed ? *(const int8_t *)part : *(const uint8_t *)part);
    if (texture->how.readMode == cudaReadModeNormalizedFloat)
      texel.real[k] = fmaxf((float)texel.whole[k] / (float)((1LL << (bits - is_signed)) - 1), -1);
    else if (bits == 16 && texture->format.f == cudaChannelFormatKindFloat)
      texel.real[k] = ocu_half_value((unsigned short)texel.whole[k]);
  }
  return texel;
}

OCU_ON_FIBER ocu_emu_texel ocu_emu_fetch(cudaTextureObject_t object, int x) {
  const texture_record *const texture = live_record(object);
  return x >= 0 && x < texture->extent[0]
             ? decode(texture, texture->elements + (size_t)x * texture->step[0])
             : (ocu_emu_texel){0};
}

/* -1 for the border. Only normalized coordinates wrap or mirror. */
OCU_ON_FIBER static int64_t addressed(const texture_record *texture, int dim, int64_t index) {
  const int64_t extent = texture->extent[dim];
  const enum cudaTextureAddressMode mode = texture->how.addressMode[dim];
  if (index >= 0 && index < extent)
    return index;
  if (mode == cudaAddressModeBorder || extent == 0)
    return -1;
  if (mode == cudaAddressModeClamp || !texture->how.normalizedCoords)
    return index < 0 ? 0 : extent - 1;
  const int64_t period = mode == cudaAddressModeWrap ? extent : 2 * extent;
  const int64_t phase = (index % period + period) % period;
  return phase < extent ? phase : period - 1 - phase;
}

/* The texels on either side of a coordinate, and the weight of the second. */
typedef struct {
  int64_t index[2];
  float weight;
} neighbours;

OCU_ON_FIBER static neighbours locate(const texture_record *texture, int dim, float coordinate) {
  const double farthest = 0x1p40;
  double x = isnan(coordinate) ? 0 : coordinate;
  if (texture->how.normalizedCoords)
    x *= (double)texture->extent[dim];
  x = x < -farthest ? -farthest : x > farthest ? farthest : x;
  const bool blends = texture->how.filterMode == cudaFilterModeLinear;
  if (blends)
    x = floor((x - 0.5) * WEIGHT_STEPS + 0.5) / WEIGHT_STEPS;
  const double first = floor(x);
  return (neighbours){
      {addressed(texture, dim, (int64_t)first), addressed(texture, dim, (int64_t)first + 1)},
      blends ? (float)(x - first) : 0};
}

OCU_ON_FIBER ocu_emu_texel ocu_emu_sample(cudaTextureObject_t object, int rank, float x, float y,
                                          float z, int layer) {
  const texture_record *const texture = live_record(object);
  /* A card reads a line at y = 0 of a plane, where the filter takes half from the border. */
  const bool is_line_in_border = rank == 1 && texture->how.addressMode[1] == cudaAddressModeBorder;
  const float coordinates[] = {x, is_line_in_border ? 0 : y, z};
  rank += is_line_in_border;
  neighbours along[3] = {0};
  if (texture->layers && layer > 0)
    along[2].index[0] = layer < texture->layers ? layer : texture->layers - 1;
  for (int dim = 0; dim < rank && dim < 3; dim++)
    along[dim] = locate(texture, dim, coordinates[dim]);
  double sums[4] = {0};
  for (int corner = 0; corner < 1 << rank; corner++) {
    double weight = 1;
    bool is_border = false;
    size_t offset = 0;
    for (int dim = 0; dim < 3; dim++) {
      const int side = corner >> dim & 1;
      weight *= side ? along[dim].weight : 1 - along[dim].weight;
      is_border |= along[dim].index[side] < 0;
      offset += (size_t)along[dim].index[side] * texture->step[dim];
    }
    if (weight == 0)
      continue;
    ocu_emu_texel texel;
    if (is_border)
      memcpy(&texel, texture->how.borderColor, sizeof texel);
    else
      texel = decode(texture, texture->elements + offset);
    if (weight == 1)
      return texel;
    for (int k = 0; k < texture->channels; k++)
      sums[k] += weight * texel.real[k];
  }
  return (ocu_emu_texel){{(float)sums[0], (float)sums[1], (float)sums[2], (float)sums[3]}};
}
