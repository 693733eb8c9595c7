// The instruction set. The VM, the verifier and the disassembler all follow the table here.
//
// Code is 32-bit words: an opcode, then its operands. Each letter of a layout is one operand:
//
//   w  a register to write         n  a number
//   r  a register to read          t  a target to jump to
//   W  a count, then that many w   e  where a rewrite starts
//   R  a count, then that many r   c  an index into Program::creations
//   G  a count, then that many     f  an index into Program::calls
//      GroupEntry words            p  an index into Program::patterns
//   S  a count, then that many     m  an index into Program::messages
//      words of a SwitchTable      h  a word of a RewriteHint
//
// Registers from 0 up are variables. Those from -1 down hold Program::constants. Register 0 starts
// as the root in a match; a rewrite starts with what was recorded in its first registers. Each
// function has registers of its own, above all those, and starts with its arguments in the first.
//
// The last column is the effort (ir/support/effort.h) that the VM counts for an instruction which
// can run any number of times, or any code. The ranges that it makes and its changes count for
// themselves.
//
// A test jumps to its `t` if it fails. A jump goes forward, except one back to the `next_`
// instruction of a loop, so all code ends. Instructions take a null entity and pass it on, or fail
// their test, except the fused ones, which rely on earlier tests of the op and its counts.

#ifndef GRAFT_INTERPRETER_BYTECODE_H_
#define GRAFT_INTERPRETER_BYTECODE_H_

#include <cstdint>
#include <iterator>
#include <string_view>

#include "llvm/ADT/ArrayRef.h"

// clang-format off
#define GRAFT_INSTRUCTIONS(X)                                                                      \
  /* Control. */                                                                                   \
  X(Finish,           "finish",             "",        0)                                          \
  X(Jump,             "jump",               "t",       0)                                          \
  X(CheckRank,        "check_rank",         "nt",      0) /* it beats the match in hand */         \
  X(Record,           "record",             "pehhhRtt", 0) /* to the first t if it is the best */  \
  /* Navigation. A side is 0 for operands and 1 for results. */                                    \
  X(Copy,             "copy",               "wr",      0)                                          \
  X(GetOperand,       "get_operand",        "wrn",     0)                                          \
  X(GetResult,        "get_result",         "wrn",     0)                                          \
  X(GetAll,           "get_all",            "wrn",     0) /* op, side */                           \
  X(GetGroup,         "get_group",          "wrnnnn",  0) /* op, side, a GroupSelector */          \
  X(GetSole,          "get_sole",           "wr",      0) /* the value of a range of one */        \
  X(GetElement,       "get_element",        "wrnn",    0) /* range, index, is it of values */      \
  X(GetDefiningOp,    "get_defining_op",    "wr",      0)                                          \
  X(GetUsers,         "get_users",          "wG",      0)                                          \
  X(GetAttribute,     "get_attribute",      "wrr",     0) /* op, name */                           \
  X(GetValueType,     "get_value_type",     "wr",      0)                                          \
  X(GetAttributeType, "get_attribute_type", "wr",      0)                                          \
  X(MakeRange,        "make_range",         "wnG",     0) /* is it of values */                    \
  /* Tests. */                                                                                     \
  X(CheckNotNull,     "check_not_null",     "rt",      0)                                          \
  X(CheckEqual,       "check_equal",        "rrt",     0)                                          \
  X(CheckEqualRanges, "check_equal_ranges", "rrnt",    0) /* are they of values */                 \
  X(CheckName,        "check_name",         "rrt",     0)                                          \
  X(CheckCount,       "check_count",        "rnnt",    0) /* op, side, exact count */              \
  X(CheckMinCount,    "check_min_count",    "rnnt",    0)                                          \
  X(CheckNative,      "check_native",       "fRWnt",   8) /* is it negated */                      \
  X(SwitchEntity,     "switch_entity",      "rtS",     0)                                          \
  X(SwitchName,       "switch_name",        "rtS",     0)                                          \
  X(SwitchCount,      "switch_count",       "rntS",    0)                                          \
  /* Fused. A shape is a name, a number of operands and a number of results. */                    \
  X(CheckArity,       "check_arity",        "rnnt",    0)                                          \
  X(SwitchArity,      "switch_arity",       "rtS",     0)                                          \
  X(CheckShape,       "check_shape",        "rrnnt",   0)                                          \
  X(SwitchShape,      "switch_shape",       "rtS",     0)                                          \
  X(CheckProducer,    "check_producer",     "wrnrnnt", 0) /* operand n is of this shape */         \
  X(SwitchProducer,   "switch_producer",    "wrntS",   0)                                          \
  X(CheckSameOperand, "check_same_operand", "rnrnt",   0)                                          \
  X(GetResultType,    "get_result_type",    "wrn",     0)                                          \
  X(CheckResultTypes, "check_result_types", "rnRt",    0) /* result n of each has this type */     \
  X(CheckAttribute,   "check_attribute",    "wrrt",    0) /* op, name */                           \
  /* Loops. Each `next_` advances its second register, and jumps when that is spent. */            \
  X(FirstUse,         "first_use",          "wr",      0)                                          \
  X(NextUser,         "next_user",          "wwt",     2)                                          \
  X(NextUserNamed,    "next_user_named",    "wwrrt",   2) /* the used value, the users' name */    \
  X(NextElement,      "next_element",       "wwnt",    2) /* is it of values */                    \
  X(AttributeNames,   "attribute_names",    "wr",      0) /* a range, of properties too */         \
  X(NearIntegers,     "near_integers",      "wrr",     0) /* see near_integers.h; a range */       \
  /* Rewriting. */                                                                                 \
  X(Require,          "require",            "rm",      0) /* fails the rewrite if null */          \
  X(Create,           "create",             "wcGRG",   0) /* operands, attributes, result types */ \
  X(Replace,          "replace",            "rG",      0)                                          \
  X(Erase,            "erase",              "r",       0)                                          \
  X(CallNative,       "call_native",        "fRW",     8)                                          \
  /* Ends a function with its results. One that reaches `finish` has none. */                      \
  X(Return,           "return",             "R",       0)
// clang-format on

namespace graft::internal {

using Word = int32_t;

enum class Opcode : Word {
#define GRAFT_ENUMERATOR(Name, mnemonic, layout, effort) k##Name,
  GRAFT_INSTRUCTIONS(GRAFT_ENUMERATOR)
#undef GRAFT_ENUMERATOR
};

struct InstructionInfo {
  std::string_view mnemonic;
  std::string_view layout;
};

inline constexpr InstructionInfo kInstructions[] = {
#define GRAFT_INFO(Name, mnemonic, layout, effort) {mnemonic, layout},
    GRAFT_INSTRUCTIONS(GRAFT_INFO)
#undef GRAFT_INFO
};

constexpr const InstructionInfo& InfoOf(Opcode opcode) {
  return kInstructions[static_cast<Word>(opcode)];
}

enum Side : Word { kOperands, kResults };

// What a rewrite is likely to read first. It is only prefetched, so it may be anything.
struct [[gnu::packed]] RewriteHint {
  // Into Program::creations.
  uint32_t creation = 0;
  const void* created_name = nullptr;
};

// A register that holds either one entity or a range of them.
struct GroupEntry {
  static constexpr GroupEntry Decode(Word word) { return {word >> 1, (word & 1) != 0}; }
  constexpr Word Encode() const { return index * 2 + is_range; }

  Word index;
  bool is_range;
};

// Calls `visit` with the letter and words of each operand of the instruction at `pc`; a list comes
// without its count. Returns the next pc, or 0 if the instruction is unknown or cut short.
template <typename Visitor>
uint32_t DecodeInstruction(llvm::ArrayRef<Word> code, uint32_t pc, Visitor visit) {
  if (static_cast<uint32_t>(code[pc]) >= std::size(kInstructions)) return 0;
  for (const char letter : kInstructions[code[pc++]].layout) {
    if (pc == code.size()) return 0;
    const bool is_list = letter <= 'Z';
    const uint32_t count = is_list ? code[pc++] : 1;
    if (count > code.size() - pc) return 0;
    visit(letter, code.slice(pc, count));
    pc += count;
  }
  return pc;
}

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_BYTECODE_H_
