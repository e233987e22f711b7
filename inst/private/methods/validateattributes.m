## A gpuArray is of the class "gpuArray" as well as that of its elements.

function validateattributes (x, classes, varargin)
  if (isgpuarray (x) && iscellstr (classes) && any (strcmp (classes, "gpuArray")))
    classes{end+1} = underlyingType (x);
  endif
  builtin ("validateattributes", __cuda__ ("gather_nested", [{x, classes}, varargin]){:});
endfunction
