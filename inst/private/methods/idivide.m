## Octave's own code compares the operands' classes, so both go to the device first.
function c = idivide (a, b, varargin)
  if (nargin < 2)
    print_usage ("idivide");
  endif
  builtin ("idivide", sample_of (a), sample_of (b), varargin{:});   # for Octave's errors
  c = builtin ("idivide", gpuArray (a), gpuArray (b), varargin{:});
endfunction
