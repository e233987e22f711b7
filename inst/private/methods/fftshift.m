function y = fftshift (varargin)
  y = shift_halves ("fftshift", @floor, varargin{:});
endfunction
