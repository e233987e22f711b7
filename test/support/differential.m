## Run the random program of each of SEEDS on the host and on the device, DRAWS times with new
## values, and describe each case whose classes, sizes, values or errors differ.

function [failures, count] = differential (seeds, draws = 1, statements = program_statements ())
  restore = silence_warnings ();
  [failures, count] = deal ({}, 0);
  for seed = seeds
    for draw = 1:draws
      [text, program] = run_case (seed, draw, statements);
      count++;
      if (! isempty (text))
        failures{end+1} = sprintf ("seed %d, draw %d: %s: %s", seed, draw, program, text);
      endif
    endfor
  endfor
endfunction

function [text, program] = run_case (seed, draw, statements)
  rand ("state", seed);
  [classes, shapes] = choose_variables ();
  structure = rand ("state");
  rand ("state", [seed, draw]);
  randn ("state", [seed, draw]);
  host = cellfun (@(name, dims) {random_array(name, dims, 0.2 * mod (draw, 2))}, classes, shapes);
  device = cellfun (@(x) {gpuArray(x)}, host);
  rand ("state", structure);
  program = strjoin (cellfun (@(name, dims) {[mat2str(dims), " ", name]}, classes, shapes), ", ");
  for step = 1:randi (6)
    statement = statements(randi (numel (statements)));
    code = write_statement (statement.text, host);
    program = [program, "; ", code];
    before = host;
    [host, expected] = execute (code, host);
    ## Exact steps are compared only at the end, so that they fuse, or before a step that blurs them.
    if (statement.ulps > 0 || is_deferred (expected))
      text = compare_all (device, before);
      if (! isempty (text))
        return;
      endif
    endif
    if (is_unreliable (expected))
      continue;
    endif
    ## Nothing else may hold the arrays, or no assignment would be in place.
    [a, b, c] = device{:};
    [device, raised, put] = deal ({}, [], @gpuArray);
    try
      eval ([code, ";"]);
    catch raised
    end_try_catch
    device = {a, b, c};
    a = b = c = [];
    if (is_unreliable (raised))
      host = before;
      continue;
    elseif (! isempty (expected) || ! isempty (raised))
      text = compare_errors (raised, expected, device);
      if (! isempty (text) || is_deferred (expected))
        return;
      endif
    endif
    ## A complex gpuArray stays complex, where Octave drops a zero imaginary part at once.
    for k = find (cellfun (@isreal, host) & cellfun (@iscomplex, device))
      device{k} = real (device{k});
    endfor
    if (statement.ulps > 0 && isempty (expected))
      [ulps, scale] = allowance (statement, code, before, host);
      text = compare_all (device, host, ulps, scale);
      if (! isempty (text))
        return;
      endif
      device = cellfun (@(x) {gpuArray(x)}, host);
    endif
    if (any (cellfun (@numel, host) > 1e5))
      break;
    endif
  endfor
  text = compare_all (device, host);
endfunction

## The error that CODE may make, and the size at which it is counted.
function [ulps, scale] = allowance (statement, code, before, after)
  largest = @(list) max ([0, cellfun(@(x) full (max ([0; abs(double (x(isfinite (x))))(:)])), list)]);
  is_named = @(text) ismember ({"a", "b", "c"}, regexp (text, '\w+', "match"));
  [targets, formula] = strtok (code, "=");
  [ulps, scale] = deal (statement.ulps, 0);
  if (strcmp (statement.scale, "result"))
    scale = largest (after(is_named (targets)));
  elseif (strcmp (statement.scale, "operands"))
    operands = before(is_named (formula));
    ulps *= max ([1, cellfun(@numel, operands) / 16]);
    scale = largest (operands);
    scale = max (scale, merge (any (regexp (code, 'sq|dot|var')), scale ^ 2, 0));
  endif
endfunction

function [variables, failure] = execute (code, variables)
  [a, b, c] = variables{:};
  [failure, put] = deal ([], @(x) x);
  try
    eval ([code, ";"]);
  catch failure
  end_try_catch
  variables = {a, b, c};
endfunction

## Octave reads past the value's dimensions to decide on an assignment's error, so it comes and goes.
## It lacks some conversions for a scalar that it has for a matrix.
## Its filter refuses its own empty state for a vector along a later dimension.
function tf = is_unreliable (failure)
  tf = ! isempty (failure) && any (regexp (failure.message, 'dimensionality of SI|dimension mismatch solution|to indexed ''(float )?scalar|^=: .*op1 is (?=[0-9x]*(?<![0-9])0)\d+x\d+x'));
endfunction

## A kernel finds NaN where a logical is wanted only once it runs.
function tf = is_deferred (expected)
  tf = ! isempty (expected) && any (regexp (expected.message, 'xor: X and Y|NaN to logical|NaN can''t be converted'));
endfunction

function text = compare_errors (raised, expected, device)
  text = "";
  ## Whether Octave refuses to assign nothing to nothing, with three subscripts, varies from call to call.
  is_erratic = @(failure) ! isempty (failure) && any (regexp (failure.message, '^=: .*op1 is (\d+x)*0.*op2 is (\d+x)*0'));
  if (is_erratic (raised) || is_erratic (expected))
    return;
  elseif (isempty (expected))
    text = ["raised ", raised.message];
  elseif (is_deferred (expected))
    try
      cellfun (@(x) {gather(x)}, device);
      if (isempty (raised) && ! any (cellfun (@isempty, device)))
        text = "no error for NaN as a logical";
      endif
    end_try_catch
  elseif (isempty (raised))
    text = ["no error, where Octave raises ", expected.message];
  elseif (! strcmp (raised.identifier, expected.identifier))
    text = sprintf ("raised %s (%s), not %s (%s)", raised.message, raised.identifier, expected.message,
                    expected.identifier);
  endif
endfunction

function text = compare_all (device, host, ulps = 0, scale = 0)
  for k = 1:3
    try
      text = difference (device{k}, host{k}, ulps, scale);
    catch failure
      text = failure.message;
    end_try_catch
    if (! isempty (text))
      text = ["abc"(k), ": ", text];
      return;
    endif
  endfor
endfunction
