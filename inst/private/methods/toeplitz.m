function t = toeplitz (varargin)
  t = from_edges ("toeplitz", varargin{:});
endfunction
