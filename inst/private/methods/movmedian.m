function y = movmedian (varargin)
  y = moving_statistic ("median", varargin{:});
endfunction
