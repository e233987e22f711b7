## It waits for the device once in each iteration, and words its report in its own way.

function varargout = gmres (varargin)
  restart = gather ([varargin, cell(1, 3)]{3});
  problem = linear_problem (varargin([1:min(2, end), 4:end]));
  if (! isempty (problem))
    [restart, most_steps] = limits (rows (problem.b), restart, problem.most_steps);
    goal = first_preconditioning (problem, problem.b);
  endif
  if (nargout > 5 || isempty (problem) || isempty (most_steps) || isempty (goal))
    [varargout{1:max (nargout, 1)}] = builtin ("gmres", varargin{:});
    return;
  endif
  b_norm = gather (norm (goal));
  [x, flag, history, place] = deal (problem.start, 1, [], [0, 0]);
  for cycle = 1:ceil (most_steps / restart)
    [x, norms, has_stalled] = one_cycle (problem, x, min (restart, most_steps - restart * (cycle - 1)), problem.tol * b_norm);
    history = [history; norms(1 + (cycle > 1):end)];
    if (numel (norms) > 1)
      place = [cycle, numel(norms) - 1];
    endif
    if (has_stalled || ! (norms(end) > problem.tol * b_norm))
      flag = merge (has_stalled, 3, double (isnan (norms(end))));
      break;
    endif
  endfor
  if (nargout < 2)
    report_outcome ("gmres", flag, numel (history) - 1, history(end) / b_norm);
  endif
  varargout = {x, flag, gpuArray(history(end) / b_norm), place, gpuArray(double (history))};
endfunction

## MOST_STEPS is [] where Octave would warn or object.
function [restart, most_steps] = limits (n, restart, most_cycles)
  most_steps = [];
  if (! all (cellfun (@(x) isempty (x) || (is_whole (x) && x >= 1), {restart, most_cycles})) || any (restart > n))
    return;
  elseif (! isempty (restart) && restart < n)
    most_steps = [most_cycles * restart, min(n, 10 * restart)](1);
  elseif (! any (most_cycles > n))
    most_steps = restart = [most_cycles, min(n, 10)](1);
  endif
endfunction

## The small problem is solved on the host.  NORMS are the residual's, from the start on.
function [x, norms, has_stalled] = one_cycle (problem, x, most_steps, enough)
  r = problem.precondition (problem.b - problem.multiply (x));
  sizes = gather ([norm(r), norm(x)]);
  basis = zeros (rows (r), most_steps + 1, "like", r);
  basis(:, 1) = r / sizes(1);
  [norms, h, y, has_stalled] = deal (sizes(1), [], zeros (0, 1), false);
  for j = 1:most_steps
    if (! (norms(end) > enough))
      break;
    endif
    w = problem.precondition (problem.multiply (basis(:, j)));
    parts = 0;
    for pass = 1:2
      part = basis(:, 1:j)' * w;
      w -= basis(:, 1:j) * part;
      parts += part;
    endfor
    h(1:j + 1, j) = gather ([parts; norm(w)]);
    basis(:, j + 1) = w / (h(j + 1, j) + (h(j + 1, j) == 0));
    right = [sizes(1); zeros(j, 1)];
    next = h \ right;
    has_stalled = norm (next - [y; 0]) <= eps * (sizes(2) + norm (next));
    if (has_stalled)
      break;
    endif
    [y, norms(end + 1, 1)] = deal (next, norm (right - h * next));
  endfor
  if (! isempty (y))
    x += basis(:, 1:rows (y)) * y;
  endif
endfunction
