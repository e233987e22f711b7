function y = triu (varargin)
  y = triangle ("triu", @lt, varargin{:});
endfunction
