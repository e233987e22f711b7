## True if the source TEXT includes a header of CUDA or of the mxGPU API.

function tf = includes_cuda (text)
  tf = any (regexp (text, ['#\s*include\s*["<]((gpu/)?mxGPUArray|cuda(_\w+)?|cuComplex|cutil\w*|', ...
                           'helper_cuda|cu(blas|fft|rand|solver|sparse|dnn)\w*|npp\w*|nvrtc|', ...
                           '(driver|vector)_types|thrust/[\w/]+)\.h[">]'], "once"));
endfunction
