## maxk or mink.

function [y, places] = leading_elements (name, x, k = [], varargin)
  has_dim = mod (numel (varargin), 2);
  dim = line_dimension (x, varargin(1:has_dim));
  method = named_options (name, struct ("ComparisonMethod", "auto"), varargin(1 + has_dim:end)).ComparisonMethod;
  if (! (isnumeric (x) || islogical (x)) || issparse (x))
    refuse (name, "X must be a full numeric or logical array");
  elseif (! is_whole (k) || k < 0 || dim == 0)
    refuse (name, "K must be a whole number that is not negative, and DIM a dimension");
  elseif (! any (strcmp (method, {"auto", "real", "abs"})))
    refuse (name, "ComparisonMethod must be \"auto\", \"real\" or \"abs\"");
  endif
  key = x = gpuArray (x);
  if (! strcmp (method, "auto"))
    key = feval (method, x);
  elseif (iscomplex (x))
    key = abs (x);
  endif
  k = min (double (gather (k)), size (x, dim));
  if (size (x, dim) > 1 && k > 0 && ! isempty (x))
    places = __cuda__ ("leading_places", key, dim, k, strcmp (name, "maxk"));
  else
    places = along (ones (size (x), "gpuArray"), dim, 1:k);
  endif
  y = zeros (size (places), "like", x);
  if (! isempty (y))
    [offsets, stride] = line_offsets (size (x, 1:max (dim, ndims (x))), dim);
    y = reshape (x(offsets + stride * places), size (y));
  endif
endfunction
