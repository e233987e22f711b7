## Y = imgaussfilt (X, SIGMA, NAME, VALUE...)
##
## The image X blurred by a Gaussian.  The options are "FilterSize" and "Padding".

function varargout = imgaussfilt (varargin)
  varargout = unless_users_own ("imgaussfilt", @on_device, nargout, varargin);
endfunction

function y = on_device (x, varargin)
  has_sigma = mod (numel (varargin), 2);
  sigma = gather ([varargin(1:has_sigma), {0.5}]{1});
  if (! (isnumeric (x) && isreal (x) && ! issparse (x)))
    refuse ("imgaussfilt", "the image must be a full real numeric array");
  elseif (! (isnumeric (sigma) && isreal (sigma) && any (numel (sigma) == [1, 2]) && all (sigma > 0 & sigma < Inf)))
    refuse ("imgaussfilt", "SIGMA must be one or two positive numbers");
  endif
  sigma = double (sigma(:)') .* [1, 1];
  options = named_options ("imgaussfilt", struct ("FilterSize", 2 * ceil (2 * sigma) + 1, "Padding", "replicate",
                                                  "FilterDomain", "auto"), varargin(1 + has_sigma:end));
  [widths, padding] = __cuda__ ("gather_nested", {options.FilterSize, options.Padding}){:};
  if (! (are_dimensions (widths) && numel (widths) <= 2 && all (mod (widths, 2) == 1)))
    refuse ("imgaussfilt", "FilterSize must be one or two odd numbers");
  elseif (! (any (strcmp (padding, {"replicate", "circular", "symmetric"})) || (is_image (padding) && isscalar (padding))))
    refuse ("imgaussfilt", "Padding must be a number, \"replicate\", \"circular\" or \"symmetric\"");
  endif
  y = gpuArray (x);
  if (! isempty (y))
    y = __cuda__ ("gaussian_blur", y, sigma, (double (widths([1, end])) - 1) / 2, padding);
  endif
endfunction
