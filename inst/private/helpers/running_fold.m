## The associative OPERATION over each run of N elements along dimension DIM of X, in log2 (N) steps.
## Unlike a difference of running totals, this keeps each window clear of what lies outside it.

function y = running_fold (operation, x, n, dim)
  count = size (x, dim) - n + 1;
  covered = 0;
  for span = 2 .^ (0:floor (log2 (n)))
    if (span > 1)
      kept = size (x, dim) - span / 2;
      x = operation (along (x, dim, 1:kept), along (x, dim, span / 2 + (1:kept)));
    endif
    if (bitand (n, span))
      part = along (x, dim, covered + (1:count));
      if (covered > 0)
        part = operation (y, part);
      endif
      y = part;
      covered += span;
    endif
  endfor
endfunction
