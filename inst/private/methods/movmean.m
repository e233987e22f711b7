function y = movmean (varargin)
  y = moving_statistic ("mean", varargin{:});
endfunction
