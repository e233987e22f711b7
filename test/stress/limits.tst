## Absurd requests get a result or a quick refusal, under caps on time and memory.

%!function text = identifiers_of (varargin)
%!  lines = cellfun (@(code) ["try, ", code, "; disp ('done'); catch e, disp (e.identifier); end"], varargin,
%!                   "UniformOutput", false);
%!  text = strsplit (strtrim (run_capped (60, 2^31, "g = gpuArray (1:3);", lines{:},
%!                                        "assert (gather (g + 1), 2:4);")), "\n");
%!endfunction

%!test
%! requests = {"gpuArray.zeros (2^40, 2^40)", "gpuArray.rand (2^31, 2^31, 2^31)", "gpuArray.eye (2^33)", ...
%!   "gpuArray.randperm (2^50)", "gather (gpuArray.colon (1, 2^50))", "gpuArray.linspace (0, 1, 2^50)", ...
%!   "gpuArray.ones (2^22, 1) + gpuArray.ones (1, 2^22)", "gpuArray.ones (2^22, 1) * gpuArray.ones (1, 2^22)", ...
%!   "repmat (g, 2^40, 2^40)", "repelem (g, 2^50)", "g(2^45) = 1", "g(2^40, 2^40) = 1", "resize (g, 2^40, 2^40)", ...
%!   "fft (g, 2^45)", "fft2 (g, 2^30, 2^30)", "diag (g, 2^40)", "accumarray (g(:), 1, [2^50, 1])", ...
%!   "kron (gpuArray.ones (2^22, 1), gpuArray.ones (1, 2^22))", "postpad (g, 2^50)", ...
%!   "conv2 (gpuArray.ones (2^22, 1), gpuArray.ones (1, 2^22))", "g(ones (2^22, 1), ones (1, 2^22))", ...
%!   "arrayfun (@plus, gpuArray.ones (2^22, 1), gpuArray.ones (1, 2^22))", "gpuArray.randi (5, 2^25)"};
%! identifiers = identifiers_of (strcat ("y = 0; ", requests, ";"){:});
%! is_refused = ismember (identifiers, {"cuda:out-of-memory", "cuda:limit", "Octave:out-of-memory", "Octave:bad-alloc"});
%! assert (all (is_refused), "%s: %s\n", [requests; identifiers](:, ! is_refused){:});

## A million operations, with no value read on the way.
%!assert (run_capped (120, 2^27, "x = gpuArray (1:2); for k = 1:1e6, x += 1; end", "printf ('%d ', gather (x))"),
%!        "1000001 1000002 ")

## Each value is read twice, so written out the expression would have 2^10000 terms.
%!assert (run_capped (60, 2^27, "x = gpuArray (1:2); for k = 1:1e4, x = (x + x)' / 2; end", "printf ('%d ', gather (x))"),
%!        "1 2 ")

%!test
%! scratch = enter_scratch_folder ();
%! write_lines ("plain.cu", "__global__ void f (int *x) {}", "typedef int t0;",
%!              sprintf ("typedef t%d t%d;\n", [0:999; 1:1000]));
%! mexcuda -silent -ptx plain.cu
%! from = @(prototype) sprintf ("parallel.gpu.CUDAKernel ('%s/plain.ptx', %s)", pwd (), prototype);
%! kernel = @(body) ["gpu_kernel (['__global__ void f (int *x) {', ", body, ", '}'])"];
%! nested = @(opening, middle, closing) ...
%!   sprintf ("repmat('%s', 1, 1e5), '%s', repmat('%s', 1, 1e5)", opening, middle, closing);
%! assert (identifiers_of (from (["[", nested("(", "int *", ")"), "]"]),
%!                         from (["['int ', ", nested("*", "x", "[]"), "]"]),
%!                         from ("[repmat('int, ', 1, 1e5), 'int']"),
%!                         kernel (["'*x = ', ", nested("(", "1", ")"), ", ';'"]),
%!                         kernel (nested ("{", "", "}")),
%!                         ["arrayfun (str2func (['@(x) x', repmat(' + 1', 1, 1e4)]), g)"]),
%!         {"cuda:invalid-input", "cuda:invalid-input", "cuda:limit", "cuda:limit", "cuda:limit", "cuda:arrayfun"});
