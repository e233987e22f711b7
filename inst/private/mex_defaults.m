## The words of the options file that mex uses for FILES when the line names none: for CUDA the one
## in the working folder, as in MATLAB, and otherwise the one that mex -setup: chose.

function words = mex_defaults (files)
  words = {};
  language = {"CUDA", "C++", "C"}(cellfun (@(kind) any (is_kind (files, kind)), {"cu", "c++", "c"}));
  if (isempty (language))
    return;
  elseif (strcmp (language{1}, "CUDA") && isfile ("mex_CUDA_glnxa64.xml"))
    words = mexcuda_options_file ("mex_CUDA_glnxa64.xml");
  else
    words = mex_choice (language{1}).words;
  endif
endfunction
