function varargout = eig (a, varargin)
  has_b = nargin > 1 && ! ischar (varargin{1});
  options = varargin(1 + has_b:end);
  results = {};
  if (is_float_matrix (a) && issquare (a) && nargout <= 3)
    if (! has_b && are_options (options, "vector", "matrix", "balance", "nobalance"))
      results = standard (gpuArray (a), nargout);
    elseif (has_b && are_options (options, "vector", "matrix", "chol"))
      results = definite (gpuArray (a), varargin{1}, nargout);
    endif
  endif
  if (isempty (results))
    decline ();
  endif
  shapes = [{merge(nargout > 1, "matrix", "vector")}, options(ismember (options, {"vector", "matrix"}))];
  if (strcmp (shapes{end}, "matrix"))
    results{1} = diag (results{1});
  endif
  varargout = results(merge (nargout > 1, [2, 1, 3](1:nargout), 1));
endfunction

function tf = is_hermitian (a)
  tf = gather (all ((a == a')(:)));
endfunction

## The values, and the right and left vectors as far as COUNT asks; or {} if the device cannot tell.
function results = standard (a, count)
  results = {};
  is_normal = is_hermitian (a);
  [parts{1:1 + (count > 1)}] = __cuda__ ("eigenvalues", a, is_normal);
  [values, right] = [parts, {[]}]{1:2};
  if (isempty (values))
    return;
  elseif (isreal (a) && ! is_normal)
    side = sign (imag (values)).';
    if (! any (side))
      values = real (values);
    elseif (count > 1)
      first = gpuArray.colon (1, rows (a)) - (side < 0);
      right = complex (right(:, first), side .* right(:, first + (side != 0)));
    endif
  endif
  left = right;
  if (count > 2 && ! is_normal)
    [left, condition] = inv (right');
    if (! (condition > eps (underlyingType (condition)) ^ (1 / 4)))
      return;                   # the inverse would lose too many digits
    endif
    left ./= vecnorm (left, 2, 1);
  endif
  results = {values, right, left};
endfunction

## With B = R' * R, the Hermitian matrix R' \ A / R has the same eigenvalues.
function results = definite (a, b, count)
  results = {};
  if (is_float_matrix (b) && size_equal (a, b) && is_hermitian (a) && is_hermitian (b) && all (isfinite (b(:))))
    [r, failure] = chol (cast (gpuArray (b), underlyingType (a)));
    if (! failure)
      c = r' \ a / r;
      results = standard ((c + c') / 2, count);
      if (count > 1 && ! isempty (results))
        results(2:3) = {r \ results{2}};
      endif
    endif
  endif
endfunction
