function varargout = mink (varargin)
  varargout = unless_users_own ("mink", @(varargin) leading_elements ("mink", varargin{:}), nargout, varargin);
endfunction
