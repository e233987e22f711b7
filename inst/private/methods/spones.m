function s = spones (a)
  [starts, indices] = __cuda__ ("sparse_parts", sparse (a));
  s = __cuda__ ("sparse_from_parts", rows (a), starts, indices, ones (size (indices), "gpuArray"));
endfunction
