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
  name = func2str (f);
  count = max (nargout, 1);
  [varargout, doubtful] = __cuda__ ("batched_pages", name, count, varargin{:});
  if (! isempty (varargout) && isempty (doubtful))
    return;
  endif
  extents = page_extents ("pagefun", varargin);
  if (! isempty (doubtful))
    redone = page_by_page (f, varargin, extents, count, doubtful);
    for k = 1:count
      varargout{k}(:, :, doubtful) = redone{k};
    endfor
  elseif (strcmp (name, "mtimes"))
    varargout = {pagemtimes(varargin{:})};
  elseif (strcmp (name, "transpose"))
    varargout = {pagetranspose(gpuArray (varargin{:}))};
  elseif (strcmp (name, "ctranspose"))
    varargout = {pagectranspose(gpuArray (varargin{:}))};
  elseif (count == 1 && __cuda__ ("is_elementwise", name, numel (varargin)))
    varargout = {f(varargin{:})};
  else
    varargout = cellfun (@(y) {reshape(y, [rows(y), columns(y), extents])},
                         page_by_page (f, varargin, extents, count, 1:prod (extents)));
  endif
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

%!demo
%! ## Invert each page.
%! pages = gpuArray (cat (3, [2, 0; 0, 4], [1, 1; 0, 1]));
%! inverses = gather (pagefun (@inv, pages))

%!test
%! a = cat (3, [2, 1; 1, 3], [1, 2; 3, 4]);
%! x = pagefun (@mldivide, gpuArray (a), [1; 2]);
%! assert (gather (pagefun (@mtimes, a, x)), repmat ([1; 2], 1, 1, 2), 1e-14);
%! assert (gather (pagefun (@transpose, gpuArray (a))), permute (a, [2, 1, 3]));

%!error <F must be a function handle> pagefun ("inv", 1)
%!error <of one size> pagefun (@find, cat (3, [1, 0], [1, 1]))
