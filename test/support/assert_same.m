## Assert that two results agree, through cells and structs: exactly for integers and logicals, and
## within ULPS, at the size of the largest element, for floating-point values.

function assert_same (got, want, ulps, where = "result")
  if (isstruct (want))
    assert (isstruct (got) && size_equal (got, want) && isequal (fieldnames (got), fieldnames (want)),
            "%s: another struct", where);
    for name = fieldnames (want)'
      assert_same ({got.(name{1})}, {want.(name{1})}, ulps, [where, ".", name{1}]);
    endfor
  elseif (iscell (want))
    if (! iscell (got) || ! size_equal (got, want))
      error ("%s: %s", where, disp (got));  # not in an assert, which would format it every time
    endif
    for k = 1:numel (want)
      assert_same (got{k}, want{k}, ulps, sprintf ("%s{%d}", where, k));
    endfor
  else
    text = difference (got, want, ulps, max ([0; abs(double (full (want(isfinite (want)))))(:)]));
    assert (isempty (text), "%s: %s", where, text);
  endif
endfunction
