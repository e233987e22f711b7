classdef GPUArray

  ## -*- texinfo -*-
  ## @deftp {Class} parallel.gpu.GPUArray
  ## The older home of @code{gpuArray.zeros} and its kin.  Its static methods
  ## make gpuArrays, and it has no objects of its own.
  ##
  ## @example
  ## g = parallel.gpu.GPUArray.ones (3, "single");
  ## @end example
  ## @seealso{gpuArray}
  ## @end deftp

  methods

    function object = GPUArray (varargin)
      error ("cuda:invalid-input", "parallel.gpu.GPUArray: to copy an array to the GPU, use gpuArray (x)");
    endfunction

  endmethods

  methods (Static)

    function g = zeros (varargin)
      g = gpuArray.zeros (varargin{:});
    endfunction

    function g = ones (varargin)
      g = gpuArray.ones (varargin{:});
    endfunction

    function g = eye (varargin)
      g = gpuArray.eye (varargin{:});
    endfunction

    function g = Inf (varargin)
      g = gpuArray.Inf (varargin{:});
    endfunction

    function g = inf (varargin)
      g = gpuArray.inf (varargin{:});
    endfunction

    function g = NaN (varargin)
      g = gpuArray.NaN (varargin{:});
    endfunction

    function g = nan (varargin)
      g = gpuArray.nan (varargin{:});
    endfunction

    function g = true (varargin)
      g = gpuArray.true (varargin{:});
    endfunction

    function g = false (varargin)
      g = gpuArray.false (varargin{:});
    endfunction

    function g = rand (varargin)
      g = gpuArray.rand (varargin{:});
    endfunction

    function g = randn (varargin)
      g = gpuArray.randn (varargin{:});
    endfunction

    function g = randi (varargin)
      g = gpuArray.randi (varargin{:});
    endfunction

    function g = colon (varargin)
      g = gpuArray.colon (varargin{:});
    endfunction

    function g = linspace (varargin)
      g = gpuArray.linspace (varargin{:});
    endfunction

  endmethods

endclassdef

%!test
%! for name = {"zeros", "ones", "eye", "Inf", "inf", "NaN", "nan", "true", "false", "colon", "linspace"}
%!   g = eval (["parallel.gpu.GPUArray.", name{1}, " (2, 3)"]);
%!   assert (isgpuarray (g));
%!   assert (gather (g), feval (name{1}, 2, 3));
%! endfor
%!assert (underlyingType (parallel.gpu.GPUArray.rand (2, "single")), "single")
%!assert (size (parallel.gpu.GPUArray.randn (2, 3)), [2, 3])
%!assert (gather (parallel.gpu.GPUArray.randi ([4, 4], 1, 2)), [4, 4])

%!error <use gpuArray> parallel.gpu.GPUArray (1)
