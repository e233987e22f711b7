## Run each of CASES, a function of put (the identity or @gpuArray), on the host and on the device,
## and describe those whose results differ by more than ULPS, or whose errors differ.

function text = disagreements (cases, ulps = 0)
  text = "";
  for f = cases(:)'
    [want, expected] = outcome (f{1}, @(x) x);
    [got, raised] = outcome (f{1}, @gpuArray);
    try
      if (isempty (expected) && isempty (raised))
        assert_same (got, want, ulps);
      elseif (isempty (expected) || isempty (raised) || ! is_same_error (raised, expected))
        error ("<%s>, where the host has <%s>", words_of (raised), words_of (expected));
      endif
    catch failure
      text = [text, func2str(f{1}), ": ", failure.message, "\n"];
    end_try_catch
  endfor
endfunction

function [result, failure] = outcome (f, put)
  [result, failure] = deal ([]);
  try
    result = __cuda__ ("gather_nested", f (put));
  catch failure
  end_try_catch
endfunction

## The same identifier and words, but for the cases in doc/differences.md.
function tf = is_same_error (raised, expected)
  if (strcmp (raised.identifier, "cuda:domain"))
    tf = all (cellfun (@(failure) any (regexp (failure.message, "NaN.* to logical")), {raised, expected}));
  elseif (endsWith (raised.message, "cat method failed"))
    tf = all (cellfun (@(text) any (regexp (text, "dimensions? mismatch")), {lastwarn(), expected.message}));
  else
    tf = (strcmp (raised.identifier, expected.identifier)
          && strcmp (strrep (raised.message, "'.*'", "'*'"), strrep (expected.message, "'.*'", "'*'")));
  endif
endfunction

function text = words_of (failure)
  text = "no error";
  if (! isempty (failure))
    text = [failure.identifier, " ", failure.message];
  endif
endfunction
