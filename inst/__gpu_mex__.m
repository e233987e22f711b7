## -*- texinfo -*-
## @deftypefn {} {@var{status} =} __gpu_mex__ (@dots{})
## Internal: the body of @code{mex}, which cannot reach private functions from
## its folder.
## @end deftypefn

function varargout = __gpu_mex__ (varargin)

  builder = mex_builder (varargin);
  if (strcmp (builder, "octave"))
    [varargout{1:nargout}] = builtin ("mex", varargin{:});
    return;
  endif

  varargout = repmat ({0}, 1, nargout > 0);
  if (strcmp (builder, "either"))
    if (builtin ("mex", varargin{:}) == 0)
      return;
    endif
    disp ("mex: Octave's own mex failed; trying mexcuda, which has MATLAB's headers and libraries");
  endif
  try
    if (strcmp (builder, "setup"))
      mex_setup (varargin);
    else
      build_with_mexcuda (varargin);
    endif
  catch failure
    if (nargout == 0)
      rethrow (failure);
    endif
    warning (failure.identifier, "%s", failure.message);
    varargout = {1};
  end_try_catch

endfunction

function build_with_mexcuda (words)
  build = mexcuda_options (words);
  if (! any (strcmp (words, "-f")))
    words = [mex_defaults(build.files), words];
    build = mexcuda_options (words);
  endif
  mexcuda (only_if (isempty (build.target) && ! needs_device (build), "-host"){:}, words{:});
endfunction

function tf = needs_device (build)
  tf = (build.all_cuda || any (is_kind (build.files, "cu")) || any (is_cuda_library (build.link))
        || any (is_cuda_object (build.files)));
  ## Following the system's and the toolkit's headers would take long, and tell nothing.
  folders = keep (build.includes, ! is_match (build.includes, '^/usr(/local)?/include\>|/cuda[\d.-]*/'));
  for file = keep (build.files, is_kind (build.files, "c", "c++") & ! tf)
    text = read_text ("mex", file{1});
    tf = (tf || includes_cuda (text)
          || includes_cuda (included_text ("mex", text, [{fileparts(file{1})}, folders])));
  endfor
endfunction
