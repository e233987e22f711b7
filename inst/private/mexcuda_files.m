## The files that WORD names, with absolute paths.  A name that exists is never a pattern.

function files = mexcuda_files (word)

  [~, name] = fileparts (word);
  if (any (regexp (word, '\.(so|a|lib)$')) && is_matlab_library (regexprep (name, "^lib", "")))
    files = {};
    return;
  endif
  files = {tilde_expand(word)};
  if (isempty (stat (files{1})))
    files = glob (regexprep (files{1}, '[][\\]', '\\$0')).';
  endif
  if (isempty (files) || any (isfolder (files)))
    error ("cuda:invalid-input", "mexcuda: there is no file '%s'", word);
  endif
  for i = 1:numel (files)
    if (is_kind (files{i}, "", "header"))
      error ("cuda:invalid-input",
             "mexcuda: '%s' is not a .cu, .c or .cpp source, an object or a library", files{i});
    endif
    files{i} = make_absolute_filename (files{i});
  endfor

endfunction
