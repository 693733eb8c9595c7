// Gives values and blocks the names that upstream MLIR prints them with.
//
// A region's own values are numbered first. Each region nested in it then counts on from there, so
// siblings reuse names, and a region can be numbered just before it is printed. Only in generic
// form does one count run through the whole file, taking the regions last to first.

#ifndef GRAFT_IR_TEXT_VALUE_NAMES_H_
#define GRAFT_IR_TEXT_VALUE_NAMES_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ir/operation.h"

namespace graft::internal {

// How a value prints, packed into its scratch word.
class ValueLabel {
 public:
  enum Form : uint8_t {
    kNumber,    // %N
    kArgument,  // %argN
    kText,      // Name N of the ValueNames.
    kMember,    // Result N of the group that starts N results earlier.
  };

  explicit ValueLabel(Value value) : bits_(value.storage()->scratch) {}
  ValueLabel(Form form, uint32_t number) : bits_(number << 3 | form) {}
  void StoreIn(Value value) const { value.storage()->scratch = bits_; }

  Form form() const { return static_cast<Form>(bits_ & 3); }
  uint32_t number() const { return bits_ >> 3; }
  // Whether it names several results.
  bool starts_group() const { return bits_ & kStartsGroup; }
  static void MarkStartOfGroup(Value value) { value.storage()->scratch |= kStartsGroup; }

  // Whether it is just %N or %argN.
  bool IsPlain() const { return (bits_ & 6) == 0; }
  bool is_argument() const { return bits_ & 1; }

 private:
  static constexpr uint32_t kStartsGroup = 4;

  uint32_t bits_;
};

class ValueNames {
 public:
  struct Counters {
    uint32_t value = 0;
    uint32_t argument = 0;
    // Tells apart values that ask for the same name.
    uint32_t suffix = 0;
  };
  struct Mark {
    Counters counters;
    uint32_t num_names = 0;
    uint32_t num_taken = 0;
  };

  explicit ValueNames(bool is_generic) : is_generic_(is_generic) {}

  // Names the results of `op` and what it can see; in generic form, also all that is in it.
  void NameAround(const Operation& op);
  // Names the region's blocks, and the values directly in them.
  void NameRegion(const Region& region);

  Mark mark() const {
    return {counters_, static_cast<uint32_t>(names_.size()), static_cast<uint32_t>(taken_.size())};
  }
  // Lets the names given since `mark` be given again. Their text remains until Forget.
  void Release(const Mark& mark);
  void Forget(const Mark& mark);

  // With its `%`.
  std::string_view Text(uint32_t number) const {
    if (number >= names_.size()) return "%<<unknown>>";
    return {&text_[names_[number].offset], names_[number].size};
  }

 private:
  struct Name {
    size_t offset;
    uint32_t size;
    uint32_t hash;
  };

  void NameResults(const Operation& op);
  void NameSeveralResults(const Operation& op);
  void NameArguments(const Block& block);
  void NameEverythingIn(const Operation& root);
  // Names the value as a definition asks, or as near to that as is valid and free.
  void SetName(Value value, std::string_view wanted);
  // Takes the name that runs from `offset` to the end of `text_`, if it is free.
  bool Take(size_t offset);
  uint32_t& SlotFor(std::string_view text, uint32_t hash);

  bool is_generic_;
  Counters counters_;
  std::string text_;
  std::vector<Name> names_;
  // The names in use, oldest first, and a hash table of them, which holds each number plus one.
  // Since the newest is always removed first, removal only has to clear its slot.
  std::vector<uint32_t> taken_;
  std::vector<uint32_t> slots_;
  // Whether a definition has asked for a name such as `arg3`.
  bool arguments_may_clash_ = false;
};

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_VALUE_NAMES_H_
