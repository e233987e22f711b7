function indices = sub2ind (dims, varargin)
  dims = gather (dims);
  is_valid = nargin > 1 && are_dimensions (dims) && size_equal (varargin{:});
  if (is_valid)
    lengths = fold_dimensions (dims, nargin - 1);
    is_valid = all (cellfun (@is_within, varargin, num2cell (lengths)));
  endif
  if (! is_valid)
    decline ();
  endif
  indices = double (gpuArray (varargin{1}));
  for k = 2:nargin - 1
    indices += (double (varargin{k}) - 1) * prod (lengths(1:k-1));
  endfor
endfunction
