## Do what the arguments WORDS of mex -setup [LANGUAGE] or mex -setup:FILE [LANGUAGE] ask.

function mex_setup (words)

  if (! iscellstr (words))
    error ("cuda:invalid-input", "mex: the arguments of -setup must be strings");
  endif
  is_setup = strncmp (words, "-setup", 6);
  option = words{find (is_setup, 1)};
  named = keep (words, ! is_setup & ! ismember (words, {"", "-v", "-silent"}));
  if (numel (named) > 1 || nnz (is_setup) > 1)
    error ("cuda:invalid-input", "mex: -setup takes one options file and one language at most");
  endif
  languages = mex_languages ("mex", [named, {"Any"}]{1});

  if (strncmp (option, "-setup:", 7))
    file = regexprep (option(8:end), '^(["''])(.*)\1$', "$2");
    if (isempty (file))
      error ("cuda:invalid-input", "mex: -setup: needs the name of an options file");
    endif
    [options, stated] = mexcuda_options_file (file);
    if (! isempty (stated))
      languages = mex_languages ("mex", stated);
    endif
    cellfun (@(language) mex_choice (language, make_absolute_filename (tilde_expand (file)), options),
             languages);
  elseif (! isempty (named))
    cellfun (@(language) mex_choice (language, "", {}), languages);
  endif

  for compiler = mex_compilers (only_if (! any (strcmp (words, "-silent")), languages{:}))
    printf ("mex: %s is compiled by %s%s\n", compiler.Language, compiler.Details.CompilerExecutable,
            merge (isempty (compiler.MexOpt), "", [", with the options of ", compiler.MexOpt]));
  endfor

endfunction
