function y = repelems (x, r = [])
  if (! (is_full_array (x) && is_full_array (r) && ismatrix (r) && rows (r) == 2 && is_within (r(1, :), numel (x))
         && all (r(2, :) >= 0 & r(2, :) == fix (r(2, :)))))
    decline ();
  endif
  y = repelem (gpuArray (x)(r(1, :))(:).', 1, r(2, :));
endfunction
