## Conjugate gradients with Octave's tests for stopping, all read at one wait for each iteration.

function [best, flag, relres, best_step, history, varargout] = pcg (varargin)
  given = [varargin, cell(1, 7)];
  [a, b, tol, most_steps, m1, m2, x] = given{1:7};
  is_operator = @(m) is_function_handle (m) || (isfloat (m) && isequal (size (m), [1, 1] * rows (b)));
  is_usual = nargout <= 5 && is_full_array (b) && isfloat (b) && iscolumn (b) && is_operator (a) ...
             && all (cellfun (@(m) isempty (m) || is_operator (m), {m1, m2})) ...
             && (nargin <= 7 || all (cellfun (@is_function_handle, {a, m1, m2}))) ...
             && (isempty (x) || (isfloat (x) && size_equal (x, b))) && numel (tol) <= 1 && numel (most_steps) <= 1;
  if (is_usual)
    tol = gather ([tol, 1e-6](1));
    most_steps = gather ([most_steps, min(rows (b), 20)](1));
    b = gpuArray (b);
    b_norm = gather (norm (b));
  endif
  if (! is_usual || ! (tol > eps / 2 && tol < 1 && b_norm > 0))
    [results{1:max (nargout, 1)}] = builtin ("pcg", varargin{:});
    results(end+1:5) = {[]};
    [best, flag, relres, best_step, history] = results{1:5};
    varargout = results(6:end);
    return;
  endif
  multiply = as_function (a, @mtimes, varargin(8:end));
  [first, second] = deal (as_function (m1, @mldivide, varargin(8:end)), as_function (m2, @mldivide, varargin(8:end)));
  best = x = merge (isempty (x), zeros (size (b), "gpuArray"), gpuArray (x));
  r = b - multiply (x);
  history = gather (norm (r));
  [flag, best_step, step, direction, rho] = deal (1, 0, 0, 0, 1);
  while (history(end) > tol * b_norm && step < most_steps)
    if (step > 0)
      z = second (first (r));
    elseif (isempty (z = first_preconditioning (first, second, r)))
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
    outcomes = {"converged", "reached its limit of iterations", "met a singular preconditioner", ...
                "stagnated", "met a matrix that is not positive definite"};
    printf ("pcg %s; iterate %d has relative residual %g\n", outcomes{flag + 1}, best_step, relres);
  endif
  [relres, history] = deal (gpuArray (relres), gpuArray (history));
endfunction

function f = as_function (m, operator, parameters)
  if (isempty (m))
    f = @(x) x;
  elseif (is_function_handle (m))
    f = @(x) m (x, parameters{:});
  else
    m = gpuArray (m);
    f = @(x) operator (m, x);
  endif
endfunction

## [] if that fails.
function z = first_preconditioning (first, second, r)
  warning ("error", "Octave:singular-matrix", "local");
  try
    z = second (first (r));
  catch
    z = [];
  end_try_catch
endfunction
