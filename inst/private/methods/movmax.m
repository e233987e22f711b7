function y = movmax (varargin)
  y = moving_statistic ("max", varargin{:});
endfunction
