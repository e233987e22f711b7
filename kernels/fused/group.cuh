// A group is PACK neighbouring elements along the last axis. A thread loads several groups before
// it computes any, to keep loads in flight. This follows the generated load, compute and store.
#pragma once

namespace ocu {

struct Group {
  Index first;
  idx size; // how many elements are left from the first on: none, some, or PACK and more
  Inputs in[PACK];
  Outputs out[PACK];

  OCU_FN Index index(int k) const {
    Index i = first;
    i.at[RANK - 1] += k;
    return i;
  }

  OCU_FN void load(const Params &p) {
    if (PACK > 1 && size >= PACK) {
      load_pack(p, first.at[0], in);
      return;
    }
#pragma unroll
    for (int k = 0; k < PACK; k++)
      if (k < size)
        load_one(p, index(k), in[k]);
  }

  template <int STAGE = 0> OCU_FN void compute(const Params &p, const Totals &totals = {}) {
#pragma unroll
    for (int k = 0; k < PACK; k++)
      if (k < size)
        compute_one(Stage<STAGE>(), p, index(k), in[k], totals, out[k]);
  }

  OCU_FN void store(const Params &p) const {
    if (PACK > 1 && size >= PACK) {
      store_pack(p, first.at[0], out);
      return;
    }
#pragma unroll
    for (int k = 0; k < PACK; k++)
      if (k < size)
        store_one(p, index(k), out[k]);
  }
};

OCU_FN void load_along(const Params &p, const Index &line, idx place, idx left, Group &group) {
  group.first = line;
  spread<KEPT, RANK>(place, p.axes, group.first);
  group.size = left;
  group.load(p);
}

} // namespace ocu
