## X with REACH(1) more elements before, and REACH(2) after, along dimension DIM.  PADDING is their
## value, or "replicate", "circular" or "symmetric".

function x = extended (x, reach, dim, padding)
  is_dim = (1:dim) == dim;
  x = __cuda__ ("with_padding", x, reach(1) * is_dim, reach(2) * is_dim, padding);
endfunction
