function varargout = bwlabeln (varargin)
  varargout = unless_users_own ("bwlabeln", @on_device, nargout, varargin);
endfunction

function [labels, count] = on_device (bw, varargin)
  mask = neighbourhood (bw, varargin);
  [labels, count] = label_components (gpuArray (bw) != 0, mask, true);
endfunction
