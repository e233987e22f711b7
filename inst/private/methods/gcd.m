function [divisor, varargout] = gcd (varargin)
  arrays = varargin(cellfun (@numel, varargin) != 1);
  ## Past this, mod is not exact.
  limit = flintmax (merge (any (cellfun (@(x) isUnderlyingType (x, "single"), varargin)), "single", "double"));
  is_taken = @(x) (is_full_array (x) && isnumeric (x) && isreal (x)
                   && (isinteger (x) || all (mod (x(:), 1) == 0 & abs (x(:)) < limit)));
  if (nargin < 2 || nargout > 1 || ! size_equal (arrays{:}) || ! all (cellfun (@(x) gather (is_taken (x)), varargin)))
    decline ();
  endif
  type = class (gcd (cellfun (@(x) {sample_of(x)}, varargin){:}));
  divisor = zeros (size ([arrays, {0}]{1}), type, "gpuArray");
  for next = varargin
    rest = abs (cast (gpuArray (next{1}), type));
    do
      for step = 1:4            # mod (x, 0) is x, so steps past the end change nothing
        divisor = mod (divisor, rest);
        rest = mod (rest, divisor);
      endfor
    until (! any (divisor(:) & rest(:)))
    divisor = max (divisor, rest);
  endfor
endfunction
