## Whether every element of the cell array WORDS is one of CHOICES.

function tf = are_options (words, varargin)
  tf = iscellstr (words) && all (ismember (words, varargin));
endfunction
