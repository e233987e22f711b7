## A sparse gpuArray of size DIMS from columns of distinct places in Octave's order, without zeros.

function a = sparse_from_sorted (i, j, v, dims)
  is_kept = v != 0;
  if (! all (is_kept))
    [i, j, v] = deal (i(is_kept), j(is_kept), v(is_kept));
  endif
  if (isempty (v))
    starts = zeros (dims(2) + 1, 1, "gpuArray");
  else
    starts = lookup (j, gpuArray.colon (0, dims(2))');
  endif
  a = __cuda__ ("sparse_from_parts", dims(1), starts, i - 1, v);
endfunction
