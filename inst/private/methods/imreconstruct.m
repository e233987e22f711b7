function varargout = imreconstruct (varargin)
  varargout = unless_users_own ("imreconstruct", @on_device, nargout, varargin);
endfunction

function y = on_device (marker, limit = [], varargin)
  mask = neighbourhood (marker, varargin);
  if (! (fits_windows (limit) && size_equal (marker, limit) && isUnderlyingType (limit, underlyingType (marker)))
      || (isfloat (limit) && any (isnan (marker(:)) | isnan (limit(:)))))
    decline ();
  endif
  [marker, limit] = deal (gpuArray (marker), gpuArray (limit));
  if (islogical (limit))
    [roots, count] = component_roots (limit, mask);
    is_reached = false (count, 1, "gpuArray");
    is_reached(roots(marker & limit)) = true;
    y = limit & reshape (is_reached(max (roots, 1)), size (limit));
    return;
  endif
  y = min (marker, limit);
  do
    for step = 1:8
      last = y;
      y = min (__cuda__ ("dilation", y, mask), limit);
      __cuda__ ("compute", y);
    endfor
  until (all (y(:) == last(:)))
endfunction
