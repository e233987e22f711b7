## Each rewrite applies where it should, and changes no value.

%!function y = by_label (f, x, labels)
%!  for k = 1:5
%!    y(k, :) = f (x(labels == k, :));
%!  endfor
%!endfunction

%!function x = assign_unless (x, y, bad)
%!  x(! bad) = sqrt (y(! bad)) + x(! bad);
%!endfunction

%!test
%! rand ("state", 1);
%! [x, labels] = deal (rand (2000, 3), randi (5, 2000, 1));
%! cases = {"view_of_constant", @(x) zeros (3, "like", x)(2:3, :), {x};
%!          "view_of_patch", @(x) [x, -x](:, 5:6)', {x};
%!          "view_as_strides", @(x) x(2:3, 2), {x};
%!          "reshape_of_data", @(x) x(:), {x};
%!          "reshape_as_view", @(x) reshape (x + 1, [], 1, 3), {x};
%!          "reshape_of_slice", @(x) sum (reshape (x(1995:-2:1, 2:3), 2, 1, 499, 2)), {x};
%!          "count_by_label", @(x, labels) by_label (@(x) sum (x(:, 1) > -1), x, labels), {x, labels};
%!          "total_by_label", @(x, labels) by_label (@mean, x, labels), {x, labels};
%!          "total_by_label", @(x, labels) by_label (@max, x, labels), {int16(9e3 * x), labels};
%!          "count_of_negation", @(m) nnz (! m), {x > 0.3};
%!          "reuse_positions", @(x, m) [x(m), -x(m)], {x, x > 0.95};
%!          "reduce_under_mask", @(x) max (log (x(x > 0.5))), {x - 0.1};
%!          "assign_under_mask", @assign_unless, {x + 1i, x - 0.5, x < 0.5};
%!          "lines_of_reshape", @(x) sum (reshape (x + x(1, :), [], 1)), {x};
%!          "short_sum", @(x) sum (sqrt (abs (x - permute (x, [3, 2, 1]))) .* x(:, 1), 2), {x(1:600, :)};
%!          "uniform_upload", @(x) [x; ones(1, 3)], {x};
%!          "repeated_upload", @(x) x([9, 2, 4], :) .* [1, 2, 4] + x([9, 2, 4], :), {x};
%!          "whole_scalar_as_integer", @(x) 200 - x * 3, {int16(9e3 * x)};
%!          "divisor_as_factor", @(x) [x / 2, 1e-308 * x / 1024, single(x) / 2 ^ -9, x / 3], {x};
%!          "bytes_in_single", @(x) x / 2.5, {uint8(255 * x)};
%!          "count_in_bytes", @(x) (x > 0.2) + (x > 0.5) + flip (x > 0.7) - 4, {x};
%!          "compared_modulus", @(z) [abs(z) <= 0.5, 0.8 > abs(single (z))], {x + 1i * flip(x)};
%!          "real_of_inverse", @(x) real (ifft (fft (x) .* (1:512)')), {rand(512) / 512};
%!          "product_operands", @(x) (-2 * x(1:9, :))' * x(2:10, :), {x};
%!          "weighted_gram", @(x, w) x' * (x .* w), {rand(40000, 3), rand(40000, 1)}};
%! assert (unique (cases(:, 1)), sort (fieldnames (__cuda__ ("rule_counts"))));
%! device = gpuDevice ();
%! has_double_tensor_cores = is_testing_card () && any (str2double (device.ComputeCapability) == [8, 9, 10]);
%! for row = cases'
%!   [rule, f, inputs] = row{:};
%!   for is_on = [true, false]
%!     restore = with_setting ("rules", is_on);
%!     before = __cuda__ ("rule_counts").(rule);
%!     agrees (f, inputs, 256);
%!     should_apply = is_on && (has_double_tensor_cores || ! strcmp (rule, "weighted_gram"));
%!     assert ((__cuda__ ("rule_counts").(rule) > before) == should_apply, rule);
%!     clear restore;
%!   endfor
%! endfor

%!test
%! restore = with_setting ("rules", false);
%! before = __cuda__ ("rule_counts");
%! assert (strjoin (differential (1:50), "\n"), "");
%! assert (__cuda__ ("rule_counts"), before);

## What has been sent is reused only for the same elements, and no assignment reaches it.
%!test
%! x = gpuArray ([1, 1, 1]);
%! weights = [3, 5, 7];
%! y = x .* weights;
%! changed = weights;
%! changed(2) = x(1);
%! weights(3) = 8;
%! assert (gather ([y; changed; x .* weights; x .* [3, 5, 7]]), [3, 5, 7; 3, 1, 7; 3, 5, 8; 3, 5, 7]);
%! assert (work_of (@() gather (x + weights)).upload, 0);

## Counts that the host keeps must not hide an error in the labels.
%!test
%! labels = round (sqrt (gpuArray ([-1, 1:2000])));
%! gather (nnz (isnan (gpuArray (1:2))));
%! for k = 1:3
%!   fail ("gather (nnz (labels == k))", "sqrt of a real gpuArray");
%! endfor

%!function total = masks_added (mask, count)
%!  total = mask + mask;
%!  for k = 3:count
%!    total += mask;
%!  endfor
%!endfunction
%!test # A count leaves its bytes before it could saturate
%! mask = rand (5000, 1) < 0.9;
%! agrees (@(m) masks_added (m, 300), {mask});
%! agrees (@(m, u) [m + double(u), double(u) + double(u)], {mask, uint8(300 * rand (5000, 1))});

%!test # Moduli at the limit, and past the range of their squares
%! for class_name = {"double", "single"}
%!   [huge, tiny] = deal (realmax (class_name{1}), realmin (class_name{1}));
%!   parts = [0, 3, 4, 5, 5 + eps(single (5)), tiny, sqrt(tiny) / 9, huge / 2, sqrt(huge) * 9, Inf, NaN];
%!   z = repmat (complex (parts + 0 * (1:11)', -parts' + 0 * (1:11)), 6, 6);
%!   for limit = [5, 0, -1, tiny, sqrt(tiny) / 9, huge / 2, Inf, NaN, 1e-9, 1e9]
%!     agrees (@(z) [abs(z) < limit, abs(z) <= limit, limit < abs(z), abs(z) != limit], {z});
%!   endfor
%! endfor
