## A sparse gpuArray of size DIMS from columns of places inside it.  Values that share one add up,
## unless LAST_WINS.

function a = sparse_from_triplets (i, j, v, dims, last_wins = false)
  if (numel (v) > 1)
    [~, order] = sort (int64 (i) + int64 (dims(1)) * int64 (j));
    [i, j, v] = deal (i(order), j(order), v(order));
    is_first = [true; diff(i) != 0 | diff(j) != 0];
    if (! all (is_first))
      [i, j] = deal (i(is_first), j(is_first));
      runs = cumsum (is_first);
      total = @(part) accumarray (runs, part, size (i));
      if (last_wins)
        v = v([is_first(2:end); true]);
      elseif (iscomplex (v))
        v = complex (total (real (v)), total (imag (v)));
      else
        v = cast (total (double (v)), underlyingType (v));
      endif
    endif
  endif
  a = sparse_from_sorted (i, j, v, dims);
endfunction
