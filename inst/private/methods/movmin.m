function y = movmin (varargin)
  y = moving_statistic ("min", varargin{:});
endfunction
