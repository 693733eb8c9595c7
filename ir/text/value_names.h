// Gives values and blocks the names that upstream MLIR prints them with.
//
// A region's own values are numbered first. Each region nested in it then counts on from there, so
// siblings reuse names, and a region can be numbered just before it is printed. Only in generic
// form does one count run through the whole file, taking the regions last to first.

#ifndef GRAFT_IR_TEXT_VALUE_NAMES_H_
#define GRAFT_IR_TEXT_VALUE_NAMES_H_

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "ir/operation.h"
#include "ir/text/labels.h"
#include "ir/text/printer.h"
#include "llvm/ADT/StringMap.h"

namespace graft::internal {

// How a value prints, packed into a word.
class ValueLabel {
 public:
  enum Form : uint8_t {
    kNumber,    // %N
    kArgument,  // %argN
    kText,      // Name N of the ValueNames.
    kMember,    // Result N of the group that starts N results earlier.
  };

  explicit ValueLabel(uint32_t bits) : bits_(bits) {}
  ValueLabel(Form form, uint32_t number) : bits_(number << 3 | form) {}

  uint32_t bits() const { return bits_; }
  Form form() const { return static_cast<Form>(bits_ & 3); }
  uint32_t number() const { return bits_ >> 3; }
  // Whether it names several results.
  bool starts_group() const { return bits_ & kStartsGroup; }
  ValueLabel AsStartOfGroup() const { return ValueLabel(bits_ | kStartsGroup); }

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
  };
  struct Mark {
    Counters counters;
    uint32_t num_names = 0;
    uint32_t num_taken = 0;
    uint32_t num_suffixes = 0;
  };

  explicit ValueNames(const PrintOptions& options)
      : is_generic_(options.generic),
        names_from_locations_(options.names_from_locations),
        names_from_source_(options.names_from_source) {}

  // Names the results of `op` and what it can see; in generic form, also all that is in it.
  void NameAround(const Operation& op);
  // Names the region's blocks, and the values directly in them.
  void NameRegion(const Region& region);

  void Label(Value value, ValueLabel label) { labels_.Set(value, label.bits()); }
  ValueLabel LabelOf(Value value) const { return ValueLabel(labels_.Of(value)); }
  uint32_t NumberOf(const Block* block) const { return labels_.Of(block); }

  Mark mark() const {
    return {counters_, static_cast<uint32_t>(names_.size()), static_cast<uint32_t>(taken_.size()),
            static_cast<uint32_t>(suffixed_.size())};
  }
  // Lets the names given since `mark` be given again. They can be found until Forget.
  void Release(const Mark& mark);
  void Forget(const Mark& mark);

  static constexpr uint32_t kNone = UINT32_MAX;
  // Prints as `%stem`, or as `%stem_suffix`.
  struct Name {
    uint32_t stem;
    uint32_t suffix = kNone;
  };
  // Null for a stale label.
  const Name* Find(uint32_t number) const {
    return number < names_.size() ? &names_[number] : nullptr;
  }
  std::string_view StemOf(const Name& name) const { return stems_[name.stem].text; }

 private:
  // A name that a definition asks for. No suffix is used twice within a scope, so a name with one
  // can only clash with a stem that looks like it.
  struct Stem {
    std::string text;
    bool is_taken = false;
    // Whether some stem is this one followed by `_N`.
    bool has_lookalike = false;
    // Set if it is another stem followed by `_N`.
    Name as_suffixed = {kNone};
    // Set if it is `argN`.
    uint32_t as_argument = kNone;
  };
  // A constant's name depends only on its value and type.
  struct KnownConstant {
    OperationName name;
    Attribute properties;
    Type type;
    uint32_t stem;
  };

  // No result is the zeroth member of another's group.
  void MarkUnnamed(Value value) { Label(value, {ValueLabel::kMember, 0}); }
  bool IsUnnamed(Value value) const { return LabelOf(value).form() == ValueLabel::kMember; }

  bool takes_given_names() const { return names_from_locations_ || names_from_source_; }
  // What the value's location or source calls it, if the options ask for that; else empty.
  std::string GivenName(Value value) const;

  void NameResults(const Operation& op);
  void NameConstant(const Operation& op);
  void NameByDefinition(const Operation& op);
  void NameArguments(const Block& block);
  void NameEverythingIn(const Operation& root);
  // Names the value as a definition asks, or as near to that as is valid and free.
  void SetName(Value value, std::string_view wanted);
  void SetName(Value value, uint32_t stem);
  uint32_t Intern(std::string_view text);
  bool IsTaken(const Stem& stem) const;

  bool is_generic_;
  bool names_from_locations_;
  bool names_from_source_;
  Labels labels_;
  Counters counters_;
  std::vector<Stem> stems_;
  llvm::StringMap<uint32_t> stem_numbers_;
  std::vector<Name> names_;
  // The stems that are in use, oldest first.
  std::vector<uint32_t> taken_;
  // For each suffix so far, the stem that has it.
  std::vector<uint32_t> suffixed_;
  bool arguments_may_clash_ = false;
  std::array<KnownConstant, 1024> constants_ = {};
};

}  // namespace graft::internal

#endif  // GRAFT_IR_TEXT_VALUE_NAMES_H_
