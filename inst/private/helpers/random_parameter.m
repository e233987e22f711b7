## For randg and randp (PARAMETER, SIZE..., CLASS): a double parameter for each number, and their class.

function [parameter, type] = random_parameter (parameter, varargin)
  type = "double";
  if (nargin > 1 && any (strcmp (varargin{end}, {"double", "single"})))
    type = varargin{end};
    varargin(end) = [];
  endif
  if (! is_full_array (parameter) || ! isreal (parameter) || any (cellfun (@ischar, varargin)))
    decline ();
  elseif (isempty (varargin))
    varargin = {size(parameter)};
  endif
  spread = zeros (__cuda__ ("gather_nested", varargin){:}, "gpuArray");
  if (! isscalar (parameter) && ! size_equal (parameter, spread))
    decline ();
  endif
  parameter = double (parameter) + spread;
endfunction
