## Statements of every kind that the package runs, with inputs of side N.  Each reads the struct D,
## and sets Y or changes Z, which starts as a copy of D.a.  Mex files are built in the current folder.

function [statements, d] = mixed_workload (n)

  a = mod ((1:n).' * (1:n) * 7, 31) + 31 * n * eye (n);
  d = struct ("a", gpuArray (a), "v", gpuArray (mod ((1:n).' * 5, 11)), "host", a,
              "order", gpuArray (n:-1:1), "sparse", gpuArray (sparse (triu (a))),
              "long", (1:6e5).');
  d.waiting = d.a + 1;
  d.kernel = gpu_kernel (["__global__ void add (double *x, const double *y, int n) {", ...
                          "  int i = blockIdx.x * blockDim.x + threadIdx.x;", ...
                          "  if (i < n) x[i] += y[0]; }"]);
  mexcuda ("-silent", project_file ("examples/square_gpu_array.cu"));

  statements = {
    "y = gpuArray (d.long);"
    "y = gpu_square (d.long);"
    "y = sum (2 * d.waiting + sin (d.v), 2);"
    "[~, y] = max (cumsum (d.a));"
    "y = [d.a, d.v];"
    "y = d.a(d.a > 9);"
    "y = d.a(d.order, :);"
    "m = d.a > 9; y = [d.a(m); d.a(! m); z(! m)];"
    "k = gpuArray (mod (1:1200, 5)); y = 0; for j = 1:3, y += mean (k(k == j)); end"
    "z(z > 9) = 0;"
    "m = z > 9; y = sum (sqrt (z(m))) + numel (2 * z(m)); z(m) -= 1;"
    "s = gpuArray (mod ((1:5000)' * 7, 4200) + 1); for k = 1:4, y = accumarray (s, s); end"
    "z(2, :) = d.v;"
    "z(d.order) += 1;"
    "z(:, end + 1) = d.v;"
    "z(:, 2) = [];"
    "y = d.v; for k = 1:30, y = y / 2 + 1; end"
    "[~, y] = sort (d.a);"
    "y = unique (d.v);"
    "y = accumarray (d.v + 1, 1);"
    "y = filter ([1, 2], [1, 0.5], d.a);"
    "y = conv2 (d.a, [1, 2; 3, 4], 'same');"
    "y = d.a' * d.a;"
    "y = d.a \\ d.v;"
    "y = chol (d.a);"
    "y = svd (d.a);"
    "y = ifft (fft (d.a));"
    "y = d.sparse * d.v;"
    "y = d.sparse \\ d.v;"
    "gpurng (1); y = gpuArray.rand (size (d.a));"
    "y = arrayfun (@(x) x * x + 1, d.host(:, 1) + d.v);"
    "y = feval (d.kernel, d.a, d.host, numel (d.a));"
    "y = square_gpu_array (single (d.a));"};

endfunction
