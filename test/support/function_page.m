## The text of doc/functions.md, which "make function-page" rewrites.

function text = function_page ()
  routes = __cuda__ ("routes");
  names = fieldnames (routes)';
  is_on_device = ismember (struct2cell (routes)', {"elementwise", "native", "creator", "script", "composed"});
  names = sort (setdiff (names(is_on_device & ! strncmp (names, "__", 2)), "gather"));
  [~, order] = sort (lower (names));
  names = names(order);
  initials = upper (cellfun (@(name) name(1), names));
  text = ["# Functions on the device\n\n", ...
          "These run on the device when an argument is a gpuArray. A call form that one of them lacks, ", ...
          "and any other numeric function of core Octave, runs on the host with the warning ", ...
          "`cuda:host-fallback`. `make function-page` writes this page from the code.\n\n", ...
          "| | Functions |\n|---|---|\n"];
  for initial = unique (initials)
    text = [text, sprintf("| %s | `%s` |\n", initial, strjoin (names(initials == initial), "` `"))];
  endfor
endfunction
