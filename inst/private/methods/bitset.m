function y = bitset (x, n, value = true)
  if (isempty (x) || common_size (x, n, value) || any (x(:) < 0))
    decline ();
  endif
  mask = bit_mask ("bitset", x, n);
  with_bit = bitor (x, mask);
  y = choose (logical (value), with_bit, bitxor (with_bit, mask));
endfunction
