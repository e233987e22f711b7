// Statistics of the elements under a mask, at each place of an array.
// Definitions: the element T. A kernel that is tuned to its mask gives the same bits from tiles.
#pragma once

namespace ocu {

struct alignas(16) Tap {
  i64 row, place;
};

struct Window {
  i64 row, place;
  bool is_inside;

  OCU_FN void move(const ocu_window_job &job, const Tap *taps, i64 k) {
    const i64 column = job.count >> 32 ? k / job.result_rows : i64(u32(k) / u32(job.result_rows));
    row = k - column * job.result_rows;
    place = row + column * job.rows;
    is_inside = row + job.first_row >= 0 && row + job.last_row < job.rows &&
                place + taps[0].place >= 0 && place + taps[job.taps - 1].place < job.elements;
  }
  OCU_FN bool has(const ocu_window_job &job, Tap tap) const {
    return u64(row + tap.row) < u64(job.rows) && u64(place + tap.place) < u64(job.elements);
  }
};

// Several, so that their loads overlap.
template <int EACH> struct Windows {
  const ocu_window_job &job;
  const T *x;
  const Tap *taps;
  i64 first;
  Window windows[EACH];
  bool are_inside = true;

  OCU_FN Windows(const ocu_window_job &job, const T *x, const Tap *taps,
                 i64 first = i64(blockIdx.x) * THREADS * EACH + threadIdx.x)
      : job(job), x(x), taps(taps), first(first) {
#pragma unroll
    for (int w = 0; w < EACH; w++) {
      windows[w].move(job, taps, least(first + w * THREADS, job.count - 1));
      are_inside &= windows[w].is_inside;
    }
  }
  // Calls USE (window, element) for each tap in turn.
  template <class Use> OCU_FN void visit(Use use) const {
    if (are_inside) {
#pragma unroll 4
      for (i64 t = 0; t < job.taps; t++) {
        const T *const shifted = x + taps[t].place;
#pragma unroll
        for (int w = 0; w < EACH; w++)
          use(w, shifted[windows[w].place]);
      }
      return;
    }
#pragma unroll 1
    for (i64 t = 0; t < job.taps; t++)
#pragma unroll
      for (int w = 0; w < EACH; w++)
        if (windows[w].has(job, taps[t]))
          use(w, x[windows[w].place + taps[t].place]);
        else if (!job.omits_outside)
          use(w, T(job.outside));
  }
  template <class R, class Result> OCU_FN void store(R *y, Result result) const {
#pragma unroll
    for (int w = 0; w < EACH; w++)
      if (first + w * THREADS < job.count)
        y[first + w * THREADS] = result(w);
  }
};

// These pass over NaN.
template <class N> OCU_FN N lower(N a, N b) {
  return least(a, b);
}
template <class N> OCU_FN N higher(N a, N b) {
  return most(a, b);
}
OCU_MATH2(OCU_FN, fmin)
OCU_MATH2(OCU_FN, fmax)
// clang-format off
OCU_FN f32 lower(f32 a, f32 b) { return fmin(a, b); }
OCU_FN f64 lower(f64 a, f64 b) { return fmin(a, b); }
OCU_FN f32 higher(f32 a, f32 b) { return fmax(a, b); }
OCU_FN f64 higher(f64 a, f64 b) { return fmax(a, b); }
// clang-format on

} // namespace ocu

#ifdef WANTS_window_extreme
OCU_KERNEL(THREADS) window_extreme(const T *x, const Tap *taps, T *y, const ocu_window_job job) {
  if constexpr (IS_TILED) {
    const auto fold = [](Wide a, Wide b) {
      return CHOICE == OCU_WINDOW_MIN ? lower(a, b) : higher(a, b);
    };
    // Columns of the mask that are alike give the same PART, which the compiler makes once.
    const auto from_tile = [&](auto read, auto put) {
#pragma unroll
      for (int r = 0; r < RUN; r++) {
        Wide best = T(job.start);
#pragma unroll
        for (int along = 0; along < SPAN; along++) {
          Wide part = 0;
          bool has_part = false;
#pragma unroll
          for (int across = 0; across < DEPTH; across++)
            if (is_tap(across, along)) {
              part = has_part ? fold(part, read(across, r + along)) : read(across, r + along);
              has_part = true;
            }
          best = has_part ? fold(best, part) : best;
        }
        put(r, T(best));
      }
    };
    over_tile<false>(job, x, y, from_tile, [](i64) { return T(); });
  } else {
    const Windows<OCU_WINDOWS_EACH> windows(job, x, taps);
    Wide best[OCU_WINDOWS_EACH];
    for (Wide &each : best)
      each = T(job.start);
    if (job.choice == OCU_WINDOW_MIN)
      windows.visit([&](int w, Wide value) { best[w] = lower(best[w], value); });
    else
      windows.visit([&](int w, Wide value) { best[w] = higher(best[w], value); });
    windows.store(y, [&](int w) { return T(best[w]); });
  }
}
#endif

#ifdef WANTS_window_moment
namespace ocu {

// Of EACH windows, for whose elements VISIT (use) calls use (window, element).
template <int EACH, class Visit>
OCU_FN void find_moments(int choice, bool omits_nan, Visit visit, f64 *results) {
  const bool multiplies = choice == OCU_WINDOW_PROD;
  f64 squares[EACH] = {};
  u32 counts[EACH] = {};
  const auto takes_part = [&](T value) { return !(omits_nan && is_nan(value)); };
#pragma unroll
  for (int w = 0; w < EACH; w++)
    results[w] = multiplies;
  if (multiplies)
    visit([&](int w, T value) { results[w] *= takes_part(value) ? value : T(1); });
  else
    visit([&](int w, T value) {
      if (takes_part(value)) {
        results[w] += value;
        counts[w]++;
      }
    });
#pragma unroll
  for (int w = 0; w < EACH; w++)
    if (choice >= OCU_WINDOW_MEAN)
      results[w] /= counts[w];
  if (choice < OCU_WINDOW_VAR)
    return;
  visit([&](int w, T value) {
    if (takes_part(value))
      squares[w] += (value - results[w]) * (value - results[w]);
  });
#pragma unroll
  for (int w = 0; w < EACH; w++)
    results[w] = squares[w] / (counts[w] - (choice == OCU_WINDOW_VAR && counts[w] > 1));
}

} // namespace ocu

OCU_KERNEL(THREADS) window_moment(const T *x, const Tap *taps, f64 *y, const ocu_window_job job) {
  if constexpr (IS_TILED) {
    const auto from_tile = [](auto read, auto put) {
      constexpr int UNROLLED = (RUN + SPAN - 1) * DEPTH <= 56 ? RUN : 1; // if registers hold them
#pragma unroll UNROLLED
      for (int r = 0; r < RUN; r++) {
        f64 result;
        find_moments<1>(
            CHOICE, false, [&](auto use) { visit_taps(read, r, [&](T value) { use(0, value); }); },
            &result);
        put(r, result);
      }
    };
    over_tile<true>(job, x, y, from_tile, [&](i64 k) {
      f64 result;
      find_moments<1>(
          CHOICE, job.omits_nan, [&](auto use) { Windows<1>(job, x, taps, k).visit(use); },
          &result);
      return result;
    });
  } else {
    const Windows<OCU_WINDOWS_EACH> windows(job, x, taps);
    f64 results[OCU_WINDOWS_EACH];
    find_moments<OCU_WINDOWS_EACH>(
        job.choice, job.omits_nan, [&](auto use) { windows.visit(use); }, results);
    windows.store(y, [&](int w) { return results[w]; });
  }
}
#endif

#ifdef WANTS_window_rank
namespace ocu {

// Batcher's network, written out by the compiler, which drops what the wanted rank does not need.
template <int FIRST, int END, int STEP, int GAP, class V> OCU_FN void order_pairs(V *v) {
#pragma unroll
  for (int k = FIRST; k < least(END, TAPS) - GAP; k += STEP) {
    const V low = lower(v[k], v[k + GAP]);
    v[k + GAP] = higher(v[k], v[k + GAP]);
    v[k] = low;
  }
}
template <int FIRST, int COUNT, int GAP, class V> OCU_FN void merge_halves(V *v) {
  if constexpr (2 * GAP < COUNT) {
    merge_halves<FIRST, COUNT, 2 * GAP>(v);
    merge_halves<FIRST + GAP, COUNT, 2 * GAP>(v);
    order_pairs<FIRST + GAP, FIRST + COUNT, 2 * GAP, GAP>(v);
  } else {
    order_pairs<FIRST, FIRST + GAP + 1, 1, GAP>(v);
  }
}
template <int FIRST, int COUNT, class V> OCU_FN void sort_held(V *v) {
  if constexpr (COUNT > 1 && FIRST + 1 < TAPS) {
    sort_held<FIRST, COUNT / 2>(v);
    sort_held<FIRST + COUNT / 2, COUNT / 2>(v);
    if constexpr (FIRST + COUNT / 2 < TAPS)
      merge_halves<FIRST, COUNT, 1>(v);
  }
}
constexpr int ROOM = TAPS <= 8 ? 8 : TAPS <= 16 ? 16 : TAPS <= 32 ? 32 : 64;

// Quickselect with no memory: each pass counts about a pivot, and finds one for either side.
template <class V, class Read> OCU_FN V select_rank(i64 count, i64 rank, Read read) {
  V pivot = read(count / 2), low = pivot, high = pivot;
  bool has_low = false, has_high = false;
  for (u64 turn = 1;; turn = turn * 2862933555777941757ULL + 3037000493ULL) {
    i64 below = 0, above = 0, t = (turn >> 33) * count >> 31;
    V lesser = pivot, greater = pivot;
    for (i64 n = 0; n < count; n++, t = t + 1 < count ? t + 1 : 0) {
      const V value = read(t);
      below += value < pivot;
      above += value > pivot;
      lesser = value < pivot && (!has_low || value > low) ? value : lesser;
      greater = value > pivot && (!has_high || value < high) ? value : greater;
    }
    if (rank >= below && rank < count - above)
      return pivot;
    if (rank < below)
      high = pivot, has_high = true, pivot = lesser;
    else
      low = pivot, has_low = true, pivot = greater;
  }
}

// NaN ranks last. The middle rank is the median of the other elements.
OCU_FN T rank_from_memory(const ocu_window_job &job, const T *x, const Tap *taps, i64 k) {
  Window window;
  window.move(job, taps, k);
  const i64 count = TAPS ? TAPS : job.taps;
  const int choice = TAPS ? CHOICE : job.choice;
  const auto has = [&](i64 t) { return window.is_inside || window.has(job, taps[t]); };
  const auto raw = [&](i64 t) { return has(t) ? x[window.place + taps[t].place] : T(job.outside); };
  // Adding 0 leaves one kind of zero, so that every method picks the same bits.
  const auto read = [&](i64 t) -> Wide {
    if constexpr (is_real_float<T>)
      return lower(raw(t), T(infinity())) + T(0);
    else
      return raw(t);
  };
  i64 numbers = 0;
  bool is_spoilt = false;
#pragma unroll(TAPS ? TAPS : 1)
  for (i64 t = 0; t < count; t++) {
    numbers += !is_nan(raw(t));
    is_spoilt |= is_nan(raw(t)) && !job.omits_nan && (has(t) || !job.omits_outside);
  }
  const bool is_median = choice == OCU_MIDDLE_RANK;
  const i64 ranks[2] = {is_median ? (numbers - 1) / 2 : choice, is_median ? numbers / 2 : choice};
  Wide found[2] = {};
  if (TAPS) {
    Wide held[ROOM];
#pragma unroll
    for (int t = 0; t < TAPS; t++)
      held[t] = read(t);
    sort_held<0, ROOM>(held);
#pragma unroll
    for (int t = 0; t < (is_median ? TAPS / 2 + 1 : TAPS); t++) {
      found[0] = t == ranks[0] ? held[t] : found[0];
      found[1] = t == ranks[1] ? held[t] : found[1];
    }
  } else {
    found[0] = found[1] = select_rank<Wide>(count, ranks[0], read);
    if (ranks[1] != ranks[0])
      found[1] = select_rank<Wide>(count, ranks[1], read);
  }
  if constexpr (is_real_float<T>)
    if (is_median && (is_spoilt || numbers == 0))
      return T(not_a_number());
  return ranks[0] == ranks[1] ? found[0] : found[0] / 2 + found[1] / 2;
}

} // namespace ocu

OCU_KERNEL(THREADS) window_rank(const T *x, const Tap *taps, T *y, const ocu_window_job job) {
  const auto from_memory = [&](i64 k) { return rank_from_memory(job, x, taps, k); };
  if constexpr (IS_TILED) {
    const auto from_tile = [](auto read, auto put) {
      constexpr bool IS_MEDIAN = CHOICE == OCU_MIDDLE_RANK;
      constexpr int LOW = IS_MEDIAN ? (TAPS - 1) / 2 : CHOICE, HIGH = IS_MEDIAN ? TAPS / 2 : CHOICE;
      constexpr int UNROLLED = TAPS <= 9 ? RUN : 1;
#pragma unroll UNROLLED
      for (int r = 0; r < RUN; r++) {
        Wide held[ROOM];
        int count = 0;
        visit_taps(read, r, [&](Wide value) { held[count++] = value + Wide(0); });
        sort_held<0, ROOM>(held);
        put(r, T(LOW == HIGH ? held[LOW] : held[LOW] / 2 + held[HIGH] / 2));
      }
    };
    over_tile<is_real_float<T>>(job, x, y, from_tile, from_memory);
  } else if (thread_number() < job.count) {
    y[thread_number()] = from_memory(thread_number());
  }
}
#endif
