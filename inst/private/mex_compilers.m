## A row of structs that describe the compilers of LANGUAGES, with the fields that MATLAB gives.
## CUDA has one only where there is a toolkit.

function compilers = mex_compilers (languages)

  package = __gpu_device__ ("mex", "build");
  cxx = merge (isempty (user_settings ().compiler), package.cxx, user_settings ().compiler);
  compilers = describe ("C", "", "", "", "")(1,[]);
  for language = languages
    if (! strcmp (language{1}, "CUDA"))
      command = command_words (merge (strcmp (language{1}, "C"), package.cc, cxx));
      [~, version] = system ([shell_words(command, "-dumpfullversion", "-dumpversion"), " 2>/dev/null"]);
      [~, banner] = system ([shell_words(command, "--version"), " 2>/dev/null"]);
      program = [file_in_path(getenv ("PATH"), command{1}), ""];
      if (! isempty (program))
        maker = merge (any (strfind (banner, "clang")), "LLVM", "GNU");
        compilers(end+1) = describe (language{1}, program, maker, strtrim (version), program);
      endif
    elseif (isfield (toolkit = find_toolkit (), "host_cxx"))
      compilers(end+1) = describe ("CUDA", toolkit.nvcc, "NVIDIA", toolkit.release, toolkit.host_cxx);
    endif
  endfor

endfunction

function compiler = describe (language, program, maker, version, linker)
  [~, name, suffix] = fileparts (program);
  details = struct ("CompilerExecutable", program, "CompilerFlags", "-fPIC -fexceptions -pthread",
                    "OptimizationFlags", "-O2", "DebugFlags", "-g", "LinkerExecutable", linker,
                    "LinkerFlags", "-shared", "LinkerOptimizationFlags", "", "LinkerDebugFlags", "");
  compiler = struct ("Name", [name, suffix], "Manufacturer", maker, "Language", language,
                     "Version", version, "Location", program, "ShortName", [name, suffix],
                     "Priority", "A", "Details", details, "LinkerName", "", "LinkerVersion", "",
                     "MexOpt", mex_choice (language).file);
endfunction
