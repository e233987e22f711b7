function v = vander (c, n = numel (c))
  if (! is_float_matrix (c) || ! isvector (c) || ! is_whole (n) || n < 1)
    decline ();
  endif
  c = gpuArray (c)(:);
  v = fliplr (cumprod ([ones(size (c), "like", c), repmat(c, 1, n - 1)], 2));
endfunction
