## A gpuArray is of the class "gpuArray" as well as that of its elements.

function validateattributes (x, classes, varargin)
  if (isgpuarray (x) && iscellstr (classes) && any (strcmp (classes, "gpuArray")))
    classes{end+1} = underlyingType (x);
  endif
  builtin ("validateattributes", __cuda__ ("gather_nested", [{x, classes}, varargin]){:});
endfunction

%!test validateattributes (gpuArray (1:3), {"gpuArray"}, {"row", "positive"});
%!test validateattributes (gpuArray (1:3), {"double"}, {"<", gpuArray(4)});

%!error <must be column> validateattributes (gpuArray (1:3), {"gpuArray"}, {"column"})
%!error <must be of class> validateattributes (1, {"gpuArray"}, {"<", gpuArray(4)})
