## Try the forms in SECTION of call_forms.txt with variables of each of CLASSES, and describe each
## that differs from Octave.  Every STRIDE-th is tried from the FIRST on.  With IS_MIXED, each
## variable is also put on the device alone.  ERRORS are the forms that Octave itself refuses.

function [failures, count, errors] = call_forms (section, classes, is_mixed = false, first = 1, stride = 1)
  restore = silence_warnings ();
  warning ("error", "cuda:host-fallback", "local");
  [failures, count, errors] = deal ({}, 0, {});
  for class_name = classes
    values = variables (class_name{1});
    for form = listed_forms (section)(first:stride:end)
      if (strncmp (form{1}, "real ", 5) && iscomplex (values.A))
        continue;
      endif
      code = regexprep (form{1}, '^(real )?(\d outputs of )?', "");
      outputs = max (1, str2double (regexp (form{1}, '\d(?= outputs)', "match", "once")));
      names = intersect (regexp (regexprep (code, '"[^"]*"', ""), '\w+', "match"), fieldnames (values))(:)';
      f = str2func (sprintf ("@(%s) %s", strjoin (names, ", "), code));
      inputs = cellfun (@(name) {values.(name)}, names);
      for is_moved = [true(numel (names), 1), eye(numel (names), numel (names) * (is_mixed && ! isscalar (names))) > 0]
        count++;
        [fault, expected] = compare (f, inputs, is_moved, outputs, merge (isa (values.A, "single"), 1e-3, 1e-10));
        if (! isempty (expected))
          errors{end+1} = [code, ": ", expected];
        endif
        ## A gpuArray takes MATLAB's words, functions and single right sides even where this Octave does not.
        is_extension = any (regexp (code, '"(all|omitnan|includenan)"')) || any (strfind (expected, "not yet implemented")) ...
                       || any (regexp (expected, "'float.* by 'sparse|'sparse.* by 'float"));
        if (! isempty (fault) && ! (strncmp (fault, "no error", 8) && is_extension))
          failures{end+1} = sprintf ("%s, %s, with %s on the device: %s", code, class_name{1}, [names{is_moved}], fault);
        endif
      endfor
    endfor
  endfor
endfunction

function values = variables (class_name)
  rand ("state", 1);
  randn ("state", 1);
  draw = @(varargin) randn (varargin{:}) + 1i * strncmp (class_name, "complex", 7) * randn (varargin{:});
  values = struct ("A", draw (4), "B", draw (4), "M", draw (5, 3), "N", draw (5, 3), "T", draw (3, 4, 2),
                   "E", draw (4, 4, 4), "v", draw (1, 6), "u", draw (1, 6), "c", draw (4, 1), "d", draw (4, 1),
                   "s", draw (1), "R", round (2 * draw (6, 3)), "Z", zeros (0, 3), "k", 2,
                   "w", [0.6, 0.05, 0.9, 0.4, 0.25, 0.75], "p", [0.1, 0.35, 0.8]);
  values.H = values.A * values.A' + 4 * eye (4);
  values.G = values.B * values.B' + eye (4);
  is_single = endsWith (class_name, "single");
  values = structfun (merge (is_single, @single, @double), values, "UniformOutput", false);
  values.S = sparse (draw (4) .* (rand (4) < 0.5) + 3 * eye (4));
  values.Q = sparse (draw (4) .* (rand (4) < 0.4));
  values.U = cast ([3, -200, 17; 64, 0, 255], merge (is_single, "int16", "uint8"));
  [values.I, values.J, values.L] = deal ([1, 3, 2, 3, 1, 5], [2, 1, 2, 1, 1, 2], [1, 0, 1, 1, 0, 0] > 0);
  as_float = merge (is_single, @single, @double);
  [values.x, values.y] = deal (as_float (sin ((1:64)' / 2) + draw (64, 1)), as_float (draw (64, 1)));
  [values.X, values.C] = deal (as_float (rand (12, 14)), as_float (rand (7, 6, 3)));
  [values.Y, values.K] = deal (uint8 (255 * values.X), conv2 (values.X, ones (2), "same") > 2.1);
  values.O = as_float (draw (20, 3) + 4 * ((1:20)' > 10));
  values.P = gallery ("poisson", 4);
  values.b = draw (16, 1);
endfunction

function [fault, expected] = compare (f, inputs, is_moved, outputs, tolerance)
  [want, expected] = attempt (f, inputs, outputs);
  inputs(is_moved) = cellfun (@(x) {gpuArray(x)}, inputs(is_moved));
  [got, raised] = attempt (f, inputs, outputs);
  fault = "";
  if (isempty (expected) != isempty (raised))
    fault = merge (isempty (raised), ["no error, where Octave raises ", expected], raised);
  elseif (isempty (expected))
    for k = 1:outputs
      fault = [fault, differ(got{k}, want{k}, tolerance)];
    endfor
  endif
endfunction

function [results, message] = attempt (f, inputs, outputs)
  [results, message] = deal (cell (1, outputs), "");
  try
    [results{:}] = f (inputs{:});
    results = __cuda__ ("gather_nested", results);
  catch failure
    message = failure.message;
  end_try_catch
endfunction

function fault = differ (got, want, tolerance)
  if (isstruct (want) && isstruct (got))
    fault = differ (struct2cell (got), struct2cell (want), tolerance);
  elseif (iscell (want) && iscell (got) && size_equal (got, want))
    fault = [cellfun(@(a, b) {differ(a, b, tolerance)}, got, want){:}];
  elseif (isfloat (want))
    scale = max ([1e-3; abs(full (want(isfinite (want))))(:)]);
    fault = difference (got, want, tolerance / eps (class (want)), scale);
  else
    fault = difference (got, want);
  endif
endfunction
