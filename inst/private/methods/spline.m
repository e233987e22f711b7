function result = spline (varargin)
  result = fit_pieces ("spline", @(x, y) builtin ("spline", x, y), varargin{:});
endfunction
