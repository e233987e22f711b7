## Elementwise operations on special values.  test/exhaustive tries every mix of classes.

%!assert (strjoin (sweep_operations (1, 1, '^\w+ \(double\)$'), "\n"), "")
%!assert (strjoin (sweep_operations (1, 97), "\n"), "")
%!assert (strjoin (sweep_operations (1, 1, '^(minus|times|rdivide|lt) \((int64, double|double, uint64)\)'), "\n"), "")
%!assert (strjoin (sweep_operations (1, 1, '^(times|rdivide) \(complex double, complex double'), "\n"), "")

%!test agrees (@log2, {[8, 0.3, 0, -Inf, -5]}, 0, 2);
%!test agrees (@(x) x + eye (2) + (1:2) + "a", {[1, 2; 3, 4]});
%!test agrees (@(x, y) idivide (x, y, "ceil"), {int16([7, -7, 6]), int16(2)});

## A result that leaves the reals is an error at the next read, and at every read of that result.
%!test
%! good = log (gpuArray ([1, 1]));
%! bad = sqrt (gpuArray ([4, -1]));
%! for attempt = 1:2
%!   fail ("gather (bad)", 'sqrt of a real gpuArray has a complex result; pass it complex \(x\)');
%! endfor
%! assert (gather (good), [0, 0]);
%!error id=cuda:domain gather (sum (gpuArray ([1, -2]) .^ 0.5))
%!assert (gather (sqrt (complex (gpuArray (-4)))), 2i)

## Elements outside a piece are not computed from it.
%!test agrees (@(x) [acosh(x), -x], {[1, 2]}, 4);

%!test agrees (@(x) [pow2(x), pow2(x, x), nextpow2(x)], {[0, 0.3, -4, 2.5, Inf]}, 4);
%!test agrees (@(x) [bitcmp(x), bitcmp(x, 3), bitset(x, 2), bitset(x, [1, 8], [0, 1])], {uint8([5, 66])});
%!test agrees (@(x, n) bitget (x, n), {[5, 2^40], [3, 41]});
%!error <bitget: .* in the range> bitget (gpuArray (uint8 (1)), 9)

## Conversions round at a half exactly, and nowhere below it.
%!test
%! for type = {"double", "single"}
%!   halves = cast ([0.5, 1.5, 126.5, 2^22 + 0.5, flintmax(type{1}) / 2 + 1], type{1});
%!   x = [1; -1] .* [halves, halves - eps(halves) / 2, halves - eps(halves), halves + eps(halves)];
%!   agrees (@(x) [int64(int8 (x)), int64(uint32 (x)), int64(x)], {x});
%! endfor
