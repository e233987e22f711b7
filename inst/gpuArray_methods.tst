## Each file of private/methods gives Octave's answer on the device, or for a function that only
## gpuArrays have, the answer after "=>".

%!function forms = forms_of (package)
%!  forms.core = {
%!    'expint(9*w)', 'airy(2,v)', 'besselh(1.5,2,w)', 'besseli(0.5,v)', 'besselj(2.5,w)', 'besselk(1,9*w)', ...
%!    'bessely(-0.3,w)', 'betainc(w,2,3)', 'betaincinv(w,2,3,"upper")', 'bitcmp(Y)', 'bitget(Y,3)', 'bitset(Y,2)', ...
%!    'blkdiag(A,v)', 'bsxfun(@(a,b)a+2*b,c,v)', 'cast(v,"logical")', 'chol(H)', 'chol2inv(triu(H))', 'cholinv(H)', ...
%!    'cholupdate(triu(H),c)', 'nthargout(3,@common_size,zeros(256)+s,2)', 'corrcoef(X)', 'det(A)', 'diag(v,1)', ...
%!    'eig(H)', 'eigs(P,3)', 'nthargout(1:3,@ellipj,v,0.7)', 'expm(A)', 'fftconv(v,w)', 'fftfilt(w,x)', 'flintmax(s)', ...
%!    'gammainc(9*w,2.5)', 'gammaincinv(w,2.5)', 'gcd(6*I,9)', 'givens(s,2)', 'hankel(v)', 'ichol(P)', 'ilu(P)', ...
%!    'idivide(Y,uint8(7))', 'im2double(Y)', 'nthargout(1:2,@ind2sub,[2 3],I)', 'ismember(I,[1 5])', 'issorted(v)', ...
%!    'kron(A,v)', 'linspace(s,2,5)', 'lsqnonneg(X(:,1:4),X(:,5))', 'nthargout(1:2,@lu,A)', 'mat2cell(A,[1 3])', ...
%!    'median(X)', 'mgorth(c,eye(4,2))', 'mode(I)', 'movmad(x,5)', 'movmax(x,4)', 'movmean(x,5)', 'movmedian(x,4)', ...
%!    'movmin(x,41)', 'movprod(x,3)', 'movstd(x,5,1)', 'movsum(X,3,"dim",2)', 'movvar(x,5)', 'nextpow2(9*w)', ...
%!    'nth_element(v,2)', 'pchip(1:6,v,1+4*w)', 'pinv(X)', 'postpad(v,9)', 'pow2(v,I)', 'ppval(mkpp(0:1,[2 1]),w)', ...
%!    'prepad(A,6,7)', 'psi(9*v)', 'abs(nthargout(2,@qr,A))', 'quantile(X,0.3)', 'repelem(v,I)', ...
%!    'repelems(v,[1 3;2 1])', 'rgb2gray(cat(3,X,X,X.^2))', 'sortrows(X)', 'sparse(I,I,v)', 'spdiags(P)', ...
%!    'spline(1:6,v,1+4*w)', 'spones(P)', 'sub2ind([5 5],I,I)', 'svd(X)', 'toeplitz(v)', 'unique(I)', 'vander(w)', ...
%!    'accumdim(I,[v;w],2)', 'blkmm(cat(3,A,H),cat(3,H,A))', 'nthargout(1:2,@hist,x,20)', 'isprime(977*I+6)', 'ranks(I)', ...
%!    'cross(X(1:3,:),1i*X(4:6,:))', 'linsolve(A,c,struct("LT",true))', ...
%!    'vecnorm(X,3)', 'cplxpair([v+1i*w,s,v-1i*w])', 'inpolygon(X,flipud(X),w,fliplr(w).^2)', 'stft(x,8,3,5)', ...
%!    'nthargout(1:2,@bicg,P,b,1e-9,60)', 'nthargout(1:2,@bicgstab,P,b,1e-13,60)', ...
%!    'nthargout(1:2,@cgs,P,b,1e-13,60)', 'nthargout(1:2,@gmres,P,b,9,1e-13,60)', 'nthargout(1:2,@pcg,P,b,1e-13,60)', ...
%!    'nthargout(1:2,@tfqmr,P,b,1e-13,60)', ...
%!    'ismembertol(I,[5 1]+1e-9) => I==1|I==5', 'deconvlucy(X,1,2) => X', 'discretize(w,0:0.5:1) => 1+(w>=0.5)', 'histcounts(I,[1 3 5]) => [3 3]', ...
%!    'imgaussfilt(s*ones(4),2) => s*ones(4)', 'knnsearch(X,X(3:4,:)) => [3;4]', 'maxk(I,2) => [5 3]', 'mink(I,2) => [1 1]', ...
%!    'pagectranspose(1i*A) => -1i*A''', 'pagetranspose(1i*A) => 1i*A''', 'randi(I(1),2) => ones(2)', ...
%!    'abs(mean(randg(s,999,1))/s-1)<0.5 => true', 'abs(mean(randp(s,999,1))/s-1)<0.5 => true', ...
%!    'isempty(evalc("validateattributes(v,{''gpuArray''},{''row''})")) => true'};
%!  forms.image = {
%!    'bwareaopen(K,3)', 'cellfun(@sum,bwconncomp(K,4).PixelIdxList)', 'bwdist(K,"cityblock")', 'bwlabel(K)', ...
%!    'bwlabeln(cat(3,K,!K),6)', 'edge(X,"canny")', 'imdilate(Y,[1 0;1 1])', 'imerode(X,ones(3,4))', ...
%!    'imperspectivewarp(repmat(X,26,22),[0.9 0.1 0.3;-0.13 0.8 0.7;0 0 1])', 'imreconstruct(X>0.9,K)', ...
%!    'intlut(Y,uint8(255:-1:0))', 'medfilt2(Y)', 'padarray(X,[1 2],"symmetric")', '[regionprops(K,"Area").Area]'};
%!  forms.signal = {
%!    'dct(X)', 'nthargout(1:2,@findpeaks,abs(x),"MinPeakDistance",5)', 'medfilt1(x,4)', 'pwelch(x,16)', ...
%!    'sosfilt([1 2 1 1 -0.5 0.2],x)', 'specgram(x,16)', 'xcorr(x,5)', 'upfirdn(x,w,3,2)'};
%!  forms.statistics = {
%!    'betainv([w,0,1,2],2,3)', 'fillmissing(x./(x>0).*(x>0),"linear")', 'fillmissing(x./(x>0).*(x>0),"nearest")'};
%!  if (nargin > 0)
%!    forms = forms.(package);
%!  endif
%!endfunction

%!function result = value_of (code_, put_)
%!  rand ("state", 1);
%!  [A, X, b, c, v, x] = deal (rand (4), rand (10, 12), rand (36, 1), rand (4, 1), rand (1, 6) - 0.5, rand (64, 1) - 0.5);
%!  [H, I, K, P, Y, s, w] = deal (A * A' + eye (4), [1, 3, 2, 3, 1, 5], X > 0.6, gallery ("poisson", 6), uint8 (255 * X), 0.8, v + 0.5);
%!  for name_ = intersect (regexp (code_, '\<\w\>', "match"), who ())(:)'
%!    eval (sprintf ("%s = put_ (%s);", name_{1}, name_{1}));
%!  endfor
%!  result = __cuda__ ("gather_nested", eval (code_));
%!endfunction

%!function check (package)
%!  warning ("error", "cuda:host-fallback", "local");
%!  for form = forms_of (package)
%!    sides = strsplit (form{1}, " => ");
%!    try
%!      want = value_of (sides{end}, @(x) x);
%!      assert (value_of (sides{1}, @gpuArray), want, 1e-9);
%!    catch failure
%!      error ("%s: %s", sides{1}, failure.message);
%!    end_try_catch
%!  endfor
%!endfunction

%!test check ("core")

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! check ("image");

%!testif ; ! isempty (pkg ("list", "signal"))
%! pkg load signal
%! check ("signal");

%!testif ; ! isempty (pkg ("list", "statistics"))
%! warning ("off", "Octave:shadowed-function", "local");
%! pkg load statistics
%! check ("statistics");

## No file is left out.  These are reached through expint, pchip, medfilt2 and edge.
%!test
%! routes = __cuda__ ("routes");
%! scripts = fieldnames (routes)(strcmp (struct2cell (routes), "script"));
%! named = regexp (strjoin ([struct2cell(forms_of ()){:}]), '\w+', "match");
%! assert (setdiff (scripts, named)(:)', {"__expint__", "__pchip_deriv__", "__spatial_filtering__", "nonmax_suppress"});

## Every method has help that says how it runs.
%!test
%! routes = __cuda__ ("routes");
%! for [route, name] = routes
%!   if (any (strcmp (route, {"native", "script", "elementwise"})))
%!     assert (any (strfind (get_help_text (["@gpuArray/", name]), "gpuArray")), name);
%!   endif
%! endfor
%! assert (any (strfind (get_help_text ("maxk"), "K largest")));
%! assert (any (strfind (get_help_text ("schur"), "schur runs on the host")));
