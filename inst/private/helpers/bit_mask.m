## Bit N alone, in X's class.  NAME is the function whose errors an N out of range gets.

function mask = bit_mask (name, x, n)
  if (! isempty (n))
    builtin (name, sample_of (x), gather ([min(n(:)), max(n(:))]));
  endif
  mask = bitshift (gpuArray (sample_of (x)), uint8 (n) - 1);
endfunction
