function varargout = polyval (varargin)
  [varargout{1:nargout}] = keeping_single ("polyval", varargin{:});
endfunction
