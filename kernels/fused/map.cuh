// Computes each element by itself.
#pragma once

namespace ocu {

constexpr int TILE = GROUPS * OCU_BLOCK_THREADS;

// No side of a tile is longer than a block, so a thread's groups differ along one axis only.
struct Tile {
  Index corner;
  int along_bits, across_bits;
  int skew_mask;

  OCU_FN explicit Tile(const Params &p) {
    along_bits = p.g.along_bits;
    skew_mask = TRANSPOSES ? p.g.skew_mask : 0;
    across_bits = OCU_BLOCK_BITS + GROUP_BITS - along_bits;
    idx block = blockIdx.x >> p.g.band_bits;
    const idx in_band = blockIdx.x & ((1 << p.g.band_bits) - 1);
    corner.at[0] = take_digit(block, p.g.tiles[0]) << along_bits;
    corner.at[RANK > 1] = ((take_digit(block, p.g.tiles[1]) << p.g.band_bits) + in_band)
                          << across_bits;
    spread<2, RANK>(block, p.axes, corner);
  }

  // This thread's place for group G, when neighbouring threads run along a side of 2^BITS.
  static OCU_FN int fast(int bits) { return threadIdx.x & ((1 << bits) - 1); }
  static OCU_FN int slow(int bits, int g) {
    return (threadIdx.x >> bits) + g * (OCU_BLOCK_THREADS >> bits);
  }

  // This thread's place along axis 0 when it computes, in the given column of the tile.
  OCU_FN int computed(const Params &p, int across) const {
    return fast(along_bits) -
           int(u32(corner.at[RANK > 1] + across) * u32(p.axes[0].extent) & skew_mask);
  }

  OCU_FN bool locate(const Params &p, int along, int across, Index &i) const {
    i = corner;
    i.at[0] += along;
    i.at[RANK > 1] += across;
    return (!TRANSPOSES || i.at[0] >= 0) & (i.at[0] < idx(p.axes[0].extent)) &
           (i.at[RANK > 1] < idx(p.axes[RANK > 1].extent));
  }

  // In shared memory, padded so that neither direction meets one bank.
  OCU_FN int slot(int along, int across) const {
    return across * ((1 << along_bits) + (skew_mask | (along_bits >= 4))) + along + skew_mask;
  }
};

// Inputs that run along axis 1 are read in that direction, and transposed in shared memory. The
// rows that a skew adds take at most one more load.
OCU_FN void load_transposed_inputs(const Params &p, const Tile &tile, Group *groups) {
  __shared__ Transposed shared[OCU_TRANSPOSED_SLOTS(GROUPS)];
  static_assert(sizeof shared <= OCU_TRANSPOSED_BYTES, "the layout must leave room");
  Transposed values[GROUPS + 1] = {};
  const int across = tile.fast(tile.across_bits);
  const auto row = [&](int g) { return tile.slow(tile.across_bits, g) - tile.skew_mask; };
  const bool has_last = row(GROUPS) < 1 << tile.along_bits;
#pragma unroll
  for (int g = 0; g <= GROUPS; g++) {
    Index i;
    if (tile.locate(p, row(g), across, i) && (g < GROUPS || has_last))
      load_transposed(p, i, values[g]);
  }
#pragma unroll
  for (int g = 0; g <= GROUPS; g++)
    if (g < GROUPS || has_last)
      shared[tile.slot(row(g), across)] = values[g];
  __syncthreads();
#pragma unroll
  for (int g = 0; g < GROUPS; g++) {
    const int column = tile.slow(tile.along_bits, g);
    take_transposed(shared[tile.slot(tile.computed(p, column), column)], groups[g].in[0]);
  }
}

OCU_FN void run(const Params &p) {
  Group groups[GROUPS];
  if (RANK > 1 && (TRANSPOSES || p.g.is_tiled)) {
    const Tile tile(p);
#pragma unroll
    for (int g = 0; g < GROUPS; g++) {
      const int column = tile.slow(tile.along_bits, g);
      groups[g].size = tile.locate(p, tile.computed(p, column), column, groups[g].first);
    }
  } else {
#pragma unroll
    for (int g = 0; g < GROUPS; g++) {
      const idx first = (idx(blockIdx.x) * TILE + g * OCU_BLOCK_THREADS + threadIdx.x) * PACK;
      spread<0, RANK>(first, p.axes, groups[g].first);
      groups[g].size = idx(p.g.count) - first;
    }
  }
#pragma unroll
  for (int g = 0; g < GROUPS; g++)
    groups[g].load(p);
  if constexpr (TRANSPOSES)
    load_transposed_inputs(p, Tile(p), groups);
#pragma unroll
  for (int g = 0; g < GROUPS; g++) {
    groups[g].compute(p);
    if (!FETCHES)
      groups[g].store(p);
  }
  // A store between two fetches would make the second wait for the first.
#pragma unroll
  for (int g = 0; FETCHES && g < GROUPS; g++)
    groups[g].store(p);
}

} // namespace ocu
