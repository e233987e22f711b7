function varargout = ind2sub (dims, indices)
  dims = gather (dims);
  count = max (nargout, 1);
  if (! are_dimensions (dims) || ! is_within (indices, prod (dims)))
    decline ();
  endif
  lengths = fold_dimensions (dims, count);
  rest = double (gpuArray (indices)) - 1;
  for k = 1:count - 1
    higher = floor (rest / lengths(k));
    varargout{k} = rest - higher * lengths(k) + 1;
    rest = higher;
  endfor
  varargout{count} = rest + 1;
endfunction
