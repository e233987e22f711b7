## Run a program once.  The clock starts, after a wait, when its last put returns, and stops with
## the results on the host.  INPUTS, if asked for, holds what the ports need: each argument of put, and
## the program's second result, if it has one, which is a cell of the host's random draws after that.

function [seconds, out, inputs] = time_program (name, n, on_device)
  global last_put;
  keeps_inputs = nargout > 2;
  last_put = struct ("inputs", struct (), "on_device", on_device, "keeps_inputs", keeps_inputs);
  results = cell (1, nargout (name));
  [results{:}] = feval (name, @put, n);
  out = results{1};
  results{1} = [];
  if (on_device)
    for [value, field] = out
      out.(field) = gather (value);
    endfor
  endif
  seconds = toc (last_put.time);
  inputs = setfield (last_put.inputs, "n", n);
  if (numel (results) > 1)
    inputs.draws = vertcat (results{2}{:});
  endif
endfunction

function x = put (x)
  global last_put;
  if (last_put.keeps_inputs)
    last_put.inputs.(sprintf ("put%d", numfields (last_put.inputs) + 1)) = x;
  endif
  if (last_put.on_device)
    ## Freeing what made the inputs is part of making them, so it waits until the clock has stopped.
    last_put.held = {x};
    for name = evalin ("caller", "who")'
      value = evalin ("caller", name{1});
      if (isfloat (value) && ! isgpuarray (value))
        last_put.held{end+1} = value;
      endif
    endfor
    x = gpuArray (x);
    __cuda__ ("wait");
    gpu_profile ("clear");
  endif
  last_put.time = tic ();
endfunction
