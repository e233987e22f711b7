## The order in which QR with pivoting takes A's columns: always the largest that remains.

function order = pivot_columns (a)
  if (rows (a) > columns (a))
    a = triu (__cuda__ ("householder", a)(1:columns (a), :));
  endif
  order = 1:columns (a);
  for k = 1:min (rows (a), columns (a) - 1)
    [sizes, j] = max (norm (a, "columns"));
    j = gather (j);
    if (! gather (sizes > 0))
      break;
    endif
    order([k, k + j - 1]) = order([k + j - 1, k]);
    rest = 2:columns (a);
    rest(rest == j) = 1;
    direction = a(:, j) / sizes;
    a = a(:, rest);
    a -= direction * (direction' * a);
  endfor
  order = gpuArray (order);
endfunction
