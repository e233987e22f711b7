function h = hankel (varargin)
  h = from_edges ("hankel", varargin{:});
endfunction
