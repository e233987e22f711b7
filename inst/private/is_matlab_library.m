## True for the libraries of MATLAB and the old SDK whose work is done without them.

function tf = is_matlab_library (name)
  tf = any (regexp (name, '^(mx|mex|mat|ut|(mw)?gpu(mexbinder)?|mwblas|mwlapack|cutil\w*|nvToolsExt)$'));
endfunction
