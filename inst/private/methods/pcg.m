## Conjugate gradients with Octave's tests for stopping, all read at one wait for each iteration.

function [best, flag, relres, best_step, history, varargout] = pcg (varargin)
  problem = linear_problem (varargin);
  if (nargout > 5 || isempty (problem))
    [results{1:max (nargout, 1)}] = builtin ("pcg", varargin{:});
    results(end+1:5) = {[]};
    [best, flag, relres, best_step, history] = results{1:5};
    varargout = results(6:end);
    return;
  endif
  [b, b_norm, tol, multiply, precondition] = deal (problem.b, problem.b_norm, problem.tol, problem.multiply, problem.precondition);
  most_steps = [problem.most_steps, min(rows (b), 20)](1);
  best = x = problem.start;
  r = b - multiply (x);
  history = gather (norm (r));
  [flag, best_step, step, direction, rho] = deal (1, 0, 0, 0, 1);
  while (history(end) > tol * b_norm && step < most_steps)
    if (step > 0)
      z = precondition (r);
    elseif (isempty (z = first_preconditioning (problem, r)))
      flag = 2;
      break;
    endif
    [earlier_rho, earlier_x] = deal (rho, x);
    rho = z' * r;
    direction = z + (rho / earlier_rho) * direction;
    image = multiply (direction);
    curvature = direction' * image;
    x += (rho / curvature) * direction;
    r -= (rho / curvature) * image;
    tests = gather ([[rho, curvature], [norm(r), norm(x - earlier_x), norm(x)]]);
    if (any (real (tests(1:2)) <= 0 | abs (imag (tests(1:2))) >= tol * abs (real (tests(1:2)))))
      flag = 4;
      break;
    endif
    history(++step + 1, 1) = real (tests(3));
    if (history(end) <= history(best_step + 1))
      [best, best_step] = deal (x, step);
    endif
    if (real (tests(4)) <= eps * real (tests(5)))
      flag = 3;
      break;
    endif
  endwhile
  relres = merge (flag == 2, 1, history(best_step + 1) / b_norm);
  flag *= flag != 1 || ! (relres <= tol);
  if (nargout < 2)
    report_outcome ("pcg", flag, best_step, relres);
  endif
  [relres, history] = deal (gpuArray (relres), gpuArray (double (history)));
endfunction
