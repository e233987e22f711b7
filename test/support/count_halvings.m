## A function of scalars with a loop and branches, for arrayfun.

function [x, count] = count_halvings (y)
  x = double (y);
  count = 0;
  while (abs (x) > 1)
    if (count == 9)
      break;
    elseif (x < 0)
      x = -x;
    endif
    x /= 2;
    count++;
  endwhile
endfunction
