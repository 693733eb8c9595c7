// Compiled patterns: bytecode and the tables that it refers to. Immutable once assembled.

#ifndef GRAFT_INTERPRETER_PROGRAM_H_
#define GRAFT_INTERPRETER_PROGRAM_H_

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "interpreter/bytecode.h"
#include "interpreter/entity.h"
#include "interpreter/reach.h"
#include "interpreter/switch_table.h"
#include "ir/diagnostics.h"

namespace graft::internal {

struct PatternInfo {
  // Null if it has none.
  StringAttr name;
  Location location;
  uint32_t benefit = 0;
  // Among matches the lowest rank wins, and among those of one rank the first recorded.
  uint32_t rank = 0;
  // Where its rewrite starts.
  uint32_t rewrite = 0;
  // The matched ops, whose locations new ops fuse, are the last this many entities recorded.
  uint32_t num_matched_ops = 0;
  // Whether its rewrite is known to neither erase nor change the root.
  bool leaves_root = false;
  // Whether compiling it drew the one warning that a pattern gets.
  bool has_warned = false;
};

// "pattern @name", or "unnamed pattern".
std::string Describe(StringAttr pattern_name);

struct Constant {
  // Empty for an operation's name.
  std::optional<EntityKind> kind;
  Register content;
};

// What is fixed about a `create` instruction.
struct Creation {
  OperationName name;
  llvm::SmallVector<StringAttr, 1> attribute_names;
  bool infers_types = false;
};

// What is fixed about a call of a native.
struct NativeCallSite {
  void AddArgument(EntityKind kind) {
    arguments.push_back(kind);
    sees_ir |= ElementOf(kind) != EntityKind::kType && ElementOf(kind) != EntityKind::kAttribute;
  }

  StringAttr name;
  bool is_constraint = false;
  // Whether it is given a part of the IR, from which it can reach any other.
  bool sees_ir = false;
  llvm::SmallVector<EntityKind, 4> arguments;
  llvm::SmallVector<EntityKind, 2> results;
  Location location;
  StringAttr pattern_name;
};

// A constraint or rewrite that is written in bytecode. Calls find it by name, as they do a native.
struct FunctionInfo {
  StringAttr name;
  Location location;
  bool is_constraint = false;
  llvm::SmallVector<EntityKind, 4> parameters;
  llvm::SmallVector<EntityKind, 2> results;
  uint32_t entry = 0;
  uint32_t first_register = 0;
};

// The conversion driver calls these, so they count as used. Several files may add clauses to them.
// (type) -> type
inline constexpr std::string_view kConvertFunction = "graft.convert";
// (operation) -> attribute, which is whether the op is legal
inline constexpr std::string_view kLegalityFunction = "graft.is_legal";
// (value, type) -> value, a rewrite
inline constexpr std::string_view kCastFunction = "graft.cast";

// A front end names a function that stands for a part of a rule `KEYWORD#NUMBER`. Gives the
// keyword, or nothing for any other name.
std::string_view KeywordOfFunction(std::string_view name);

struct SourceMapEntry {
  uint32_t pc;
  Location location;
};

struct Program {
  // Code starts with `finish`, so that a jump to this ends a match.
  static constexpr uint32_t kFinish = 0;
  // For an op with this name; kFinish if no pattern can match there.
  uint32_t EntryFor(OperationName name) const {
    return name.id() < entries.size() ? entries[name.id()] : default_entry;
  }
  // The statement that the code at `pc` comes from.
  Location LocationOf(uint32_t pc) const;
  // Null if there is none.
  const FunctionInfo* FindFunction(std::string_view name) const;

  Context* context = nullptr;
  std::vector<Word> code;
  uint32_t num_registers = 1;
  // By the id of the root's name.
  std::vector<uint32_t> entries;
  uint32_t default_entry = kFinish;
  // The names that have entries of their own.
  std::vector<OperationName> roots;

  // Empty if it is not known.
  std::optional<Reach> reach;

  std::vector<Constant> constants;
  std::vector<Creation> creations;
  std::vector<NativeCallSite> calls;
  std::vector<PatternInfo> patterns;
  // Sorted by name.
  std::vector<FunctionInfo> functions;
  std::vector<std::string> messages;
  // Sorted by pc.
  std::vector<SourceMapEntry> source_map;
};

// Checks that no instruction, operand or jump leads outside the program, and that all code ends.
// Returns what is wrong, or an empty string. A failure is a bug in the compiler.
std::string VerifyBytecode(const Program& program);

void Disassemble(const Program& program, llvm::raw_ostream& out);

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_PROGRAM_H_
