## For mex.NAME, Octave calls its own mex with no arguments, which no method can catch, and indexes
## the status.  That status comes from here, so this is where mex gets its members.
function varargout = mkoctfile (varargin)
  if (nargout == 2 && isequal (varargin, {"--mex"}) && is_called_by_mex (dbstack (1))
      && evalin ("caller", "nargout") > 0)
    varargout = {"", __gpu_mex_queries__()};
  else
    [varargout{1:nargout}] = builtin ("mkoctfile", varargin{:});
  endif
endfunction

function tf = is_called_by_mex (callers)
  tf = ! isempty (callers) && strcmp (callers(1).name, "mex");
endfunction

%!assert (mkoctfile ("-p", "API_VERSION"), builtin ("mkoctfile", "-p", "API_VERSION"))
