## -*- texinfo -*-
## @deftypefn  {} {@var{s} =} pagesvd (@var{x})
## @deftypefnx {} {[@var{u}, @var{s}, @var{v}] =} pagesvd (@var{x})
## @deftypefnx {} {[@dots{}] =} pagesvd (@var{x}, @var{option}, @dots{})
## Find the singular values, and vectors, of each page of @var{x}.
##
## With @qcode{"econ"} the factors are no larger than they must be.
## @qcode{"vector"} or @qcode{"matrix"} chooses the form of @var{s}, which is
## otherwise a column alone, and a diagonal matrix beside @var{u} and @var{v}.
##
## @example
## [u, s, v] = pagesvd (gpuArray (rand (5, 3, 100)), "econ", "vector");
## @end example
## @seealso{pageeig, pagenorm, pagefun}
## @end deftypefn

function varargout = pagesvd (x, varargin)
  if (nargin < 1)
    print_usage ();
  endif
  page_options ("pagesvd", x, varargin, {"econ", "vector", "matrix"});
  is_economy = strcmp (varargin, "econ");
  dims = size (x, [1, 2]);
  if (any (is_economy))
    dims(:) = min (dims);
  endif
  form = [{""}, varargin(! is_economy)]{end};
  if (nargout <= 1)
    varargout = {diagonal_form(pagefun (@svd, x), true, form, dims)};
  else
    [u, s, v] = pagefun (@svd, x, unique (varargin(is_economy)){:});
    varargout = {u, diagonal_form(s, false, form, dims), v};
  endif
endfunction

%!test
%! x = cat (3, [3, 0; 0, -4; 0, 0], [0, 1; 2, 0; 0, 0]);
%! assert (gather (pagesvd (gpuArray (x))), cat (3, [4; 3], [2; 1]));
%! assert (pagesvd (x, "matrix"), cat (3, [4, 0; 0, 3; 0, 0], [2, 0; 0, 1; 0, 0]));
%! [u, s, v] = pagesvd (gpuArray (x), "econ", "vector");
%! assert (gather (pagemtimes (u, s .* pagectranspose (v))), x, 8 * eps);

%!error <an option must be one of "econ"> pagesvd (1, 0)
