function varargout = sosfilt (varargin)
  varargout = unless_users_own ("sosfilt", @on_device, nargout, varargin);
endfunction

function y = on_device (sections = [], x = [], varargin)
  if (nargin > 2 || ! (is_real_matrix (sections) && columns (sections) == 6 && is_real_matrix (x)))
    decline ();
  endif
  y = double (gpuArray (x));
  for section = double (gather (sections))'
    y = filter (section(1:3), section(4:6), y);
  endfor
endfunction
