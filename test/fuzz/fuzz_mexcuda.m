## Check how mexcuda reads TEXT: as arguments, one on each line, as an @file, or as an options file.
## The only right way to fail is an error of the package's own.

function fuzz_mexcuda (kind, text)
  ## Words can name files, which must be those of the current folder.
  text(text == "/" | text == "~") = "_";
  write_text ("fuzz", "fuzzed", text);
  forms = {{"-f", "fuzzed"}};
  if (strcmp (kind, "flags"))
    forms = {ostrsplit(text, "\n"), {"@fuzzed"}};
  endif
  toolkit = struct ("gencode", "-arch=sm_90", "supported", [75, 90], "release", "", "targets", "");
  warning ("off", "cuda:architecture");
  for words = forms
    lastwarn ("", "");
    try
      join_option_values ("gpu_kernel", words{1});
      build = mexcuda_options ([{"source.cu"}, words{1}]);
      mexcuda_architectures (build.architectures, toolkit, 90);
      check_quoting ([build.includes, build.defines, build.host, build.nvcc, build.link]);
    catch problem
      if (! strncmp (problem.identifier, "cuda:", 5))
        fprintf (stderr, "%s, in %s at line %d\n", problem.message, problem.stack(1).name, problem.stack(1).line);
        rethrow (problem);
      endif
    end_try_catch
    [message, identifier] = lastwarn ();
    assert (isempty (message) || strcmp (warning ("query", identifier).state, "off"));
  endfor
endfunction

## Each word reaches the compiler as it is.
function check_quoting (words)
  back = split_words (shell_words (words));
  assert (numel (back) == numel (words) && strcmp (sprintf ("%s\n", back{:}), sprintf ("%s\n", words{:})));
endfunction
