## The options FILE that mex -setup: chose for LANGUAGE, and its WORDS.  More arguments set them.
## It is not stored on disk, where one project's options would reach every later one.

function choice = mex_choice (language, file, words)
  ## Build scripts often start with clear all.
  mlock ();
  persistent choices = struct ();
  if (nargin > 1)
    choices.(language) = struct ("file", file, "words", {words});
  endif
  choice = struct ("file", "", "words", {{}});
  if (isfield (choices, language))
    choice = choices.(language);
  endif
endfunction
