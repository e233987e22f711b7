// What gpu_kernel, parallel.gpu.CUDAKernel and setConstantMemory call.
#include <cxxabi.h>

#include <vector>

#include "launch/prototype.h"
#include "oct/dispatch/dispatch.h"
#include "oct/kernels/kernel_value.h"

#include <octave/oct.h>

namespace ocu {

static ocu_span span_of(const std::string &text) {
  return {text.data(), text.data() + text.size()};
}

static std::string text_in(const octave_scalar_map &recipe, const char *name) {
  return recipe.isfield(name) ? recipe.getfield(name).string_value() : "";
}

static void print_in_octave(const char *text, size_t size) {
  octave_stdout.write(text, static_cast<std::streamsize>(size));
}

static const ocu_kernel *compile(const octave_scalar_map &recipe) {
  const std::string text = text_in(recipe, "source"), file = text_in(recipe, "file"),
                    entry = text_in(recipe, "entry"), included = text_in(recipe, "included");
  check(ocu_check_nesting(span_of(text)));
  const Array<std::string> words = recipe.getfield("options").cellstr_value();
  std::vector<const char *> options(words.numel() + 1);
  for (octave_idx_type i = 0; i < words.numel(); i++)
    options[i] = words(i).c_str();
  const ocu_source source = {text.c_str(),     file.c_str(), entry.c_str(), options.data(),
                             included.c_str(), false,        false};
  const ocu_kernel *kernel = nullptr;
  check(ocu_kernel_compile(&source, &kernel));
  return kernel;
}

// A launch with the wrong prototype would pass the kernel garbage.
static void check_sizes(const ocu_signature_codes &codes, const std::vector<size_t> &bytes) {
  if (codes.count != bytes.size())
    raise(ocu_fail(OCU_INVALID_INPUT, "the prototype has %u parameters, but the kernel has %zu",
                   codes.count, bytes.size()));
  for (unsigned i = 0; i < codes.count; i++)
    if (ocu_code_bytes(codes.code[i]) != bytes[i])
      raise(ocu_fail(OCU_INVALID_INPUT,
                     "parameter %u takes %zu bytes in the prototype, but %zu in the kernel", i + 1,
                     ocu_code_bytes(codes.code[i]), bytes[i]));
}

static const ocu_kernel *load(const octave_scalar_map &recipe, ocu_signature_codes &codes) {
  const ocu_kernel *kernel = nullptr;
  std::vector<size_t> bytes;
  if (recipe.isfield("ptx")) {
    const std::string ptx = text_in(recipe, "ptx");
    check(ocu_kernel_load(ptx.data(), ptx.size(), text_in(recipe, "symbol").c_str(), &kernel));
    const NDArray sizes = recipe.getfield("bytes").array_value();
    bytes.assign(sizes.data(), sizes.data() + sizes.numel());
  } else {
    kernel = compile(recipe);
    check(ocu_read_signature(kernel, &codes));
    for (unsigned i = 0; i < codes.count; i++)
      bytes.push_back(ocu_code_bytes(codes.code[i]));
  }
  if (recipe.isfield("prototype")) {
    check(ocu_prototype_parse(span_of(text_in(recipe, "prototype")),
                              span_of(text_in(recipe, "context")), &codes));
    check_sizes(codes, bytes);
  }
  return kernel;
}

INTERNAL_FUNCTION(kernel_make) {
  require(args.length() == 1);
  const octave_scalar_map recipe = args(0).scalar_map_value();
  const std::string caller = text_in(recipe, "caller");
  const calling scope(caller.c_str());
  ocu_signature_codes codes{};
  const ocu_kernel *kernel = load(recipe, codes);

  auto state = std::make_shared<kernel_state>();
  check(ocu_user_kernel_start(state.get(), kernel, &codes));
  state->entry_point = text_in(recipe, recipe.isfield("symbol") ? "symbol" : "entry");
  state->reads_index[OCU_BLOCK] = recipe.getfield("reads_thread_index").is_true();
  state->reads_index[OCU_GRID] = recipe.getfield("reads_block_index").is_true();
  state->is_matlab = recipe.getfield("is_matlab").is_true();
  if (recipe.getfield("prints").is_true())
    state->print = print_in_octave;
  return wrap_kernel(state);
}

// A kernel with no code, whose calls calibrate self_assignment.
INTERNAL_FUNCTION(kernel_probe) {
  return wrap_kernel(std::make_shared<kernel_state>());
}

// One column for each kernel in the source: its name, parameters and body.
INTERNAL_FUNCTION(kernel_list) {
  require(args.length() == 1);
  const std::string text = args(0).string_value();
  std::list<octave_value> found;
  ocu_kernel_text kernel;
  for (ocu_span source = span_of(text); ocu_next_kernel(&source, &kernel);)
    for (const ocu_span &part : {kernel.name, kernel.parameters, kernel.body})
      found.emplace_back(std::string(part.start, part.end));
  Cell table(3, static_cast<octave_idx_type>(found.size() / 3));
  std::copy(found.begin(), found.end(), table.fortran_vec());
  return ovl(table);
}

INTERNAL_FUNCTION(kernel_demangle) {
  require(args.length() == 1);
  const std::string symbol = args(0).string_value();
  // The demangler would also read a plain name such as "f" as a type.
  const std::unique_ptr<char, void (*)(void *)> plain(
      symbol.rfind("_Z", 0) == 0 ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                                 : nullptr,
      free);
  return ovl(plain ? std::string(plain.get()) : symbol);
}

INTERNAL_FUNCTION(kernel_constant) {
  require(args.length() == 3);
  const calling scope("setConstantMemory");
  kernel_state *kernel = kernel_of(args(0));
  if (!kernel || !is_array(args(2)))
    raise(ocu_fail(OCU_INVALID_INPUT,
                   kernel ? "VALUE must be numeric or logical" : "KERNEL must be a CUDAKernel"));
  check(ocu_user_kernel_set_constant(kernel, args(1).string_value().c_str(),
                                     to_device(args(2)).get()));
  return {};
}

} // namespace ocu
