function y = pagectranspose (x)
  y = conj (pagetranspose (x));
endfunction
