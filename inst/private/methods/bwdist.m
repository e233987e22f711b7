function varargout = bwdist (varargin)
  varargout = unless_users_own ("bwdist", @on_device, nargout, varargin);
endfunction

## First the distance within each column; then the best of the columns that are near enough to matter.
function [distance, nearest] = on_device (bw, method = "euclidean", varargin)
  metrics = struct ("euclidean", @(a, b) a .^ 2 + b .^ 2, "cityblock", @plus, "chessboard", @max);
  if (nargin > 2 || nargout > 1 || ! is_image (bw) || ! ismatrix (bw) || ! ischar (method) || ! isfield (metrics, method))
    decline ();
  endif
  metric = metrics.(method);
  bw = gpuArray (bw) != 0;
  row = gpuArray.colon (1, rows (bw))';
  upright = min (row - cummax (choose (bw, row, -Inf), 1), flipud (cummin (flipud (choose (bw, row, Inf)), 1)) - row);
  distance = metric (upright, 0);
  column = gpuArray.colon (1, columns (bw));
  for reach = 1:columns (bw) - 1
    ## A column clamped to the edge is nearer than it counts here, so it cannot win wrongly.
    beside = min (upright(:, max (column - reach, 1)), upright(:, min (column + reach, columns (bw))));
    distance = min (distance, metric (beside, reach));
    if (mod (reach, 8) == 0 && max (distance(:)) <= metric (0, reach))
      break;
    endif
  endfor
  distance = single (merge (method(1) == "e", @sqrt, @uplus) (distance));
endfunction
