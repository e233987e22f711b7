## Assert that two results agree, through cells and structs: exactly for integers and logicals, and
## to rounding, at the size of the largest element, for floating-point values.

function assert_same (got, want, where = "result")
  if (isstruct (want))
    for [value, name] = want
      assert_same (got.(name), value, name);
    endfor
  elseif (iscell (want))
    if (! iscell (got) || numel (got) != numel (want))
      error ("%s: %s", where, disp (got));  # not in an assert, which would format it every time
    endif
    for k = 1:numel (want)
      assert_same (got{k}, want{k}, sprintf ("%s{%d}", where, k));
    endfor
  else
    ulps = merge (isa (want, "single"), 1e4, 1e8);
    text = difference (got, want, ulps, max ([0; abs(double (want(isfinite (want))))(:)]));
    assert (isempty (text), "%s: %s", where, text);
  endif
endfunction
