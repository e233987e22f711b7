function y = ifftshift (varargin)
  y = shift_halves ("ifftshift", @ceil, varargin{:});
endfunction
