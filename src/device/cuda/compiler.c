#include "config.h"

#include "device/cuda/compiler.h"

#include <limits.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/host.h"
#include "device/cuda/library.h"

// clang-format off
#define FUNCTIONS(X)                                                                               \
  X(nvrtcVersion) X(nvrtcGetErrorString) X(nvrtcGetNumSupportedArchs) X(nvrtcGetSupportedArchs)    \
  X(nvrtcCreateProgram) X(nvrtcDestroyProgram) X(nvrtcAddNameExpression) X(nvrtcCompileProgram)    \
  X(nvrtcGetProgramLogSize) X(nvrtcGetProgramLog) X(nvrtcGetLoweredName)                           \
  X(nvrtcGetCUBINSize) X(nvrtcGetCUBIN) X(nvrtcGetPTXSize) X(nvrtcGetPTX)
// clang-format on

enum { MAX_OPTIONS = 256, MAX_ARCHITECTURES = 128 };

static struct { FUNCTIONS(OCU_FUNCTION_MEMBER) } nvrtc;
/* Null before CUDA 12.8, whose compilations run to their end. */
static nvrtcResult (*set_flow_callback)(nvrtcProgram, int (*)(void *, void *), void *);
static int card_capability;
static bool makes_machine_code;
static char architecture_option[48];
static char description[128]; /* empty until NVRTC is ready for the card */

/* A card newer than the toolkit gets PTX, which its driver finishes. */
static ocu_status choose_architecture(void) {
  int count = 0;
  int supported[MAX_ARCHITECTURES];
  int best = 0;
  if (nvrtc.nvrtcGetNumSupportedArchs(&count) == NVRTC_SUCCESS && count <= MAX_ARCHITECTURES &&
      nvrtc.nvrtcGetSupportedArchs(supported) == NVRTC_SUCCESS)
    for (int i = 0; i < count; i++)
      if (supported[i] <= card_capability && supported[i] > best)
        best = supported[i];
  if (best == 0)
    return ocu_fail(OCU_COMPILE_FAILED,
                    "this CUDA toolkit no longer supports compute capability %d.%d; install the "
                    "package with an older one",
                    card_capability / 10, card_capability % 10);
  makes_machine_code = best == card_capability;
  snprintf(architecture_option, sizeof architecture_option, "--gpu-architecture=%s_%d",
           makes_machine_code ? "sm" : "compute", best);
  return OCU_OK;
}

static ocu_status load(void) {
#define SYMBOL(function) OCU_SYMBOL(nvrtc, function)
  static const ocu_symbol symbols[] = {FUNCTIONS(SYMBOL)};
  if (description[0])
    return OCU_OK;
  char name[PATH_MAX];
  snprintf(name, sizeof name, "libnvrtc.so.%d", OCU_CUDA_VERSION / 1000);
  OCU_TRY(ocu_library_open(name, symbols, sizeof symbols / sizeof *symbols));
  ocu_library_open(name, &(ocu_symbol){"nvrtcSetFlowCallback", &set_flow_callback}, 1);
  int major = 0;
  int minor = 0;
  nvrtc.nvrtcVersion(&major, &minor);
  /* NVRTC opens this by name alone, which finds it only if it is loaded or on the system's path. */
  snprintf(name, sizeof name, "libnvrtc-builtins.so.%d.%d", major, minor);
  ocu_library_open(name, NULL, 0);
  OCU_TRY(choose_architecture());
  snprintf(description, sizeof description, "%s nvrtc %d.%d %s", PACKAGE_VERSION, major, minor,
           architecture_option);
  return OCU_OK;
}

void ocu_nvrtc_choose_target(int capability) {
  card_capability = capability;
  description[0] = '\0';
}

void ocu_nvrtc_prepare(int capability) {
  if (capability == card_capability)
    return;
  ocu_nvrtc_choose_target(capability);
  /* The first compilation sets NVRTC up; here that overlaps the making of the context. */
  const ocu_source first = {.text = "__global__ void first(double *x) { *x = sqrt(*x); }",
                            .file_name = "first.cu",
                            .entry = "first",
                            .is_generated = true};
  ocu_image image = {0};
  ocu_nvrtc_compile(&first, &image);
  free(image.bytes);
  free(image.symbol);
}

ocu_status ocu_nvrtc_describe(const char **text) {
  *text = description;
  return load();
}

static ocu_status check(nvrtcResult result) {
  return result == NVRTC_SUCCESS
             ? OCU_OK
             : ocu_fail(OCU_COMPILE_FAILED, "NVRTC failed: %s", nvrtc.nvrtcGetErrorString(result));
}

static ocu_status fail_with_log(nvrtcProgram program, const ocu_source *source) {
  size_t size = 0;
  OCU_TRY(check(nvrtc.nvrtcGetProgramLogSize(program, &size)));
  char *log = calloc(size + 1, 1);
  if (!log)
    return ocu_fail_host_memory();
  nvrtc.nvrtcGetProgramLog(program, log);
  ocu_fail(OCU_COMPILE_FAILED, "%s does not compile:\n%s", source->entry, log);
  free(log);
  return OCU_COMPILE_FAILED;
}

/* Octave clears an interrupt only after the compilation, so a yes stands, as NVRTC demands. */
static int should_cancel(void *payload, void *reserved) {
  (void)payload;
  (void)reserved;
  return ocu_host.is_interrupted && ocu_host.is_interrupted();
}

static ocu_status run(nvrtcProgram program, const ocu_source *source) {
  const char *options[MAX_OPTIONS] = {architecture_option, "--device-int128"};
  int count = 2;
  if (source->is_generated) {
    options[count++] = "--fmad=false";
    options[count++] = "--std=c++17";
    options[count++] = "--disable-warnings";
    options[count++] = "--device-as-default-execution-space"; /* for generic lambdas */
    if (OCU_CUDA_VERSION >= 12040)
      options[count++] = "--minimal"; /* fewer built-in declarations to read */
  } else {
    options[count++] = "-I" OCU_CUDA_INCLUDEDIR;
    options[count++] = "-I" OCU_CUDA_INCLUDEDIR "/cccl";
  }
  for (const char *const *option = source->options; option && *option; option++) {
    if (count == MAX_OPTIONS)
      return ocu_fail(OCU_PAST_LIMIT, "more than %d compiler options", MAX_OPTIONS);
    options[count++] = *option;
  }
  OCU_TRY(check(nvrtc.nvrtcAddNameExpression(program, source->entry)));
  if (set_flow_callback)
    set_flow_callback(program, should_cancel, program);
  return nvrtc.nvrtcCompileProgram(program, count, options) == NVRTC_SUCCESS
             ? OCU_OK
             : fail_with_log(program, source);
}

static ocu_status extract(nvrtcProgram program, const ocu_source *source, ocu_image *image) {
  const char *symbol = NULL;
  OCU_TRY(check(nvrtc.nvrtcGetLoweredName(program, source->entry, &symbol)));
  OCU_TRY(check((makes_machine_code ? nvrtc.nvrtcGetCUBINSize
                                    : nvrtc.nvrtcGetPTXSize)(program, &image->size)));
  image->bytes = malloc(image->size);
  image->symbol = strdup(symbol);
  if (!image->bytes || !image->symbol)
    return ocu_fail_host_memory();
  return check(
      (makes_machine_code ? nvrtc.nvrtcGetCUBIN : nvrtc.nvrtcGetPTX)(program, image->bytes));
}

ocu_status ocu_nvrtc_compile(const ocu_source *source, ocu_image *image) {
  OCU_TRY(load());
  nvrtcProgram program = NULL;
  OCU_TRY(
      check(nvrtc.nvrtcCreateProgram(&program, source->text, source->file_name, 0, NULL, NULL)));
  ocu_status status = run(program, source);
  if (status == OCU_OK)
    status = extract(program, source, image);
  nvrtc.nvrtcDestroyProgram(&program);
  return status;
}
