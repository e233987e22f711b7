function zi = interp2 (varargin)
  zi = interpolate_on_grid ("interp2", varargin, @(z) {1:columns(z), 1:rows(z)});
endfunction
