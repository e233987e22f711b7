## The matrix P for which P * A is A(ORDER, :).

function p = order_matrix (order)
  p = double (order(:) == gpuArray.colon (1, numel (order)));
endfunction
