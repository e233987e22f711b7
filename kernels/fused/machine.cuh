// What the interpreter's generated cases work on.
#pragma once

namespace ocu {

struct alignas(16) Slot {
  u64 low, high;
};

// Each instruction runs on so many elements, which share its decoding. A thread takes NEIGHBOURS of
// them in a row.
#ifdef __DEVICE_EMULATION__
constexpr int BATCH = OCU_EMULATED_BATCH, NEIGHBOURS = BATCH;
#else
constexpr int BATCH = OCU_CARD_BATCH, NEIGHBOURS = 1;
#endif
typedef Slot Slots[OCU_SLOTS][BATCH];

template <class Use> OCU_FN void each_of(int count, Use use) {
#pragma unroll 1
  for (int j = 0; j < count; j++)
    use(j);
}

// For short work without effects. A card does a whole batch, in registers, so its waits overlap.
template <class Use> OCU_FN void each_at_once(int count, Use use) {
#pragma unroll
  for (int j = 0; j < (NEIGHBOURS == 1 ? BATCH : count); j++)
    use(j);
}

template <class T> union Punned {
  Slot slot;
  T value;
};

template <class T> OCU_FN T value_in(const Slot &slot) {
  if constexpr (is_integer<T> || is_same<T, bool>)
    return T(slot.low);
  else
    return Punned<T>{{slot.low, sizeof(T) > 8 ? slot.high : 0}}.value;
}

template <class T> OCU_FN void put(Slot &slot, T value) {
  if constexpr (is_integer<T> || is_same<T, bool>) {
    slot.low = u64(value);
  } else {
    Punned<T> punned = {};
    punned.value = value;
    slot.low = punned.slot.low;
    if constexpr (sizeof(T) > 8)
      slot.high = punned.slot.high;
  }
}

template <class Make> OCU_FN void put_each(Slot *slots, int count, Make make) {
  each_of(count, [&](int j) { put(slots[j], make(j)); });
}

// A loop in each of a thousand cases would double the time that a card's compiler takes. So there
// the loop goes around the switch, and each case does the one element AT.
template <class Switch> OCU_FN void around_cases(int count, Switch choose) {
  each_of(NEIGHBOURS == 1 ? count : 1, choose);
}

template <class Make> OCU_FN void put_in_case(Slot *slots, int at, int count, Make make) {
  if constexpr (NEIGHBOURS == 1)
    put(slots[at], make(at));
  else
    put_each(slots, count, make);
}

template <class Make> OCU_FN void put_at_once(Slot *slots, int count, Make make) {
  if constexpr (NEIGHBOURS > 1)
    return put_each(slots, count, make);
  decltype(make(0)) values[BATCH];
  each_at_once(count, [&](int j) { values[j] = make(j); });
  each_at_once(count, [&](int j) { put(slots[j], values[j]); });
}

// A reducer and its element, as an argument.
template <class R, class T> struct Kind {
  typedef R Reducer;
  typedef T Element;
};

} // namespace ocu
