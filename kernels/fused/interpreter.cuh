// Runs any fused plan from its bytecode. Its lanes and blocks take elements
// in the order of the compiled skeletons, so the two give the same bits.
// Before this stand the generated operate, which has a case for each signature of each operation,
// and with_reducer, which has one for each reducer of each type.
#pragma once

namespace ocu {

#ifndef __DEVICE_EMULATION__
__shared__ ocu_bytecode shared_bytecode;
#endif

template <class Use> OCU_FN void with_width(int width, Use use) {
  switch (width) {
  case 1: return use(u8());
  case 2: return use(u16());
  case 4: return use(u32());
  case 1 | OCU_SIGNED: return use(i8());
  case 2 | OCU_SIGNED: return use(i16());
  case 4 | OCU_SIGNED: return use(i32());
  case 16: return use(c64());
  default: return use(u64());
  }
}

OCU_FN void store(const Slot &slot, void *data, idx at, int width) {
  with_width(width & ~OCU_SIGNED, [&](auto model) {
    static_cast<decltype(model) *>(data)[at] = value_in<decltype(model)>(slot);
  });
}

__device__ __noinline__ i64 search_any(const void *table, i64 length, const Slot &value,
                                       int width) {
  const auto as = [&](auto model) {
    typedef decltype(model) T;
    return search(static_cast<const T *>(table), length, value_in<T>(value));
  };
  switch (width) {
  case 1: return as(u8());
  case 2: return as(u16());
  case 4: return as(u32());
  case 8: return as(u64());
  case 1 | OCU_SIGNED: return as(i8());
  case 2 | OCU_SIGNED: return as(i16());
  case 4 | OCU_SIGNED: return as(i32());
  case 8 | OCU_SIGNED: return as(i64());
  case 4 | OCU_FLOATING: return as(f32());
  default: return as(f64());
  }
}

struct Machine {
  Slots slots;
  idx at[OCU_BYTECODE_RANK][BATCH];
  idx places[BATCH]; // in the current line, of the elements that are gathered to run together
  int count = 0;
  idx line;
  const ocu_bytecode &given;

  OCU_FN explicit Machine(const ocu_bytecode &bytecode) : given(bytecode) {
    put_at_once(slots[OCU_TRUE_SLOT], BATCH, [](int) { return true; });
  }

  // By its name, the compiler knows which memory it lies in.
  OCU_FN const ocu_bytecode &program() const {
#ifdef __DEVICE_EMULATION__
    return given;
#else
    return shared_bytecode;
#endif
  }

  OCU_FN void spread(idx n, int j, int first, int end) {
    const ocu_bytecode &p = program();
    const ocu_divisor *axes = reinterpret_cast<const ocu_divisor *>(p.data + p.axes_at);
#pragma unroll 1
    for (int axis = first; axis < end; axis++)
      at[axis][j] = axis + 1 < end ? take_digit(n, axes[axis]) : n;
  }

  OCU_FN void find_offsets(int affine, int count, u64 *offsets) const {
    const ocu_bytecode &p = program();
    const u64 *strides = p.data + p.strides_at + affine * p.rank;
    u64 of_line = 0;
#pragma unroll 1
    for (int axis = 0; axis < p.kept; axis++)
      of_line += u64(at[axis][0]) * strides[axis];
    each_at_once(count, [&](int j) { offsets[j] = of_line; });
#pragma unroll 1
    for (int axis = p.kept; axis < p.rank; axis++)
      each_at_once(count, [&](int j) { offsets[j] += u64(at[axis][j]) * strides[axis]; });
  }

  OCU_FN void *pointer(int word) const {
    return reinterpret_cast<void *>(program().data[word]);
  }
  OCU_FN const ocu_results &results(const ocu_pass &pass) const {
    return *reinterpret_cast<const ocu_results *>(program().data + pass.results);
  }
  OCU_FN bool is_true(int slot, int j) const {
    return slot == OCU_TRUE_SLOT || slots[slot][j].low != 0;
  }

  OCU_FN void step_at_offsets(const ocu_instruction in, int count) {
    const u64 *const words = program().data + in.word;
    Slot *const target = slots[in.target];
    u64 offsets[BATCH];
    if (in.code == OCU_OPCODE_FETCH || in.code == OCU_OPCODE_SCATTER)
      each_at_once(count, [&](int j) { offsets[j] = slots[in.a][j].low; });
    else if (in.code == OCU_OPCODE_TOTAL)
      each_at_once(count, [&](int j) { offsets[j] = u64(line); });
    else
      find_offsets(in.a, count, offsets);
    if (in.code == OCU_OPCODE_IOTA)
      return put_at_once(target, count, [&](int j) { return words[0] + offsets[j]; });
    bool is_wanted[BATCH];
    each_at_once(count, [&](int j) { is_wanted[j] = (j < count) & is_true(in.c, j); });
    if (in.code == OCU_OPCODE_WITHIN)
      return put_at_once(target, count, [&](int j) -> bool {
        return is_wanted[j] & (offsets[j] + words[0] < words[1]);
      });
    with_width(in.b, [&](auto model) {
      typedef decltype(model) T;
      T *const data = static_cast<T *>(pointer(in.word));
      if (in.code != OCU_OPCODE_STORE && in.code != OCU_OPCODE_SCATTER)
        return put_at_once(target, count,
                           [&](int j) { return is_wanted[j] ? data[idx(offsets[j])] : T(); });
      each_at_once(count, [&](int j) {
        if (is_wanted[j])
          data[idx(offsets[j])] = value_in<T>(target[j]);
      });
    });
  }

  template <class T> OCU_FN void select(const ocu_instruction in, int count) {
    put_at_once(slots[in.target], count,
                [&](int j) { return value_in<T>(slots[slots[in.a][j].low ? in.b : in.c][j]); });
  }

  OCU_FN void step(const ocu_instruction in, int count) {
    const ocu_bytecode &p = program();
    Slot *const target = slots[in.target];
    if (in.code >= OCU_FIRST_OPERATION)
      return operate(in, slots, count, p.flags);
    switch (in.code) {
    case OCU_OPCODE_BESIDE:
      return put_at_once(target, count,
                         [&](int j) -> bool { return is_true(in.c, j) & !is_true(in.a, j); });
    case OCU_OPCODE_SCALAR:
      return with_width(in.b, [&](auto model) {
        const auto value = value_in<decltype(model)>({p.data[in.word], p.data[in.word + 1]});
        put_at_once(target, count, [&](int) { return value; });
      });
    case OCU_OPCODE_SEARCH:
      return put_each(target, count, [&](int j) {
        return search_any(pointer(in.word), i64(p.data[in.word + 1]), slots[in.a][j], in.b);
      });
    case OCU_OPCODE_SELECT:
      return in.word == sizeof(c64) ? select<c64>(in, count) : select<u64>(in, count);
    case OCU_OPCODE_SCATTER_MAX:
      return each_of(count, [&](int j) {
        atomicMax(static_cast<i64 *>(pointer(in.word)) + slots[in.a][j].low, i64(target[j].low));
      });
    default: step_at_offsets(in, count);
    }
  }

  __device__ __noinline__ void run(int end) {
    const ocu_bytecode &p = program();
    const int size = count;
    each_of(size, [&](int j) { spread(places[j], j, p.kept, p.rank); });
#pragma unroll 1
    for (int k = p.code_at, stop = k + end; k < stop; k++)
      step(Punned<ocu_instruction>{{p.data[k], 0}}.value, size);
  }

  // Runs the instructions up to END, and then USE, on batches of the places that LIST names.
  template <class List, class Use> OCU_FN void run_on(List list, int end, Use use) {
    const auto flush = [&] {
      run(end);
      use();
      count = 0;
    };
    list([&](idx place) {
      places[count++] = place;
      if (count == BATCH)
        flush();
    });
    if (count > 0)
      flush();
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
  __device__ __noinline__ void add(const Slot *x, const idx *places, int count) {
    change([&](auto &own, auto model) {
      each_of(count, [&](int j) {
        own.add(value_in<typename decltype(model)::Element>(x[j]), places[j]);
      });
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
  const auto list = [&](auto take) {
    for (idx first = (idx(blockIdx.x) * OCU_BLOCK_THREADS + threadIdx.x) * NEIGHBOURS;
         first < m.program().g.count; first += idx(gridDim.x) * OCU_BLOCK_THREADS * NEIGHBOURS)
      each_of(smaller(idx(NEIGHBOURS), m.program().g.count - first),
              [&](int j) { take(first + j); });
  };
  m.run_on(list, m.program().size - m.program().code_at, [] {});
}

// Lists the packs that start at FIRST and at each STEP from there, before STOP.
OCU_FN auto packs(const Machine &m, const Worker &worker, idx first, idx step, idx stop) {
  return [=, pack = m.program().pack, end = worker.end](auto take) {
#pragma unroll 1
    for (idx start = first; start < smaller(stop, end); start += step)
#pragma unroll 1
      for (idx place = start; place < smaller(start + pack, end); place++)
        take(place);
  };
}

// Each reducer has a pass of its own.
OCU_FN void interpret_reductions(Machine &m, const Worker &worker) {
  const ocu_bytecode &p = m.program();
  const bool leads = worker.has_line && worker.lane == 0;
  const auto own =
      packs(m, worker, worker.begin + worker.lane * p.pack, worker.lanes * p.pack, worker.end);
  for (int k = 0; k < p.pass_count; k++) {
    const ocu_pass pass = p.passes[k];
    AnyReducer total = reducer_for(pass);
    m.run_on(own, pass.end, [&] { total.add(m.slots[pass.element], m.places, m.count); });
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
    m.run_on(own, end, [] {});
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
  const ocu_bytecode &p = m.program();
  const ocu_pass pass = p.passes[0];
  const AnyReducer empty = reducer_for(pass);
  const int step = p.is_striped ? worker.run * p.pack : p.pack;
  const int lead = p.is_striped ? (worker.lane - worker.in_run) * p.groups + worker.in_run
                                : worker.lane * p.groups;
  const auto add_groups = [&](idx first, int groups, AnyReducer &total, bool writes) {
    m.run_on(packs(m, worker, first, step, first + groups * step), pass.end, [&] {
      if (!writes)
        return total.add(m.slots[pass.element], m.places, m.count);
      u64 offsets[BATCH];
      if (p.skeleton == OCU_SKELETON_SCAN)
        m.find_offsets(pass.affine, m.count, offsets);
      each_of(m.count, [&](int j) {
        const i64 earlier = i64(total.words[0]);
        total.add(m.slots[pass.element] + j, m.places + j, 1);
        if (p.skeleton == OCU_SKELETON_SCAN)
          write_result(m, pass, total, idx(offsets[j]));
        else if (i64(total.words[0]) > earlier)
          static_cast<i64 *>(m.results(pass).values)[earlier] = m.places[j];
      });
    });
  };
  // A lane's groups make one part, unless they are striped.
  const int parts = p.is_striped ? p.groups : 1;
  const int in_part = p.is_striped ? 1 : p.groups;
  AnyReducer carried = earlier_splits(p.g, worker, empty);
  for (idx tile = worker.begin; tile < worker.stop; tile += worker.lanes * p.groups * p.pack) {
    const idx place = tile + lead * p.pack;
    if (p.g.is_totals_pass || (worker.lanes == 1 && !p.is_striped)) {
      add_groups(place, p.groups, carried, !p.g.is_totals_pass);
      continue;
    }
    AnyReducer before[OCU_STRIPED_GROUPS], of_run = empty;
    for (int g = 0; g < parts; g++) {
      AnyReducer part = empty, in_run = empty;
      add_groups(place + g * step, in_part, part, false);
      const AnyReducer all = scan_run(worker, part, in_run);
      before[g] = of_run;
      before[g].merge(in_run);
      of_run.merge(all);
    }
    AnyReducer start = carried;
    share_runs(worker, of_run, start, carried);
    for (int g = 0; g < parts; g++) {
      AnyReducer running = start;
      running.merge(before[g]);
      add_groups(place + g * step, in_part, running, true);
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
  m.spread(worker.line, 0, 0, p.kept);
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
extern "C" __global__ void __launch_bounds__(OCU_BLOCK_THREADS, OCU_INTERPRETER_BLOCKS)
    interpreter(const ocu_bytecode bytecode) {
  const int words = sizeof bytecode / 8 - OCU_BYTECODE_WORDS + bytecode.size;
  for (int k = threadIdx.x; k < words; k += OCU_BLOCK_THREADS)
    reinterpret_cast<u64 *>(&ocu::shared_bytecode)[k] = reinterpret_cast<const u64 *>(&bytecode)[k];
  __syncthreads();
  ocu::interpret(ocu::shared_bytecode);
}
#endif
