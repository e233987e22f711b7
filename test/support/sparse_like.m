## A sparse matrix of small whole numbers made from X, with MODEL's rows and elements.

function s = sparse_like (x, model)
  x = double (whole_matrix (x, size (model(:, :))));
  s = sparse (x .* (abs (real (x)) < 3));
endfunction
