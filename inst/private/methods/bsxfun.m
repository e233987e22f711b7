function c = bsxfun (f, a, b)
  if (nargin != 3)
    print_usage ("bsxfun");
  endif
  count = max (ndims (a), ndims (b));
  [in_a, in_b] = deal (size (a, 1:count), size (b, 1:count));
  if (! is_full_array (a) || ! is_full_array (b) || any (in_a != in_b & in_a != 1 & in_b != 1))
    decline ();
  else
    joint = max (in_a, in_b);
    c = feval (f, repmat (gpuArray (a), joint ./ in_a), repmat (gpuArray (b), joint ./ in_b));
  endif
endfunction
