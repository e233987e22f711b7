function y = movvar (varargin)
  y = moving_statistic ("var", varargin{:});
endfunction
