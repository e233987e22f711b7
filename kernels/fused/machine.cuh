// What the interpreter's generated cases work on.
#pragma once

namespace ocu {

struct alignas(16) Slot {
  u64 low, high;
};

// Each instruction runs on so many elements. A card shares its decoding among a warp's threads, and
// has little room for each one's slots.
#ifdef __DEVICE_EMULATION__
constexpr int BATCH = OCU_EMULATED_BATCH;
#else
constexpr int BATCH = 1;
#endif
typedef Slot Slots[OCU_SLOTS][BATCH];

template <class Use> OCU_FN void each_of(int count, Use use) {
  for (int j = 0; j < (BATCH == 1 ? 1 : count); j++)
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

// A reducer and its element, as an argument.
template <class R, class T> struct Kind {
  typedef R Reducer;
  typedef T Element;
};

} // namespace ocu
