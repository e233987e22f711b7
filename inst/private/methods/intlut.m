function varargout = intlut (varargin)
  varargout = unless_users_own ("intlut", @on_device, nargout, varargin);
endfunction

function y = on_device (x, table = [], varargin)
  type = underlyingType (x);
  if (! (nargin == 2 && any (strcmp (type, {"uint8", "uint16", "int16"})) && isUnderlyingType (table, type)
         && isvector (table) && numel (table) == 256 ^ sizeof (sample_of (x))))
    decline ();
  endif
  y = reshape (gpuArray (table)(int32 (x) + (1 - double (intmin (type)))), size (x));
endfunction
