function c = bitcmp (x, varargin)
  mask = builtin ("bitcmp", sample_of (x, 0), __cuda__ ("gather_nested", varargin){:});
  c = bitxor (bitand (gpuArray (x), mask), mask);
endfunction
