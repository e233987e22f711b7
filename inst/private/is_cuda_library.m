## A row that tells which of WORDS link a library of CUDA, or MATLAB's for the GPU.

function tf = is_cuda_library (words)
  tf = is_match (words, '^-l(cu(da|blas|fft|rand|solver|sparse|dnn)|npp|nvrtc|mwgpu|gpumexbinder)');
endfunction
