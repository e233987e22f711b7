## The arguments as double gpuArrays of one size, and the class of a result that is made from them.
## Declines unless each is real floating point, and a scalar or of that size.

function [type, varargout] = real_operands (varargin)
  arrays = varargin(cellfun (@numel, varargin) != 1);
  if (! all (cellfun (@(x) is_full_array (x) && isfloat (x) && isreal (x), varargin)) || ! size_equal (arrays{:}))
    decline ();
  endif
  type = merge (any (cellfun (@(x) isUnderlyingType (x, "single"), varargin)), "single", "double");
  spread = zeros (size ([arrays, {0}]{1}), "gpuArray");
  varargout = cellfun (@(x) {double(x) + spread}, varargin);
endfunction
