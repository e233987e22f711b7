## A(PICKED, CHOSEN) of a sparse gpuArray.

function a = sparse_block (a, picked, chosen)
  a = select_columns (a, chosen);
  if (strcmp (picked, ":"))
    return;
  endif
  wanted = resolve (rows (a), picked);
  if (nnz (a) == 0 || isempty (wanted) || ! (islogical (picked) || all (diff (wanted) > 0)))
    a = select_columns (a.', picked).';
    return;
  endif
  [starts, i, v] = __cuda__ ("sparse_parts", a);
  i = lookup (wanted, i + 1, "m");
  kept = find (i);
  a = __cuda__ ("sparse_from_parts", numel (wanted), lookup (kept, starts), i(kept) - 1, v(kept));
endfunction

## The subscript as a column of numbers, after Octave's checks.
function list = resolve (count, subscript)
  if (isgpuarray (subscript))
    list = gpuArray.colon (1, count)(full (subscript))(:);
  else
    list = (1:count)(subscript)(:);
  endif
endfunction

function a = select_columns (a, subscript)
  if (strcmp (subscript, ":"))
    return;
  endif
  chosen = resolve (columns (a), subscript);
  if (isgpuarray (chosen) || isempty (chosen) || any (diff (chosen) != 1))
    [i, j, v] = sparse_columns (a, gpuArray (chosen));
    a = sparse_from_sorted (i, j, v, [rows(a), numel(chosen)]);
    return;
  endif
  [starts, i, v] = __cuda__ ("sparse_parts", a, "as stored");
  [first, last] = deal (double (gather (starts(chosen(1)))), double (gather (starts(chosen(end) + 1))));
  a = __cuda__ ("sparse_from_parts", rows (a), starts(chosen(1):chosen(end) + 1) - first,
                i(first + 1:last), v(first + 1:last));
endfunction
