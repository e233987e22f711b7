## -*- texinfo -*-
## @deftypefn {} {@var{kernel} =} __gpu_kernel_from_ptx__ (@var{ptx_file}, @var{types}, @var{wanted})
## Internal: the body of @code{parallel.gpu.CUDAKernel}, which cannot reach
## private functions from its folder.
## @end deftypefn

function kernel = __gpu_kernel_from_ptx__ (ptx_file, types, wanted)

  caller = "CUDAKernel";
  ptx_file = locate_file (ptx_file);
  ptx = read_text (caller, ptx_file);
  entries = ptx_entries (ptx);
  if (isempty (entries) && isempty (strfind (ptx, "// mexcuda source: ")))
    error ("cuda:invalid-input", "CUDAKernel: '%s' holds no kernel's PTX; make it with mexcuda -ptx",
           ptx_file);
  endif
  has_source = is_kind (types, "cu", "header");
  is_emulated = strcmp (__gpu_device__ (caller, "driver"), "emulator");

  source = "";
  if (has_source)
    source_file = locate_file (types);
  elseif (is_emulated)
    source_file = find_source (ptx_file, ptx);
  endif
  if (has_source || is_emulated)
    source = read_text (caller, source_file);
  endif
  declared = __cuda__ ("kernel_list", source);

  if (is_emulated && isempty (entries))
    names = unique (declared(1,:));
    entries = struct ("symbol", names, "name", names);
  endif
  index = find (strcmp ({entries.name}, wanted));
  if (! isscalar (index))
    index = choose_kernel (caller, {entries.symbol}, wanted);
  endif
  entry = entries(index);

  if (is_emulated)
    options = regexp (ptx, '(?<=^// mexcuda option: )[^\n]+', "match", "lineanchors");
    options = cellfun (@do_string_escapes, options, "UniformOutput", false);
    recipe = kernel_recipe (caller, source, source_file, entry.name, options);
  else
    recipe = struct ("caller", caller, "ptx", ptx, "bytes", entry.bytes);
  endif
  if (isfield (entry, "body"))
    recipe = describe_code (recipe, ptx, [{entries.symbol}; {entries.body}], entry.symbol);
  endif
  recipe.symbol = entry.symbol;
  recipe.is_matlab = true;
  recipe.context = source;

  if (! has_source)
    recipe.prototype = regexprep (types, '^[^(]*\(|\)[\s;]*$', "");
  elseif (is_emulated)
    ## The compiler reports the types.
  elseif (! strcmp (entry.name, entry.symbol))
    recipe.prototype = entry.parameters;
  elseif (any (is_entry = strcmp (declared(1,:), entry.name)))
    recipe.prototype = declared{2, find(is_entry, 1, "last")};
  else
    error ("cuda:invalid-input", "CUDAKernel: '%s' does not declare %s; give its prototype",
           source_file, entry.name);
  endif
  kernel = make_kernel (recipe);

endfunction

## A C++ symbol spells out the types of its parameters, free of typedefs and templates.
function entries = ptx_entries (ptx)
  entries = struct ("symbol", {}, "name", {}, "parameters", {}, "bytes", {}, "body", {});
  pattern = '^[ \t.a-z]*\.entry\s+([\w$]+)([^{;]+)\{(.+?\n)\}';
  for found = regexp (ptx, pattern, "tokens", "lineanchors")
    [symbol, list, body] = found{1}{:};
    bytes = [];
    for parameter = regexp (list, '\.param[^,)]*', "match")
      bits = regexp (parameter{1}, '\.[bsuf](\d+)\s', "tokens", "once");
      count = regexp (parameter{1}, '\[(\d+)\]', "tokens", "once");
      bytes(end+1) = prod (str2double ([bits(:); count(:)])) / 8;
    endfor
    plain = strrep (__cuda__ ("kernel_demangle", symbol), "(anonymous namespace)::", "");
    parameters = regexp (plain, '(?<=\()[^()]*(?=\)$)', "match", "once");
    entries(end+1) = struct ("symbol", symbol, "name", regexprep (plain, '^void |\([^()]*\)$', ""),
                             "parameters", parameters, "bytes", bytes, "body", body);
  endfor
endfunction

function file = find_source (ptx_file, ptx)
  [folder, name] = fileparts (ptx_file);
  files = [regexp(ptx, '(?<=// mexcuda source: )[^\n]+', "match"), {fullfile(folder, [name, ".cu"])}];
  if (! any (isfile (files)))
    error ("cuda:invalid-input", ["CUDAKernel: the emulator cannot run PTX; give the .cu file, ", ...
                                  "or keep it beside '%s'"], ptx_file);
  endif
  file = files{find (isfile (files), 1)};
endfunction
