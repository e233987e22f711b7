## Compare elementwise operations with Octave's own, on every pairing of special values.  Of all the
## mixes of operation and classes, every STRIDE-th is tried from the FIRST on.  PATTERN picks mixes
## by their labels, such as "plus (int8, double)".

function [failures, count] = sweep_operations (first, stride, pattern = ".")
  names = array_classes ();
  [failures, count, number] = deal ({}, 0, 0);
  for operation = operation_rows ()'
    for mix = 0:numel (names) ^ min (operation.arity, 2) - 1
      classes = names(1 + [mod(mix, numel (names)), fix(mix / numel (names))]);
      classes = {classes(1), classes, [{"logical"}, classes]}{operation.arity};
      label = sprintf ("%s (%s)", operation.name, strjoin (classes, ", "));
      if (isempty (regexp (label, pattern, "once")) || mod (number++, stride) != first - 1)
        continue;
      endif
      count++;
      text = try_mix (operation, classes);
      if (! isempty (text))
        failures{end+1} = [label, ": ", text];
      endif
    endfor
  endfor
endfunction

function text = try_mix (operation, classes)
  values = cellfun (@special_values, classes, "UniformOutput", false);
  [picks{1:numel (values)}] = ndgrid (cellfun (@(v) {1:numel(v)}, values){:}, 1);
  inputs = cellfun (@(v, k) {v(k(:))}, values, picks);
  inputs = cellfun (@(x) {x(is_specified (operation.name, inputs))}, inputs);
  on_device = @(inputs) gather (feval (operation.name, cellfun (@(x) {gpuArray(x)}, inputs){:}));
  text = "";
  try
    want = feval (operation.name, inputs{:});
  catch
    try
      on_device (inputs);
      text = "no error, where Octave raises one";
    end_try_catch
    inputs = cellfun (@(x) {x(! any (isnan ([cellfun(@(x) {double(x)}, inputs){:}]), 2))}, inputs);
    try
      want = feval (operation.name, inputs{:});
    catch
      return;
    end_try_catch
  end_try_catch
  if (iscomplex (want) && all (cellfun (@isreal, inputs)) && ! strcmp (operation.name, "complex"))
    try
      on_device (inputs);
      text = "no error for a complex result";
    end_try_catch
    want = arrayfun (@(k) {feval(operation.name, cellfun (@(x) {x(k)}, inputs){:})}, (1:numel (want))');
    is_real = cellfun (@isreal, want);
    inputs = cellfun (@(x) {x(is_real)}, inputs);
    want = vertcat (want{is_real});
  endif
  warning ("off", "cuda:host-fallback", "local");
  has_complex = ! all (cellfun (@isreal, inputs));
  ulps = max (operation.ulps, 4 * (has_complex && any (strcmp (operation.name, {"sqrt", "abs", "sign"}))));
  ulps *= merge (strcmp (operation.name, "power") && has_complex, 16, 1);
  text = [text, difference(on_device (inputs), want, ulps, has_complex)];
  k = str2double (regexp (text, 'element (\d+)', "tokens", "once"));
  if (! isempty (k))
    text = [text, " for", sprintf(" %s", cellfun (@(x) {mat2str(x(k), 20)}, inputs){:})];
  endif
endfunction

## Leaves out what doc/differences.md says may differ.
function tf = is_specified (name, inputs)
  tf = true (size (inputs{1}));
  if (strcmp (name, "bitshift") && isreal (inputs{2}))
    tf = abs (double (inputs{2})) < 8 & inputs{2} == fix (inputs{2}) ...
         & (isinteger (inputs{1}) | (real (inputs{1}) >= 0 & real (inputs{1}) < 2^63));
  elseif (any (strcmp (name, {"mod", "rem"})) && any (cellfun (@isinteger, inputs)))
    ## Octave itself traps on intmin divided by -1.
    tf = ! (real (inputs{1}) <= -2^31 & round (real (inputs{2})) == -1);
  elseif (strcmp (name, "erfcinv"))
    tf = ! (abs (inputs{1}) < realmin ("single"));
  elseif (strcmp (name, "power") && ! all (cellfun (@isreal, inputs)))
    tf = isfinite (inputs{1}) & abs (inputs{1}) >= realmin ("single") & abs (double (inputs{2})) < 20;
  elseif (strcmp (name, "power") && isinteger (inputs{2}))
    tf = ! isa (inputs{1}, "single") | abs (double (inputs{2})) <= flintmax ("single");
  elseif (strcmp (name, "power") && ! isinteger (inputs{1}))
    vanishes = abs (inputs{1}) .^ inputs{2} == 0;
    tf = ! (inputs{1} < 0 & inputs{2} != fix (inputs{2}) & vanishes);
  endif
endfunction
