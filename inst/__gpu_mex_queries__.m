classdef __gpu_mex_queries__

  ## -*- texinfo -*-
  ## @deftp {Class} __gpu_mex_queries__
  ## Internal: what @code{mex} stands for in @code{mex.getCompilerConfigurations}.
  ## @end deftp

  methods

    function compilers = getCompilerConfigurations (~, language = "Any", list = "Selected")
      caller = "mex.getCompilerConfigurations";
      if (! (ischar (list) && any (strcmpi (list, {"Selected", "Installed", "Supported"}))))
        error ("cuda:invalid-input", "%s: the list must be Selected, Installed or Supported", caller);
      endif
      compilers = mex_compilers (mex_languages (caller, language));
    endfunction

  endmethods

endclassdef
