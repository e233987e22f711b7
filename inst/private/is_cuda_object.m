## A row that tells which of FILES are objects or archives with kernels or calls of the mxGPU API.
## With the second argument "card", only those count that hold nvcc's code.

function tf = is_cuda_object (files, target = "any")
  symbols = [{"__cudaRegisterFatBinary"}, only_if(strcmp (target, "any"), "ocu_emu", "mxGPU")];
  tf = is_kind (files, "object", "archive");
  for i = find (tf)
    tf(i) = false;
    if (isfile (files{i}) && (fid = fopen (files{i}, "rb")) >= 0)
      bytes = fread (fid, [1, Inf], "*char");
      fclose (fid);
      tf(i) = any (cellfun (@(symbol) any (strfind (bytes, symbol)), symbols));
    endif
  endfor
endfunction
