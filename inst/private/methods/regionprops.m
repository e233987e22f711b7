function varargout = regionprops (varargin)
  varargout = unless_users_own ("regionprops", @on_device, nargout, varargin);
endfunction

## The package's code loops over the regions.  Here, each property is one pass over all of them.
function regions = on_device (varargin)
  [labels, image, names] = read_arguments (varargin{:});
  if (isempty (names))
    regions = builtin ("regionprops", varargin{:});
    return;
  endif
  if (islogical (labels))
    labels = label_components (labels, true (3));
  endif
  pixels = find (labels(:));
  bins = double (labels(:)(pixels));
  if (isempty (bins) || ! is_within (bins, numel (bins)) || ! all (area = accumarray (bins, 1)))
    regions = builtin ("regionprops", varargin{:});
    return;
  endif
  [y, x] = ind2sub (size (labels), pixels);
  gathered = @(values, varargin) accumarray (bins, values, size (area), varargin{:});
  of_places = @(f) [f(x), f(y)];
  if (! isempty (image))
    levels = double (image(:)(pixels));
    float_class = merge (isUnderlyingType (image, "single"), "single", "double");
  endif
  for k = 1:numel (names)
    switch (names{k})
      case "Area"
        table = area;
      case "EquivDiameter"
        table = sqrt (4 * area / pi);
      case "Centroid"
        table = of_places (gathered) ./ area;
      case {"BoundingBox", "Extent"}
        table = of_places (@(at) gathered (at, @min)) - 0.5;
        table = [table, of_places(@(at) gathered (at, @max)) + 0.5 - table];
        if (strcmp (names{k}, "Extent"))
          table = area ./ prod (table(:, 3:4), 2);
        endif
      case "MeanIntensity"
        table = cast (gathered (levels) ./ area, float_class);
      case "WeightedCentroid"
        table = cast (of_places (@(at) gathered (at .* levels)) ./ gathered (levels), float_class);
      otherwise
        table = cast (gathered (levels, merge (names{k}(2) == "a", @max, @min)), underlyingType (image));
    endswitch
    fields(:, k) = num2cell (gather (table), 2);
  endfor
  regions = cell2struct (fields, names, 2);
endfunction

## NAMES is empty unless the device takes these arguments.
function [labels, image, names] = read_arguments (labels, varargin)
  image = [];
  known = {"Area", "BoundingBox", "Centroid", "EquivDiameter", "Extent"};
  if (nargin > 1 && is_image (varargin{1}) && isnumeric (varargin{1}) && size_equal (labels, varargin{1}))
    image = gpuArray (varargin{1});
    varargin(1) = [];
    known = [known, {"MeanIntensity", "WeightedCentroid", "MaxIntensity", "MinIntensity"}];
  endif
  if (isscalar (varargin) && iscellstr (varargin{1}))
    varargin = varargin{1};
  elseif (isempty (varargin) || isequal (varargin, {"basic"}))
    varargin = known(1:3);
  endif
  names = {};
  if (is_image (labels) && ismatrix (labels) && iscellstr (varargin))
    [is_known, places] = ismember (lower (varargin), lower (known));
    if (all (is_known))
      names = known(unique (places, "stable"));
    endif
    labels = gpuArray (labels);
  endif
endfunction
