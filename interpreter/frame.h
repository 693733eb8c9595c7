// The virtual machine: one thread's state for running a linked program.

#ifndef GRAFT_INTERPRETER_FRAME_H_
#define GRAFT_INTERPRETER_FRAME_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "interpreter/editor.h"
#include "interpreter/linker.h"
#include "interpreter/native_call.h"
#include "interpreter/user_index.h"
#include "ir/location_fuser.h"

namespace graft::internal {

enum class NativeOutcome : uint8_t;

// How many candidates the loops of one match may try, or one rewrite's loops visit.
inline constexpr uint64_t kMaxLoopSteps = uint64_t{1} << 27;
// How deep calls of functions may nest, and the effort of one with all that it calls.
inline constexpr size_t kMaxCallDepth = 256;
inline constexpr uint64_t kMaxFunctionEffort = uint64_t{1} << 26;

class Frame {
 public:
  // `registers` may be those of an earlier frame for the program, which spares loading its
  // constants.
  Frame(const LinkedProgram& linked, Rewriter& rewriter, std::vector<Register> registers = {});
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  std::vector<Register> TakeRegisters() && { return std::move(storage_); }

  // The best pattern that matches at `root`, or null. The IR is not changed.
  const PatternInfo* Match(Operation* root) {
    const uint32_t entry = program_.EntryFor(root->name());
    looked_around_ = false;
    return entry == Program::kFinish ? nullptr : MatchFrom(entry, root);
  }

  // Runs the rewrite of the last match, in the rewriter's open transaction, where any fault goes.
  // Each step of that is the pc of an instruction.
  void Apply();
  // The same, but with no transaction begun. If the result is still open, it holds the whole
  // rewrite; otherwise that went on in a transaction.
  [[gnu::always_inline]] PlainRewrite& ApplyPlainly() {
    editor_.plain().Begin(root_);
    Apply();
    return editor_.plain();
  }

  // Those of the last match, which must have found a pattern. One may be null, or listed twice.
  llvm::SmallVector<Operation*, 8> MatchedOps() const;
  // Calls the constraint of `calls[call]` outside any match, and appends its results if it holds.
  // No argument may be null. Ranges among the results live until the next match or FreeRanges.
  NativeOutcome CallConstraint(uint32_t call, llvm::ArrayRef<Register> arguments,
                               llvm::SmallVectorImpl<Register>& results);
  void FreeRanges();

  const Program& program() const { return program_; }
  // Whether a native that declines should say why, as it must in a rewrite.
  bool wants_reasons() const { return is_rewriting_ || is_explaining_; }
  void set_is_explaining(bool is_explaining) { is_explaining_ = is_explaining; }
  // What the last native said, if it did not succeed.
  std::string_view reason() const { return call_.reason_; }
  // For a native that is running. It appends the results if the function succeeds, and leaves the
  // native's call as it was, but for the address of its arguments.
  NativeOutcome CallFunction(const FunctionInfo& function, llvm::ArrayRef<Entity> arguments,
                             llvm::SmallVectorImpl<Entity>& results);
  // The same outside any match, on behalf of `op`. A rewrite works at the rewriter's place.
  NativeOutcome CallFunctionFor(Operation* op, const FunctionInfo& function,
                                llvm::ArrayRef<Entity> arguments,
                                llvm::SmallVectorImpl<Entity>& results);

  // Whether the last match depended on more than the root and the ops that feed it: on users, or on
  // whatever a native looks at.
  bool looked_around() const { return looked_around_; }
  // In the last rewrite.
  bool native_changed_ir() const { return native_changed_ir_; }
  // Set, for the caller to take, when a match ends in an error; it then finds no pattern.
  Fault& match_error() { return match_error_; }
  // The caller keeps this informed of changes to the IR.
  UserIndex& user_index() { return user_index_; }

 private:
  // How the attribute of a creation that has at most one was sorted.
  struct SortedAttributes {
    OperationName name;
    StringAttr key;
    Attribute given;
    Attribute properties;
    DictionaryAttr discardable;
    uint32_t num_regions = 0;
  };

  [[gnu::always_inline]] const PatternInfo* MatchFrom(uint32_t entry, Operation* root) {
    if (call_.arena_.getBytesAllocated()) FreeRanges();
    best_ = nullptr;
    best_rank_ = UINT32_MAX;
    registers_[0].base = root_ = root;
    Run(entry);
    return best_;
  }

  // The dispatch loop, in vm.cc. The instructions that it calls out to take a pointer to their
  // operands, and return the address after them, or null to stop.
  void Run(uint32_t pc);
  template <typename T>
  T Read(Word index) const;

  // In vm_ranges.cc.
  const Word* GetUsers(const Word* operands);
  const Word* MakeRange(const Word* operands);
  Register AttributeNames(const Operation* op);
  static Register NearIntegers(Attribute number, ArrayAttr literals);
  // Appends the elements of a `G` list. Null if one is null.
  template <typename T>
  const Word* Gather(const Word* list, llvm::SmallVectorImpl<T>& items) const;
  // The same, into a buffer that lasts until the next call for `T`.
  template <typename T>
  const Word* Gather(const Word* list, llvm::ArrayRef<T>& items);
  [[gnu::cold]] void StopAtLoopLimit();

  // In vm_natives.cc.
  NativeOutcome Invoke(const Word*& operands);
  NativeOutcome Abort(const NativeCallSite& site, const std::string& problem);
  // Whether the native succeeded. Empty, with nothing done, if the call needs Invoke.
  std::optional<bool> TakeShortcut(const Word*& operands);
  const Word* CallNative(const Word* operands);
  const Word* CheckNative(const Word* operands);

  // In vm_rewrite.cc.
  const Word* Create(const Word* operands);
  const SortedAttributes* SortAttributes(const Word* operands, const Word* attribute_list);
  bool SortAnew(const Word* operands, SortedAttributes& sorted);
  bool InferTypes(OperationParts parts);
  bool AddSegmentSizes(OperationName name, Side side, const Word* list,
                       llvm::SmallVectorImpl<NamedAttribute>& attributes);
  const Word* Replace(const Word* operands);
  const Word* Erase(const Word* operands);
  void FuseLocations();
  [[gnu::cold]] const Word* Fail(std::string message);
  [[gnu::cold]] const Word* FailCreation(const char* before, OperationName name, const char* after);

  const Program& program_;
  const std::vector<std::shared_ptr<const Native>>& natives_;
  Editor editor_;

  std::vector<Register> storage_;
  // Points into the middle of `storage_`, after the constants.
  Register* registers_;
  std::array<StringAttr, 2> segment_sizes_names_;

  const PatternInfo* best_ = nullptr;
  uint32_t best_rank_ = 0;
  std::vector<Register> recorded_;
  uint32_t num_recorded_ = 0;
  bool looked_around_ = false;
  bool native_changed_ir_ = false;
  bool is_rewriting_ = false;
  bool is_explaining_ = false;
  bool has_location_ = false;
  Operation* root_ = nullptr;
  Fault match_error_;

  llvm::SmallVector<const FunctionInfo*, 8> running_;
  uint64_t effort_before_functions_ = 0;
  // The operands of the `return` that has just ended a function.
  const Word* returned_ = nullptr;

  LocationFuser fuser_;
  NativeCall call_;
  UserIndex user_index_;
  std::array<SortedAttributes, 1024> sorted_attributes_;
  llvm::SmallVector<Value, 16> values_;
  llvm::SmallVector<Type, 16> types_;
};

template <typename T>
T Frame::Read(Word index) const {
  // The compiler knows each register's kind, so no class needs checking.
  const void* word = registers_[index].base;
  if constexpr (std::same_as<T, OperationName>) {
    return OperationName(static_cast<const OperationNameStorage*>(word));
  } else if constexpr (std::derived_from<T, Type> || std::derived_from<T, Attribute>) {
    return T(static_cast<const Storage*>(word));
  } else {
    return FromWord<T>(word);
  }
}

template <typename T>
[[gnu::noinline]] const Word* Frame::Gather(const Word* list,
                                            llvm::SmallVectorImpl<T>& items) const {
  items.clear();
  const Word* end = list + 1 + *list;
  while (++list != end) {
    const GroupEntry entry = GroupEntry::Decode(*list);
    if (!registers_[entry.index].base) return nullptr;
    if (entry.is_range) {
      const Range<T> range(registers_[entry.index]);
      const size_t start = items.size();
      items.resize_for_overwrite(start + range.size());
      for (uint32_t i = 0; i < range.size(); ++i) items[start + i] = range[i];
    } else {
      items.push_back(Read<T>(entry.index));
    }
  }
  return end;
}

template <typename T>
[[gnu::always_inline]] inline const Word* Frame::Gather(const Word* list,
                                                        llvm::ArrayRef<T>& items) {
  auto& buffer = std::get<llvm::SmallVectorImpl<T>&>(
      std::tuple<llvm::SmallVectorImpl<Value>&, llvm::SmallVectorImpl<Type>&>(values_, types_));
  const size_t count = *list;
  bool are_singles = count <= buffer.capacity();
  T* const first = buffer.data();
  for (size_t i = 0; are_singles && i < count; ++i) {
    const GroupEntry entry = GroupEntry::Decode(list[1 + i]);
    first[i] = Read<T>(entry.index);
    are_singles = !entry.is_range && first[i];
  }
  const Word* end = are_singles ? list + 1 + count : Gather(list, buffer);
  items = are_singles ? llvm::ArrayRef<T>(first, count) : buffer;
  return end;
}

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_FRAME_H_
