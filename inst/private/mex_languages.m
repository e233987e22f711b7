## The languages that NAME stands for, each spelled in one way.

function languages = mex_languages (caller, name)
  names = {"C", {"C"}; "C++", {"C++"}; "CPP", {"C++"}; "CUDA", {"CUDA"}; "Fortran", {};
           "Any", {"C", "C++", "CUDA"}};
  if (! (ischar (name) && any (row = strcmpi (name, names(:,1)))))
    error ("cuda:invalid-input", "%s: the language must be C, C++, CUDA, Fortran or Any", caller);
  endif
  languages = names{row,2};
endfunction
