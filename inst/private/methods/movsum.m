function y = movsum (varargin)
  y = moving_statistic ("sum", varargin{:});
endfunction
