function y = flintmax (x)
  y = flintmax (sample_of (x));
endfunction
