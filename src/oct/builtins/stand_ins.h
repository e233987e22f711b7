// Host values that stand in for variables while Octave writes them to a file.
#ifndef OCU_OCT_STAND_INS_H
#define OCU_OCT_STAND_INS_H

#include <functional>
#include <set>
#include <string>

#include <octave/octave-config.h>

#include <octave/cdef-object.h>
#include <octave/ov.h>
#include <octave/unwind-prot.h>

namespace ocu {

class stand_ins {
public:
  using reporter = void (*)(const char *identifier, const char *message);
  explicit stand_ins(reporter warn) : m_warn(warn) {}

  // VALUE with its gpuArrays gathered, and [] for whatever in it cannot be saved. Undefined if that
  // goes for VALUE itself. Each loss is reported under NAME.
  octave_value storable(const std::string &name, const octave_value &value);
  // Runs RESTORE when this object ends.
  void afterwards(const std::function<void()> &restore) { m_restorations.add(restore); }

private:
  struct loss {
    const char *identifier;
    std::string what;
    std::string reason; // may be empty
  };
  using loss_handler = std::function<void(const loss &)>;
  octave_value convert(const octave_value &value, const loss_handler &lose);
  octave_value convert_one(const octave_value &found, const loss_handler &lose);
  octave_value convert_captured(const octave_value &handle, const loss_handler &lose);
  void convert_properties(const octave::cdef_object &object, const loss_handler &lose);

  reporter m_warn;
  std::set<const void *> m_seen_objects;
  octave::unwind_protect m_restorations;
};

} // namespace ocu

#endif
