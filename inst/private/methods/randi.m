function x = randi (varargin)
  x = __cuda__ ("create", "randi", varargin{:});
endfunction
