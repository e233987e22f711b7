## The last step of edge's Canny method.

function varargout = nonmax_suppress (varargin)
  varargout = unless_users_own ("nonmax_suppress", @on_device, nargout, varargin);
endfunction

## A ridge is above both its neighbours along the nearest of four directions.  Those above HIGH are
## edges, and each edge makes one of a ridge above LOW that lies next to it across that direction.
function edges = on_device (strength, angle = [], low = [], high = [], varargin)
  if (nargin > 4 || ! (is_real_matrix (strength) && is_real_matrix (angle) && size_equal (strength, angle)
                       && all (cellfun (@(x) is_real_matrix (x) && isscalar (x), {low, high})) && all (size (strength) > 2)))
    decline ();
  endif
  [strength, angle] = deal (double (gpuArray (strength)), double (gpuArray (angle)));
  moved = @(x, step) x((2:end - 1) + step(1), (2:end - 1) + step(2));
  own = moved (strength, [0, 0]);
  direction = mod (min (max (ceil (moved (angle, [0, 0]) / (pi / 4) - 0.5), 0), 4), 4);
  steps = [0, 1; -1, 1; 1, 0; 1, 1];
  is_ridge = false;
  for k = 1:4
    is_ridge |= direction == k - 1 & own > moved (strength, steps(k, :)) & own > moved (strength, -steps(k, :));
  endfor
  framed = @(x) __cuda__ ("with_padding", x, [1, 1], [1, 1], 0);
  is_weak = is_ridge & own > low;
  ## An edge holds its direction, from 1.
  direction = uint8 (direction + 1);
  edges = framed (direction .* (is_ridge & own > high));
  do
    earlier = edges;
    for pass = 1:8
      is_led = false;
      for k = 1:4
        across = steps(mod (k + 1, 4) + 1, :);
        is_led |= moved (edges, across) == k | moved (edges, -across) == k;
      endfor
      edges = max (edges, framed (direction .* (is_weak & is_led)));
      __cuda__ ("compute", edges);
    endfor
  until (all (edges(:) == earlier(:)))
  edges = edges > 0;
endfunction
