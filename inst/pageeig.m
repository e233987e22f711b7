## -*- texinfo -*-
## @deftypefn  {} {@var{d} =} pageeig (@var{x})
## @deftypefnx {} {[@var{v}, @var{d}, @var{w}] =} pageeig (@var{x})
## @deftypefnx {} {[@dots{}] =} pageeig (@var{x}, @var{option}, @dots{})
## Find the eigenvalues, and the right and left vectors, of each page of @var{x}.
##
## @qcode{"vector"} or @qcode{"matrix"} chooses the form of @var{d}, which is
## otherwise a column alone, and a diagonal matrix beside @var{v}.
## @qcode{"balance"} and @qcode{"nobalance"} change nothing.
##
## @example
## [v, d] = pageeig (gpuArray (rand (3, 3, 100)), "vector");
## @end example
## @seealso{pagesvd, pagefun}
## @end deftypefn

function varargout = pageeig (x, varargin)
  if (nargin < 1)
    print_usage ();
  endif
  page_options ("pageeig", x, varargin, {"vector", "matrix", "balance", "nobalance"});
  form = [{""}, varargin(! endsWith (varargin, "balance"))]{end};
  if (nargout <= 1)
    varargout = {diagonal_form(pagefun (@eig, x), true, form, size (x))};
    return;
  endif
  [v, d] = pagefun (@eig, x);
  varargout = {v, diagonal_form(d, false, form, size (x))};
  if (nargout > 2)
    w = conj (permute (pageinv (v), [2, 1, 3:ndims(v)]));
    varargout{3} = w ./ sqrt (sumsq (w, 1));
  endif
endfunction

%!test
%! x = gpuArray (cat (3, [2, 1; 1, 2], [0, -2; 2, 0], [1, 1; 0, 3]));
%! assert (gather (pageeig (x)), cat (3, [1; 3], [2i; -2i], [1; 3]), 8 * eps);
%! [v, d, w] = pageeig (x);
%! assert (gather (pagemtimes (x, v)), gather (pagemtimes (v, d)), 8 * eps);
%! assert (gather (pagemtimes (pagectranspose (w), x)), gather (pagemtimes (d, pagectranspose (w))), 8 * eps);

%!error <square> pageeig (gpuArray (ones (2, 3, 2)))
