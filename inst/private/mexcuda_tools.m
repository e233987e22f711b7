## Add to BUILD the compilers and folders that its target needs.  The arguments go to find-cuda.

function build = mexcuda_tools (build, varargin)

  package = __gpu_device__ ("mexcuda", "build");
  build.package = package.folder;
  build.toolkit = struct ();
  choices = @(varargin) varargin(! cellfun ("isempty", varargin)){1};
  build.cc_command = command_words (choices (build.c_compiler, package.cc));
  compiler = choices (build.compiler, user_settings ().compiler, package.cxx);
  if (isfolder (compiler))
    compiler = [compiler, "/g++"];
  endif
  build.cxx_command = command_words (compiler);

  ## These would put MATLAB's headers and libraries in place of ours.
  holds = @(folders, varargin) cellfun (@(folder) all (cellfun (@(name) ...
    ! isempty (stat ([folder, "/", name])), varargin)), folders);
  build.includes = keep (build.includes, ! (holds (build.includes, "mex.h", "tmwtypes.h")
                                     | holds (build.includes, "mex.h", "mexproto.h")
                                     | holds (build.includes, "gpu/mxGPUArray.h")));
  build.library_folders = keep (build.library_folders, ! holds (build.library_folders, "libmx.so"));

  if (! strcmp (build.target, "card") && ! strcmp (build.product, "ptx"))
    return;
  endif
  toolkit = find_toolkit ("--cxx", compiler, "--cards", sprintf ("%d", build.card), varargin{:});
  if (! isempty (toolkit.error))
    error ("cuda:toolkit", "mexcuda: %s", toolkit.error);
  elseif (! isfield (toolkit, "nvcc"))
    if (strcmp (build.target, "emulator"))
      return;
    endif
    error ("cuda:toolkit", ["mexcuda: no CUDA toolkit was found; install CUDA 12 or 13 and set ", ...
                            "CUDA_HOME to its folder, or use -emu. %s"], toolkit.warning);
  elseif (! isempty (toolkit.warning))
    warning ("cuda:toolkit", "mexcuda: %s", toolkit.warning);
  endif
  build.toolkit = toolkit;
  build.target = "card";
  build.cxx_command = {toolkit.host_cxx};

endfunction
