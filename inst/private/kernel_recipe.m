## What the oct file needs to compile the kernel NAME of SOURCE, which may have come from FILE.

function recipe = kernel_recipe (caller, source, file, name, options)

  name = __u8_validate__ (name);
  if (isempty (regexp (name, '^[\w:]+ *(<[\w:<>, *+.-]*>)?\z', "once")))
    error ("cuda:invalid-input", "%s: '%s' is not the name of a kernel", caller, name);
  endif
  source = __u8_validate__ (source, "unicode");

  options = join_option_values (caller, options);
  is_first = strncmp (options, "-include", 8);
  if (any (is_first))
    source = [regexprep(keep (options, is_first), '^-include(.*)', "#include \"$1\"\n"){:}, "#line 1\n", source];
  endif
  options = keep (options, ! is_first);
  is_folder = strncmp (options, "-I", 2);
  folders = cellfun (@(word) make_absolute_filename (tilde_expand (word(3:end))), keep (options, is_folder),
                     "UniformOutput", false);
  options = keep (options, ! is_folder);
  if (isempty (file))
    [file, home] = deal ("kernel.cu", pwd ());
  else
    file = make_absolute_filename (tilde_expand (file));
    home = fileparts (file);
  endif
  ## Naming the folder only when it is needed lets the cache serve every working folder.
  included = included_text (caller, source, [{home}, folders]);
  folders = [only_if(! isempty (included), home), folders];

  include = [__gpu_device__(caller, "build").folder, "/include"];
  if (strcmp (__gpu_device__ (caller, "driver"), "emulator"))
    options = keep (options, is_match (options, '^-([DU].|g$|check$|O\d$|-?std=c\+\+2)'));
    folders = [folders, {include, fileparts(__octave_config_info__ ("octincludedir"))}];
  elseif (any (strcmp (options, "-check")))
    error ("cuda:invalid-input", "%s: -check needs the emulator: set OCTAVE_CUDA_DRIVER", caller);
  else
    options(strcmp (options, "-g")) = {"-lineinfo"};
    options(strncmp (options, "-O", 2)) = [];
    options{end+1} = ["--pre-include=", include, "/card/maskless.h"];
    folders = [folders, {[include, "/nvrtc"], include}];
  endif

  code = [source, included];
  kernels = __cuda__ ("kernel_list", code);
  bare_name = regexprep (name, '^[\w:]*::| *<.*', "");
  ## A macro may paste the name together, and only the compiler can tell.
  if (! any (regexp ([code, options{:}], [bare_name, '|##'])) && ! isempty (kernels))
    choose_kernel (caller, unique (kernels(1,:)), bare_name);
  endif
  recipe = describe_code (struct ("caller", caller), code, kernels, bare_name);
  recipe.entry = name;
  recipe.file = file;
  recipe.source = [source, "\n\n#include <ocu/signature.cuh>\nOCU_SIGNATURE(", name, ")\n"];
  recipe.options = [options, prefix_each("-I", folders)];
  recipe.included = included;

endfunction
