## The text of the user's headers, so that an edit to one misses the cache.  A file is taken from
## each folder that has it, which covers whichever the compiler picks.  A header that a macro names
## cannot be followed, so then the text is never the same twice.

function text = included_text (caller, source, folders)
  text = "";
  seen = {};
  pending = {source, folders{1}};
  while (! isempty (pending))
    names = regexp (pending{end,1}, '#\s*include\s*["<]([^">\n]+)', "tokens");
    if (any (regexp (pending{end,1}, '^[ \t]*#[ \t]*include[ \t]+\w', "lineanchors")))
      text = [text, sprintf("\n// %d %d", getpid (), tic ())];
    endif
    places = [pending(end,2), folders];
    pending(end,:) = [];
    for name = [{}, names{:}]
      for place = places
        file = canonicalize_file_name ([merge(name{1}(1) == "/", "/", [place{1}, "/"]), name{1}]);
        if (! isempty (file) && isfile (file) && ! any (strcmp (file, seen)))
          seen{end+1} = file;
          pending(end+1,:) = {read_text(caller, file), fileparts(file)};
          text = [text, "\n", pending{end,1}];
        endif
      endfor
    endfor
  endwhile
endfunction
