// Runs any fused plan from its bytecode, one element at a time. Its lanes and blocks take elements
// in the order of the compiled skeletons, so the two give the same bits.
// Before this stand the generated operate, which has a case for each signature of each operation,
// and with_reducer, which has one for each reducer of each type.
#pragma once

namespace ocu {

OCU_FN void load(Slot &slot, const void *data, idx at, int width) {
  switch (width) {
  case 1: slot.low = static_cast<const u8 *>(data)[at]; break;
  case 2: slot.low = static_cast<const u16 *>(data)[at]; break;
  case 4: slot.low = static_cast<const u32 *>(data)[at]; break;
  case 1 | OCU_SIGNED: slot.low = u64(static_cast<const i8 *>(data)[at]); break;
  case 2 | OCU_SIGNED: slot.low = u64(static_cast<const i16 *>(data)[at]); break;
  case 4 | OCU_SIGNED: slot.low = u64(static_cast<const i32 *>(data)[at]); break;
  case 16:
    slot = {static_cast<const u64 *>(data)[2 * at], static_cast<const u64 *>(data)[2 * at + 1]};
    break;
  default: slot.low = static_cast<const u64 *>(data)[at];
  }
}

OCU_FN void store(const Slot &slot, void *data, idx at, int width) {
  switch (width & ~OCU_SIGNED) {
  case 1: static_cast<u8 *>(data)[at] = u8(slot.low); break;
  case 2: static_cast<u16 *>(data)[at] = u16(slot.low); break;
  case 4: static_cast<u32 *>(data)[at] = u32(slot.low); break;
  case 8: static_cast<u64 *>(data)[at] = slot.low; break;
  default: static_cast<Slot *>(data)[at] = slot;
  }
}

struct Machine {
  Slot slots[OCU_SLOTS];
  idx at[OCU_BYTECODE_RANK];
  idx line;
  const ocu_bytecode &p;

  OCU_FN explicit Machine(const ocu_bytecode &bytecode) : p(bytecode) {
    slots[OCU_TRUE_SLOT].low = 1;
  }

  OCU_FN void spread(idx n, int first, int end) {
    const ocu_divisor *axes = reinterpret_cast<const ocu_divisor *>(p.data + p.axes_at);
#pragma unroll 1
    for (int axis = first; axis < end; axis++)
      at[axis] = axis + 1 < end ? take_digit(n, axes[axis]) : n;
  }

  OCU_FN idx offset(int affine) const {
    const u64 *strides = p.data + p.strides_at + affine * p.rank;
    idx sum = 0;
#pragma unroll 1
    for (int axis = 0; axis < p.rank; axis++)
      sum += at[axis] * idx(strides[axis]);
    return sum;
  }

  OCU_FN void *pointer(int word) const {
    return reinterpret_cast<void *>(p.data[word]);
  }
  OCU_FN const ocu_results &results(const ocu_pass &pass) const {
    return *reinterpret_cast<const ocu_results *>(p.data + pass.results);
  }

  OCU_FN void step(const ocu_instruction in) {
    Slot &target = slots[in.target];
    switch (in.code) {
    case OCU_OPCODE_WITHIN:
      target.low = slots[in.c].low && u64(offset(in.a)) + p.data[in.word] < p.data[in.word + 1];
      break;
    case OCU_OPCODE_BESIDE: target.low = slots[in.c].low && !slots[in.a].low; break;
    case OCU_OPCODE_SCALAR: load(target, p.data + in.word, 0, in.b); break;
    case OCU_OPCODE_IOTA: target.low = p.data[in.word] + u64(offset(in.a)); break;
    case OCU_OPCODE_LOAD:
    case OCU_OPCODE_FETCH:
    case OCU_OPCODE_TOTAL:
      if (slots[in.c].low)
        load(target, pointer(in.word),
             in.code == OCU_OPCODE_LOAD    ? offset(in.a)
             : in.code == OCU_OPCODE_FETCH ? idx(slots[in.a].low)
                                           : line,
             in.b);
      else
        target = {};
      break;
    case OCU_OPCODE_SELECT: target = slots[slots[in.a].low ? in.b : in.c]; break;
    case OCU_OPCODE_STORE:
    case OCU_OPCODE_SCATTER:
      if (slots[in.c].low)
        store(target, pointer(in.word),
              in.code == OCU_OPCODE_STORE ? offset(in.a) : idx(slots[in.a].low), in.b);
      break;
    case OCU_OPCODE_SCATTER_MAX:
      atomicMax(static_cast<i64 *>(pointer(in.word)) + slots[in.a].low, i64(target.low));
      break;
    default: operate(in, slots, p.flags);
    }
  }

  // For the element at PLACE of the current line.
  __device__ __noinline__ void run(idx place, int end) {
    spread(place, p.kept, p.rank);
    const ocu_instruction *code = reinterpret_cast<const ocu_instruction *>(p.data + p.code_at);
#pragma unroll 1
    for (int k = 0; k < end; k++)
      step(code[k]);
  }
};

struct AnyReducer {
  u64 words[OCU_STATE_BYTES / 8];
  int kind;
  int used_words;

  template <class R> OCU_FN R as() const {
    State<R> state;
    for (u32 w = 0; w < sizeof state / 8; w++)
      state.words[w] = words[w];
    return state.reducer;
  }

  template <class Change> OCU_FN void change(Change how) {
    with_reducer(kind, [&](auto model) {
      typedef typename decltype(model)::Reducer R;
      State<R> state = {as<R>()};
      how(state.reducer, model);
      for (u32 w = 0; w < sizeof state / 8; w++)
        words[w] = state.words[w];
      used_words = sizeof state / 8;
    });
  }

  __device__ __noinline__ void start() {
    change([](auto &own, auto) { own.start(); });
  }
  __device__ __noinline__ void add(const Slot &x, idx place) {
    change([&](auto &own, auto model) {
      own.add(value_in<typename decltype(model)::Element>(x), place);
    });
  }
  __device__ __noinline__ void merge(const AnyReducer &other) {
    change(
        [&](auto &own, auto model) { own.merge(other.as<typename decltype(model)::Reducer>()); });
  }
  // Gives the index.
  __device__ __noinline__ f64 result(f64 divisor, Slot &value) const {
    f64 index = 0;
    with_reducer(kind, [&](auto model) {
      const auto own = as<typename decltype(model)::Reducer>();
      put(value, own.result(divisor));
      index = own.index();
    });
    return index;
  }
};

OCU_FN int word_count(const AnyReducer &total) {
  return total.used_words;
}

OCU_FN AnyReducer reducer_for(const ocu_pass &pass) {
  return restarted(AnyReducer{{}, pass.reducer, 0});
}

OCU_FN void write_result(const Machine &m, const ocu_pass &pass, const AnyReducer &total, idx at) {
  const ocu_results &to = m.results(pass);
  Slot value;
  const f64 index = total.result(to.divisor, value);
  store(value, to.values, at, pass.width);
  if (to.mirror)
    store(value, to.mirror, 0, pass.width);
  if (to.indices)
    to.indices[at] = index;
}

OCU_FN void interpret_map(Machine &m) {
  for (idx k = idx(blockIdx.x) * OCU_BLOCK_THREADS + threadIdx.x; k < m.p.g.count;
       k += idx(gridDim.x) * OCU_BLOCK_THREADS)
    m.run(k, m.p.size - m.p.code_at);
}

// Calls USE with the place of each element that this lane reduces.
template <class Use> OCU_FN void each_place(const Worker &worker, int pack, Use use) {
  for (idx first = worker.begin + worker.lane * pack; first < worker.end;
       first += worker.lanes * pack)
#pragma unroll 1
    for (idx place = first; place < smaller(first + pack, worker.end); place++)
      use(place);
}

// Each reducer has a pass of its own.
OCU_FN void interpret_reductions(Machine &m, const Worker &worker) {
  const ocu_bytecode &p = m.p;
  const bool leads = worker.has_line && worker.lane == 0;
  for (int k = 0; k < p.pass_count; k++) {
    const ocu_pass pass = p.passes[k];
    AnyReducer total = reducer_for(pass);
    each_place(worker, p.pack, [&](idx place) {
      m.run(place, pass.end);
      total.add(m.slots[pass.element], place);
    });
    merge_lanes(worker, total, k == 0);
    if (leads && p.g.splits > 1)
      worker.leave_total(p.g, k, total);
    else if (leads)
      write_result(m, pass, total, worker.line);
    if (p.is_staged && worker.lanes > 1)
      __syncthreads();
  }
  const int end = p.size - p.code_at;
  if (p.passes[p.pass_count - 1].end < end)
    each_place(worker, p.pack, [&](idx place) { m.run(place, end); });
  if (p.g.splits == 1 || !arrives_last(p.g, worker))
    return;
  for (int k = 0; k < p.pass_count; k++) {
    AnyReducer total = reducer_for(p.passes[k]);
    merge_splits(p.g, worker, k, total);
    if (leads)
      write_result(m, p.passes[k], total, worker.line);
  }
}

// As scan.cuh, except that the elements are computed again, rather than held.
OCU_FN void interpret_scan(Machine &m, const Worker &worker) {
  const ocu_bytecode &p = m.p;
  const ocu_pass pass = p.passes[0];
  const AnyReducer empty = reducer_for(pass);
  const int step = p.is_striped ? worker.run * p.pack : p.pack;
  const int lead = p.is_striped ? (worker.lane - worker.in_run) * p.groups + worker.in_run
                                : worker.lane * p.groups;
  const auto add_group = [&](idx first, AnyReducer &total, bool writes) {
#pragma unroll 1
    for (idx place = first; place < smaller(first + p.pack, worker.end); place++) {
      m.run(place, pass.end);
      const i64 earlier = i64(total.words[0]);
      total.add(m.slots[pass.element], place);
      if (writes && p.skeleton == OCU_SKELETON_SCAN)
        write_result(m, pass, total, m.offset(pass.affine));
      else if (writes && i64(total.words[0]) > earlier)
        static_cast<i64 *>(m.results(pass).values)[earlier] = place;
    }
  };
  AnyReducer carried = earlier_splits(p.g, worker, empty);
  for (idx tile = worker.begin; tile < worker.stop; tile += worker.lanes * p.groups * p.pack) {
    const idx place = tile + lead * p.pack;
    if (p.g.is_totals_pass || (worker.lanes == 1 && !p.is_striped)) {
      for (int g = 0; g < p.groups; g++)
        add_group(place + g * step, carried, !p.g.is_totals_pass);
      continue;
    }
    AnyReducer before[OCU_STRIPED_GROUPS], part = empty, of_run = empty;
    for (int g = 0; g < p.groups; g++) {
      add_group(place + g * step, part, false);
      if (!p.is_striped && g + 1 < p.groups)
        continue;
      AnyReducer in_run = empty;
      const AnyReducer all = scan_run(worker, part, in_run);
      before[p.is_striped ? g : 0] = of_run;
      before[p.is_striped ? g : 0].merge(in_run);
      of_run.merge(all);
      part = empty;
    }
    AnyReducer start = carried;
    share_runs(worker, of_run, start, carried);
    AnyReducer running = start;
    for (int g = 0; g < p.groups; g++) {
      if (p.is_striped)
        running = start;
      if (p.is_striped || g == 0)
        running.merge(before[g]);
      add_group(place + g * step, running, true);
    }
  }
  if (!p.g.is_totals_pass)
    return;
  carried = total_of_lanes(worker, carried);
  if (worker.has_line && worker.lane == 0)
    worker.leave_total(p.g, 0, carried);
}

OCU_FN void interpret(const ocu_bytecode &p) {
  Machine m(p);
  if (p.skeleton == OCU_SKELETON_MAP)
    return interpret_map(m);
  const Worker worker(p.g);
  m.line = worker.line;
  m.spread(worker.line, 0, p.kept);
  if (p.skeleton == OCU_SKELETON_REDUCE)
    interpret_reductions(m, worker);
  else
    interpret_scan(m, worker);
}

} // namespace ocu

#ifdef __DEVICE_EMULATION__
extern "C" void interpreter(const ocu_bytecode &bytecode) {
  ocu::interpret(bytecode);
}
#else
// A pointer to the argument itself would give each thread a copy of it.
extern "C" __global__ void __launch_bounds__(OCU_BLOCK_THREADS)
    interpreter(const ocu_bytecode bytecode) {
  __shared__ ocu_bytecode shared;
  const int words = sizeof bytecode / 8 - OCU_BYTECODE_WORDS + bytecode.size;
  for (int k = threadIdx.x; k < words; k += OCU_BLOCK_THREADS)
    reinterpret_cast<u64 *>(&shared)[k] = reinterpret_cast<const u64 *>(&bytecode)[k];
  __syncthreads();
  ocu::interpret(shared);
}
#endif
