## The size that an array of size DIMS has under COUNT subscripts.

function dims = fold_dimensions (dims, count)
  dims = [double(dims(:)'), ones(1, count)];
  dims = [dims(1:count-1), prod(dims(count:end))];
endfunction
