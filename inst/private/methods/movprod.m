function y = movprod (varargin)
  y = moving_statistic ("prod", varargin{:});
endfunction
