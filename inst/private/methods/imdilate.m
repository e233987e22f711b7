function varargout = imdilate (varargin)
  varargout = unless_users_own ("imdilate", @(varargin) morphology (true, varargin{:}), nargout, varargin);
endfunction
