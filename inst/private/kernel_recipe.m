## What the oct file needs to compile the kernel NAME of SOURCE, which may have come from FILE.

function recipe = kernel_recipe (caller, source, file, name, options)

  name = __u8_validate__ (name);
  if (isempty (regexp (name, '^[\w:]+ *(<[\w:<>, *+.-]*>)?\z', "once")))
    error ("cuda:invalid-input", "%s: '%s' is not the name of a kernel", caller, name);
  endif
  source = __u8_validate__ (source, "unicode");

  options = join_values (caller, options);
  is_folder = strncmp (options, "-I", 2);
  folders = cellfun (@(word) make_absolute_filename (tilde_expand (word(3:end))), keep (options, is_folder),
                     "UniformOutput", false);
  options = keep (options, ! is_folder);
  if (isempty (file))
    [file, home] = deal ("kernel.cu", pwd ());
  else
    file = make_absolute_filename (tilde_expand (file));
    home = fileparts (file);
  endif
  ## Naming the folder only when it is needed lets the cache serve every working folder.
  included = included_text (caller, source, [{home}, folders]);
  folders = [only_if(! isempty (included), home), folders];

  include = [__gpu_device__(caller, "build").folder, "/include"];
  if (strcmp (__gpu_device__ (caller, "driver"), "emulator"))
    options = keep (options, is_match (options, '^-([DU].|g$|check$|O\d$)'));
    folders = [folders, {include, fileparts(__octave_config_info__ ("octincludedir"))}];
  elseif (any (strcmp (options, "-check")))
    error ("cuda:invalid-input", "%s: -check needs the emulator: set OCTAVE_CUDA_DRIVER", caller);
  else
    options(strcmp (options, "-g")) = {"-lineinfo"};
    options(strncmp (options, "-O", 2)) = [];
    options{end+1} = ["--pre-include=", include, "/card/maskless.h"];
    folders = [folders, {[include, "/nvrtc"], include}];
  endif

  code = [source, included];
  recipe = describe_code (struct ("caller", caller), code, __cuda__ ("kernel_list", code),
                          regexprep (name, '^[\w:]*::| *<.*', ""));
  recipe.entry = name;
  recipe.file = file;
  recipe.source = [source, "\n\n#include <ocu/signature.cuh>\nOCU_SIGNATURE(", name, ")\n"];
  recipe.options = [options, prefix_each("-I", folders)];
  recipe.included = included;

endfunction

## Spell each folder and macro as one word: -I, "dir" and --include-path=dir both become -Idir.
function options = join_values (caller, options)
  options = regexprep (cellfun (@__u8_validate__, options, "UniformOutput", false),
                       {'^--include-path=?', '^--define-macro=?', '^--undefine-macro=?', '^(-[IDU])[ =]+'},
                       {"-I", "-D", "-U", "$1"});
  while (k = find (is_match (options, '^-[IDU]$'), 1))
    if (k == numel (options))
      error ("cuda:invalid-input", "%s: %s needs a value", caller, options{k});
    endif
    options = [options(1:k-1), {[options{k:k+1}]}, options(k+2:end)];
  endwhile
endfunction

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
