function vi = interpn (varargin)
  vi = interpolate_on_grid ("interpn", varargin, @(v) arrayfun (@(n) {1:n}, size (v)));
endfunction
