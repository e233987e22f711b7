## [F(1:k), F(k+1:2*k), ...] up to COUNT, in slabs that bound the memory when each item takes COST elements.

function y = in_slabs (f, count, cost)
  step = max (1, floor (2 ^ 26 / cost));
  slabs = {};
  for first = 1:step:count
    slabs{end+1} = f (first:min (first + step - 1, count));
    if (count > step)
      __cuda__ ("compute", slabs{end});
    endif
  endfor
  y = horzcat (slabs{:});
endfunction
