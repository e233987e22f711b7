function y = movmad (varargin)
  y = moving_statistic ("mad", varargin{:});
endfunction
