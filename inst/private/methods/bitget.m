function bit = bitget (x, n)
  bit = bitand (x, bit_mask ("bitget", x, n)) != 0;
endfunction
