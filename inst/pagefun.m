## -*- texinfo -*-
## @deftypefn {} {[@var{y1}, @dots{}] =} pagefun (@var{f}, @var{x1}, @dots{})
## Apply the function @var{f} to each page of the arrays.
##
## Dimensions past the second broadcast, and text is passed on as it is.
## Elementwise functions, transposes and products take all pages at once.  On a
## gpuArray of small pages so do @code{mldivide}, @code{mrdivide}, @code{inv},
## @code{det}, @code{chol}, @code{qr}, @code{svd} and @code{eig}.  Any other
## function is called for each page, and must give results of one size.
##
## @example
## y = pagefun (@@inv, gpuArray (rand (3, 3, 10)));
## @end example
## @seealso{pagemtimes, pagemldivide, pageinv, pagesvd, pageeig, pagenorm}
## @end deftypefn

function varargout = pagefun (f, varargin)
  if (nargin < 2)
    print_usage ();
  elseif (! is_function_handle (f))
    error ("cuda:invalid-input", "pagefun: F must be a function handle");
  endif
  extents = page_extents ("pagefun", varargin);
  [name, count] = deal (func2str (f), max (nargout, 1));
  switch (name)
    case "mtimes"
      varargout = {pagemtimes(varargin{:})};
    case "transpose"
      varargout = {pagetranspose(gpuArray (varargin{:}))};
    case "ctranspose"
      varargout = {pagectranspose(gpuArray (varargin{:}))};
    otherwise
      if (count == 1 && __cuda__ ("is_elementwise", name, numel (varargin)))
        varargout = {f(varargin{:})};
      else
        varargout = batch_or_loop (f, varargin, extents, count);
      endif
  endswitch
endfunction

function outputs = batch_or_loop (f, inputs, extents, count)
  outputs = {};
  if (prod (extents) > 1 && any (cellfun ("isgpuarray", inputs)))
    [outputs, doubtful] = batched_pages (func2str (f), count, inputs, extents);
  endif
  if (isempty (outputs))
    outputs = page_by_page (f, inputs, extents, count, 1:prod (extents));
  elseif (! isempty (doubtful))
    redone = page_by_page (f, inputs, extents, count, doubtful);
    for k = 1:count
      outputs{k}(:, :, doubtful) = redone{k};
    endfor
  endif
  for k = 1:count
    outputs{k} = reshape (outputs{k}, [rows(outputs{k}), columns(outputs{k}), extents]);
  endfor
endfunction

function outputs = page_by_page (f, inputs, extents, count, pages)
  if (any (extents == 0))
    error ("cuda:invalid-input", "pagefun: %s needs at least one page", func2str (f));
  endif
  has_pages = ! cellfun ("ismatrix", inputs);
  spread = cellfun (@(x) {spread_pages(x, extents)}, inputs(has_pages));
  results = cell (count, numel (pages));
  for k = 1:numel (pages)
    inputs(has_pages) = cellfun (@(x) {x(:, :, pages(k))}, spread);
    [results{:, k}] = f (inputs{:});
  endfor
  for k = 1:count
    if (! size_equal (results{k, :}) || ! ismatrix (results{k, 1}))
      error ("cuda:invalid-input", "pagefun: F must give matrices of one size for every page");
    endif
    outputs{k} = full (cat (3, results{k, :}));
  endfor
endfunction

%!test
%! a = cat (3, [2, 1; 1, 3], [1, 2; 3, 4]);
%! x = pagefun (@mldivide, gpuArray (a), [1; 2]);
%! assert (gather (pagefun (@mtimes, a, x)), repmat ([1; 2], 1, 1, 2), 1e-14);
%! assert (gather (pagefun (@transpose, gpuArray (a))), permute (a, [2, 1, 3]));

%!error <F must be a function handle> pagefun ("inv", 1)
%!error <of one size> pagefun (@find, cat (3, [1, 0], [1, 1]))
