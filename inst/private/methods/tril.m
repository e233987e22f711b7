function y = tril (varargin)
  y = triangle ("tril", @gt, varargin{:});
endfunction
