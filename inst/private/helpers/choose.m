## merge for a mask on the device: it broadcasts, and takes the class of A + B.

function x = choose (is_first, a, b)
  x = __cuda__ ("choose", is_first, a, b);
endfunction
