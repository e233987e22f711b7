## The COUNT results of the solver NAME (ARGS{:}), with one wait for each iteration.
##
## [STATE, ITERATES, TESTS] = STEP (PROBLEM, STATE) makes one iterate, or two halves.  Each has a row
## of TESTS on the device: whether it broke down, its residual's norm, whether it stagnated, and
## whether the next will break down.  The first STATE has the iterate x, the residual r, the shadow
## residual, and z, which is r preconditioned.

function results = short_recurrence (name, step, count, args)
  problem = linear_problem (args, strcmp (name, "bicg"));
  if (! isempty (problem))
    r = problem.b - problem.multiply (problem.start);
    state = struct ("x", problem.start, "r", r, "shadow", r, "z", first_preconditioning (problem, r), "is_first", true);
  endif
  if (count > 5 || isempty (problem) || isempty (state.z))
    [results{1:max (count, 1)}] = builtin (name, args{:});
    return;
  endif
  halves = 1 + any (strcmp (name, {"bicgstab", "tfqmr"}));
  most_steps = halves * [problem.most_steps, min(rows (r), 20) * (1 + strcmp (name, "tfqmr"))](1);
  [best, best_step, flag, history, tests] = deal (state.x, 0, 1, gather (norm (r)), []);
  while (flag == 1 && history(end) >= problem.tol * problem.b_norm && rows (history) <= most_steps)
    if (isempty (tests))
      [state, iterates, tests] = step (problem, state);
      state.is_first = false;
      tests = gather (tests);
    endif
    if (tests(1, 1))
      flag = 4;
      break;
    endif
    history(end + 1, 1) = tests(1, 2);
    if (history(end) <= history(best_step + 1) && ! (tests(1, 3) && strcmp (name, "cgs")))
      [best, best_step] = deal (iterates{end + 1 - rows (tests)}, rows (history) - 1);
    endif
    flag = [3, 4, 1](find ([tests(1, 3:4), true], 1));
    tests(1, :) = [];
  endwhile
  relres = history(best_step + 1) / problem.b_norm;
  if (relres <= problem.tol && (flag == 1 || ! strncmp (name, "bicg", 4)))
    flag = 0;
  endif
  best_step = merge (strcmp (name, "tfqmr"), @floor, @uplus) (best_step / halves);
  if (count < 2)
    report_outcome (name, flag, best_step, relres);
  endif
  results = {best, flag, gpuArray(relres), best_step, gpuArray(double (history))};
endfunction
