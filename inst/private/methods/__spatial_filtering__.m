function varargout = __spatial_filtering__ (varargin)
  varargout = unless_users_own ("__spatial_filtering__", @on_device, nargout, varargin);
endfunction

function y = on_device (x, domain, method, heights, option)
  domain = gather (domain) != 0;
  dims = 1:max (ndims (x), ndims (domain));
  if (! (is_image (x) && any (domain(:)) && all (size (domain, dims) <= size (x, dims)) && ! any (heights(:)))
      || (isfloat (x) && any (isnan (x(:)))))
    decline ();
  endif
  x = gpuArray (x);
  if (strcmp (method, "ordered") && is_whole (option))
    rank = min (max (gather (option), 1), nnz (domain));
    y = over_windows (@(w) sort (w, 1)(rank, :), x, domain);
  elseif (strcmp (method, "std") && nnz (domain) > 1)
    y = over_windows (@(w) std (w, double (gather (option) != 0), 1), double (x), domain);
  elseif (strcmp (method, "range"))
    y = morphology (true, x, reshape (domain(end:-1:1), size (domain)), "valid") - morphology (false, x, domain, "valid");
    y = cast (y, underlyingType (x));
  else
    decline ();
  endif
endfunction
