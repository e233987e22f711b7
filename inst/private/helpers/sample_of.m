## A host scalar of X's class, to ask Octave about classes and errors.

function sample = sample_of (x, value = 1)
  sample = cast (value, underlyingType (x));
endfunction
