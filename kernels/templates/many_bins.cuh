// Totals in more bins than a block holds, by atomic operations on integers, whose order does not
// matter. A sum is kept in fixed point, scaled to its own bin's largest value, in one word for a
// single and two for a double. This follows accumulate.cuh.
#pragma once

namespace ocu {

constexpr int PARTS = is_complex<T> ? 2 : 1;
constexpr int WORDS = EXTREME == 0 && sizeof(T) == 8 * PARTS ? 2 : 1;
constexpr u32 NOT_FINITE = 0x7FF; // as an exponent; the first word then has these flags
constexpr u64 HAS_POSITIVE = 1, HAS_NEGATIVE = 2, TOP_BIT = 1ULL << 63;

struct Records {
  u32 *exponents;
  u64 *words;
  int bits; // of each word that one value may fill

  OCU_FN void clear(i64 bin) const {
    for (int k = 0; k < PARTS && EXTREME == 0; k++)
      exponents[bin * PARTS + k] = 0;
    for (int k = 0; k < PARTS * WORDS; k++)
      words[bin * PARTS * WORDS + k] = 0;
  }
};

template <class V> OCU_FN f64 part_of(V value, int part) {
  if constexpr (is_complex<V>)
    return part ? value.im : value.re;
  else
    return f64(value);
}

OCU_FN u32 exponent_of(f64 value) {
  return u32(__double_as_longlong(value) >> 52) & NOT_FINITE;
}

// A value or a sum, in a bin whose largest exponent is known.
struct Fixed {
  u64 words[2];
};

OCU_FN Fixed to_fixed(f64 value, u32 exponent, int bits) {
  if (exponent == NOT_FINITE)
    return {
        {is_finite(value) ? 0 : (value < 0 ? 0 : HAS_POSITIVE) | (value > 0 ? 0 : HAS_NEGATIVE)}};
  const f64 scaled = ::ldexp(value, bits + 1022 - int(exponent));
  const i64 high = ::llrint(scaled);
  return {{u64(high), WORDS > 1 ? u64(::llrint((scaled - f64(high)) * f64(1LL << bits))) : 0}};
}

OCU_FN f64 from_fixed(Fixed sum, u32 exponent, int bits) {
  const i64 high = i64(sum.words[0]);
  if (exponent == NOT_FINITE)
    return high == HAS_POSITIVE ? infinity() : high == HAS_NEGATIVE ? -infinity() : not_a_number();
  const f64 low = WORDS > 1 ? f64(i64(sum.words[1])) / f64(1LL << bits) : 0;
  return ::ldexp(f64(high) + (f64(high - i64(f64(high))) + low), int(exponent) - bits - 1022);
}

// Most values change nothing, and a load finds that out sooner.
template <class N> OCU_FN void raise_to(N *record, N value) {
  if (value > *static_cast<volatile N *>(record))
    atomicMax(record, value);
}

// Rises towards the wanted extreme, from 0 for no value.
template <class V> OCU_FN u64 rank_of(V value) {
  u64 key = u64(value) + (V(-1) < V(0) ? TOP_BIT : 0);
  if constexpr (is_real_float<V>) {
    key = u64(__double_as_longlong(f64(value)));
    key = key & TOP_BIT ? ~key : key | TOP_BIT;
  }
  return is_nan(value) ? 0 : EXTREME > 0 ? key : ~key;
}

template <class V> OCU_FN V value_of_rank(u64 rank) {
  const u64 key = EXTREME > 0 ? rank : ~rank;
  if (rank == 0)
    return identity<V>();
  if constexpr (is_real_float<V>)
    return V(__longlong_as_double(i64(key & TOP_BIT ? key - TOP_BIT : ~key)));
  else
    return V(key - (V(-1) < V(0) ? TOP_BIT : 0));
}

// Additions at one address take turns, so a warp first gathers them in fewer lanes: those at the
// first lane's address, and then runs of neighbours.
OCU_FN void combine_lanes(i64 at, Fixed &own) {
  enum { CROWD = 8 };
  const int lane = threadIdx.x % 32;
  const bool is_with_first = at == __shfl_sync(~0U, at, 0);
  u32 crowd = __ballot_sync(~0U, is_with_first);
  crowd = __popc(crowd) >= CROWD ? crowd : 0;
  const u32 followers = followers_in_warp(at) & ~crowd;
  const int rest = rest_of_run(followers);
#pragma unroll
  for (int k = 0; k < WORDS; k++) {
    u64 &word = own.words[k];
    if (crowd) {
      u64 shared = is_with_first ? word : 0;
      for (int distance = 16; distance > 0; distance /= 2)
        shared += __shfl_xor_sync(~0U, shared, distance);
      word = !is_with_first ? word : lane == 0 ? shared : 0;
    }
    if (__popc(followers) >= CROWD) {
      for (int distance = 1; distance < 32; distance *= 2) {
        const u64 later = __shfl_down_sync(~0U, word, distance);
        word += distance <= rest ? later : 0;
      }
      word = followers >> lane & 1 ? 0 : word;
    }
  }
}

OCU_FN void add_word(const Records &r, i64 place, u64 word) {
  if (word != 0)
    atomicAdd(r.words + place, word);
}

OCU_FN void add_part(const Records &r, i64 at, bool is_valid, f64 value) {
  const u32 exponent = is_valid ? r.exponents[at] : 0;
  Fixed own = to_fixed(is_valid ? value : 0, exponent, r.bits);
  if (exponent == NOT_FINITE && own.words[0] != 0) {
    atomicOr(r.words + at * WORDS, own.words[0]);
    own.words[0] = 0;
  }
  combine_lanes(at, own);
  if constexpr (WORDS == 1) {
    add_word(r, at, own.words[0]);
  } else {
    // Two lanes add a value's two words at once, which makes one request of the memory.
    const bool is_odd = threadIdx.x % 2;
    const i64 other_at = __shfl_xor_sync(~0U, at, 1);
    const u64 other = __shfl_xor_sync(~0U, is_odd ? own.words[0] : own.words[1], 1);
    add_word(r, is_odd ? 2 * other_at + 1 : 2 * at, is_odd ? other : own.words[0]);
    add_word(r, is_odd ? 2 * at + 1 : 2 * other_at, is_odd ? own.words[1] : other);
  }
}

// A lane leaves it to the one before, if that has as large a value for the same bin.
OCU_FN void scale_part(const Records &r, i64 at, bool is_valid, f64 value) {
  const u32 exponent = exponent_of(value);
  const i64 before = __shfl_up_sync(~0U, at << 11 | exponent, 1);
  if (is_valid && (threadIdx.x % 32 == 0 || before >> 11 != at || (before & NOT_FINITE) < exponent))
    raise_to(r.exponents + at, exponent);
}

OCU_FN f64 sum_at(const Records &r, i64 at) {
  return from_fixed({{r.words[at * WORDS], r.words[at * WORDS + WORDS - 1]}}, r.exponents[at],
                    r.bits);
}

template <class V> OCU_FN V total_of(const Records &r, i64 bin) {
  if constexpr (EXTREME != 0)
    return value_of_rank<V>(r.words[bin]);
  else if constexpr (is_complex<V>)
    return cast<V>(c64{sum_at(r, 2 * bin), sum_at(r, 2 * bin + 1)});
  else
    return V(sum_at(r, bin));
}

template <class V>
OCU_FN void take(const Records &r, ocu_bins_pass pass, i64 bin, bool is_valid, V value) {
  if constexpr (EXTREME != 0) {
    if (is_valid)
      raise_to(r.words + bin, rank_of(value));
  } else {
#pragma unroll
    for (int k = 0; k < PARTS; k++)
      if (pass == OCU_BINS_ADD)
        add_part(r, bin * PARTS + k, is_valid, part_of(value, k));
      else
        scale_part(r, bin * PARTS + k, is_valid, part_of(value, k));
  }
}

} // namespace ocu

#ifdef WANTS_bins_in_memory
OCU_KERNEL(THREADS)
bins_in_memory(const Subscript *subscripts, const T *values, i64 count, T *totals, i64 bins,
               u32 *exponents, u64 *words, int bits, ocu_bins_pass pass) {
  struct Element {
    Subscript subscript;
    T value;
  };
  const Records r = {exponents, words, bits};
  if (pass == OCU_BINS_CLEAR || pass == OCU_BINS_FINISH_ALL)
    for_each(
        bins, [&](i64 bin) { return pass == OCU_BINS_CLEAR ? identity<T>() : total_of<T>(r, bin); },
        [&](i64 bin, T total) { totals[bin] = total; });
  if (pass == OCU_BINS_CLEAR || pass == OCU_BINS_FINISH_USED)
    for_each(
        count, [&](i64 k) { return bin_of(subscripts[k], bins); },
        [&](i64, i64 bin) {
          if (bin < bins && pass == OCU_BINS_CLEAR)
            r.clear(bin);
          else if (bin < bins)
            totals[bin] = total_of<T>(r, bin);
        });
  if (pass != OCU_BINS_SCALE && pass != OCU_BINS_ADD)
    return;
  // Whole warps take part.
  for_each((count + 31) / 32 * 32,
           [&](i64 k) {
             return Element{subscripts[least(k, count - 1)], values[least(k, count - 1)]};
           },
           [&](i64 k, Element element) {
             const i64 bin = k < count ? bin_of(element.subscript, bins) : bins;
             take(r, pass, bin, bin < bins, element.value);
           });
}
#endif
