## Octave's own code assigns the blocks, which sparse gpuArrays leave to the host.
function y = blkdiag (varargin)
  if (any (cellfun (@issparse, varargin)))
    decline ();
  endif
  y = builtin ("blkdiag", varargin{:});
endfunction
