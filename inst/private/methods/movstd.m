function y = movstd (varargin)
  y = moving_statistic ("std", varargin{:});
endfunction
