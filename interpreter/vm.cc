// The dispatch loop. bytecode.h gives each instruction's operands.

#include <algorithm>
#include <cstring>

#include "interpreter/frame.h"
#include "interpreter/native_binding.h"
#include "interpreter/segments.h"
#include "ir/edit/transaction.h"
#include "ir/support/effort.h"

namespace graft::internal {
namespace {

// Past this many uses by other ops, a search for a user turns to the index.
constexpr int kUserScanLimit = 32;
constexpr int kWordsPerCacheLine = 16;

// Enough for most rewrites, and for a small switch with its first cases.
void FetchCode(const Word* start) {
  for (int line = 0; line < 4; ++line) __builtin_prefetch(start + line * kWordsPerCacheLine);
}

uint64_t ArityOf(const Operation* op) {
  return SwitchKey::Arity(op->num_operands(), op->num_results());
}

SwitchKey ShapeOf(const Operation* op) { return {op->name().storage(), ArityOf(op)}; }

uint32_t CountOf(const Operation* op, Word side) {
  return side == kOperands ? op->num_operands() : op->num_results();
}

bool EqualRanges(const Register& a, const Register& b, bool of_values) {
  if (!a.base || !b.base) return a.base == b.base;
  return of_values ? ValueRange(a) == ValueRange(b) : TypeRange(a) == TypeRange(b);
}

Use* FindUser(Use* use, Value value, OperationName name, UserIndex& index) {
  for (int scanned = 0; use && use->owner()->name() != name; use = use->next()) {
    if (++scanned == kUserScanLimit) return index.Find(value, use, name);
  }
  return use;
}

std::vector<Register> MakeRegisters(const Program& program) {
  std::vector<Register> registers(program.constants.size() + program.num_registers);
  Register* next = registers.data() + program.constants.size();
  for (const Constant& constant : program.constants) *--next = constant.content;
  return registers;
}

}  // namespace

Frame::Frame(const LinkedProgram& linked, Rewriter& rewriter, std::vector<Register> registers)
    : program_(linked.program),
      natives_(linked.natives),
      editor_(rewriter),
      storage_(registers.empty() ? MakeRegisters(program_) : std::move(registers)),
      registers_(storage_.data() + program_.constants.size()),
      recorded_(program_.num_registers),
      fuser_(rewriter.context()),
      call_(rewriter.context(), *this) {
  for (const Side side : {kOperands, kResults}) {
    segment_sizes_names_[side] = StringAttr::Get(rewriter.context(), SegmentSizesName(side));
  }
}

void Frame::Apply() {
  std::copy_n(recorded_.data(), num_recorded_, registers_);
  has_location_ = native_changed_ir_ = false;
  is_rewriting_ = true;
  SpendEffort(kEffortPerChange * best_->num_matched_ops);
  Run(best_->rewrite);
  is_rewriting_ = false;
}

// Each instruction jumps straight to the next one's code, which gives the branch predictor one
// history per opcode.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are labels.
#define GRAFT_LABEL_ADDRESS(Name, mnemonic, layout, effort) effort ? &&Count##Name : &&Name,
#define GRAFT_COUNT_EFFORT(Name, mnemonic, layout, effort) \
  Count##Name : SpendEffort(effort);                       \
  goto Name;
// NOLINTEND(bugprone-macro-parentheses)
#define GO(address)       \
  do {                    \
    ip = (address);       \
    goto* kLabels[*ip++]; \
  } while (false)
// Goes on after `size` operands if the condition holds, and otherwise to the last of them.
#define TEST(size, condition)       \
  do {                              \
    if (condition) GO(ip + (size)); \
    GO(code + ip[(size) - 1]);      \
  } while (false)
// For an instruction whose operand `n` is the default target, which its table follows.
#define SWITCH(n, ...)                                                           \
  do {                                                                           \
    const SwitchTable table({ip + (n) + 2, static_cast<size_t>(ip[(n) + 1])});   \
    const Word* const target = code + table.Find(SwitchKey(__VA_ARGS__), ip[n]); \
    FetchCode(target);                                                           \
    GO(target);                                                                  \
  } while (false)
#define CALL(handler)                             \
  do {                                            \
    editor_.set_step(ip - 1 - code);              \
    if (const Word* next = handler(ip)) GO(next); \
    return;                                       \
  } while (false)

void Frame::Run(uint32_t pc) {
  static const void* const kLabels[] = {GRAFT_INSTRUCTIONS(GRAFT_LABEL_ADDRESS)};
  const Word* const code = program_.code.data();
  Register* const registers = registers_;
  const Word* ip;
  uint64_t loop_steps = 0;
  const auto may_step = [&] { return ++loop_steps <= kMaxLoopSteps; };
  // Each reads the register that operand `n` names.
  const auto word = [&](int n) { return registers[ip[n]].base; };
  const auto op = [&](int n) { return FromWord<Operation*>(word(n)); };
  const auto value = [&](int n) { return FromWord<Value>(word(n)); };
  const auto set = [&](const void* result) { registers[ip[0]].base = result; };
  GO(code + pc);
  GRAFT_INSTRUCTIONS(GRAFT_COUNT_EFFORT)

Finish:
  return;
Jump:
  GO(code + ip[0]);
CheckRank:
  TEST(2, static_cast<uint32_t>(ip[0]) < best_rank_);
Record: {
  const PatternInfo& pattern = program_.patterns[ip[0]];
  // In a large program none of this is in the cache; wait for all of it at once.
  RewriteHint hint;
  std::memcpy(static_cast<void*>(&hint), ip + 2, sizeof(hint));
  __builtin_prefetch(hint.created_name);
  __builtin_prefetch(program_.creations.data() + hint.creation);
  FetchCode(code + ip[1]);
  ip += 5;
  const Word count = ip[0];
  if (pattern.rank >= best_rank_) GO(code + ip[count + 2]);
  best_ = &pattern;
  best_rank_ = pattern.rank;
  num_recorded_ = count;
  for (Word i = 0; i < count; ++i) recorded_[i] = registers[ip[1 + i]];
  GO(code + ip[count + 1]);
}

Copy:
  registers[ip[0]] = registers[ip[1]];
  GO(ip + 2);
GetOperand:
  set(op(1) && static_cast<uint32_t>(ip[2]) < op(1)->num_operands() ? WordOf(op(1)->operand(ip[2]))
                                                                    : nullptr);
  GO(ip + 3);
GetResult:
  set(op(1) && static_cast<uint32_t>(ip[2]) < op(1)->num_results() ? WordOf(op(1)->result(ip[2]))
                                                                   : nullptr);
  GO(ip + 3);
GetAll:
  registers[ip[0]] = op(1) ? ValuesOf(op(1), Side{ip[2]}).items() : Register();
  GO(ip + 3);
GetGroup: {
  const GroupSelector selector = {static_cast<uint32_t>(ip[3]), static_cast<uint32_t>(ip[4]),
                                  static_cast<uint32_t>(ip[5])};
  registers[ip[0]] =
      op(1) ? SelectGroup(op(1), Side{ip[2]}, segment_sizes_names_[ip[2]], selector) : Register();
  GO(ip + 6);
}
GetSole:
  set(word(1) && registers[ip[1]].size == 1 ? ElementWord(registers[ip[1]], 0, true) : nullptr);
  GO(ip + 2);
GetElement:
  set(word(1) && static_cast<uint32_t>(ip[2]) < registers[ip[1]].size
          ? ElementWord(registers[ip[1]], ip[2], ip[3])
          : nullptr);
  GO(ip + 4);
GetDefiningOp:
  set(value(1) ? value(1).defining_op() : nullptr);
  GO(ip + 2);
GetUsers:
  GO(GetUsers(ip));
GetAttribute:
  set(op(1) ? WordOf(op(1)->GetAttribute(Read<StringAttr>(ip[2]))) : nullptr);
  GO(ip + 3);
GetValueType:
  set(value(1) ? WordOf(value(1).type()) : nullptr);
  GO(ip + 2);
GetAttributeType: {
  const auto typed = FromWord<TypedAttr>(word(1));
  set(typed ? WordOf(typed.type()) : nullptr);
  GO(ip + 2);
}
MakeRange:
  GO(MakeRange(ip));

CheckNotNull:
  TEST(2, word(0));
CheckEqual:
  TEST(3, word(0) == word(1));
CheckEqualRanges:
  TEST(4, EqualRanges(registers[ip[0]], registers[ip[1]], ip[2]));
CheckName:
  TEST(3, op(0) && op(0)->name().storage() == word(1));
CheckCount:
  TEST(4, op(0) && CountOf(op(0), ip[1]) == static_cast<uint32_t>(ip[2]));
CheckMinCount:
  TEST(4, op(0) && CountOf(op(0), ip[1]) >= static_cast<uint32_t>(ip[2]));
CheckNative:
  CALL(CheckNative);
SwitchEntity:
  SWITCH(1, SwitchKey{word(0)});
SwitchName:
  if (!op(0)) GO(code + ip[1]);
  SWITCH(1, SwitchKey{op(0)->name().storage()});
SwitchCount:
  if (!op(0)) GO(code + ip[2]);
  SWITCH(2, SwitchKey{nullptr, CountOf(op(0), ip[1])});

CheckArity:
  TEST(4, ArityOf(op(0)) == SwitchKey::Arity(ip[1], ip[2]));
SwitchArity:
  SWITCH(1, SwitchKey{nullptr, ArityOf(op(0))});
CheckShape:
  TEST(5, op(0) && ShapeOf(op(0)) == SwitchKey({word(1), SwitchKey::Arity(ip[2], ip[3])}));
SwitchShape:
  if (!op(0)) GO(code + ip[1]);
  SWITCH(1, ShapeOf(op(0)));
CheckProducer: {
  const Operation* producer = op(1)->operand(ip[2]).defining_op();
  set(producer);
  TEST(7, producer && ShapeOf(producer) == SwitchKey({word(3), SwitchKey::Arity(ip[4], ip[5])}));
}
SwitchProducer: {
  const Operation* producer = op(1)->operand(ip[2]).defining_op();
  set(producer);
  if (!producer) GO(code + ip[3]);
  SWITCH(3, ShapeOf(producer));
}
CheckSameOperand:
  TEST(5, op(0)->operand(ip[1]) == op(2)->operand(ip[3]));
GetResultType:
  set(WordOf(op(1)->result(ip[2]).type()));
  GO(ip + 3);
CheckResultTypes: {
  const void* const expected = word(0);
  const Word* const end = ip + 3 + ip[2];
  bool are_equal = true;
  for (const Word* each = ip + 3; each != end; ++each) {
    are_equal &= WordOf(Read<Operation*>(*each)->result(ip[1]).type()) == expected;
  }
  if (are_equal) GO(end + 1);
  GO(code + *end);
}
CheckAttribute: {
  const Attribute attribute = op(1) ? op(1)->GetAttribute(Read<StringAttr>(ip[2])) : Attribute();
  set(WordOf(attribute));
  TEST(4, attribute);
}

FirstUse:
  looked_around_ = true;
  set(value(1) ? value(1).storage()->first_use : nullptr);
  GO(ip + 2);
NextUser: {
  const auto* use = static_cast<const Use*>(word(1));
  if (!use) GO(code + ip[2]);
  if (!may_step()) return StopAtLoopLimit();
  set(use->owner());
  registers[ip[1]].base = use->next();
  GO(ip + 3);
}
NextUserNamed: {
  const Use* use = FindUser(static_cast<Use*>(const_cast<void*>(word(1))), value(2),
                            Read<OperationName>(ip[3]), user_index_);
  if (!use) GO(code + ip[4]);
  if (!may_step()) return StopAtLoopLimit();
  set(use->owner());
  registers[ip[1]].base = use->next();
  GO(ip + 5);
}
NextElement: {
  Register& rest = registers[ip[1]];
  if (!rest.base || rest.size == 0) GO(code + ip[3]);
  if (!may_step()) return StopAtLoopLimit();
  set(ElementWord(rest, 0, ip[2]));
  rest = ValueRange(rest).Slice(1, rest.size - 1).items();
  GO(ip + 4);
}
AttributeNames:
  registers[ip[0]] = AttributeNames(op(1));
  GO(ip + 2);
NearIntegers:
  registers[ip[0]] = NearIntegers(Read<Attribute>(ip[1]), Read<ArrayAttr>(ip[2]));
  GO(ip + 3);

Require:
  if (word(0)) GO(ip + 2);
  editor_.set_step(ip - 1 - code);
  Fail(program_.messages[ip[1]]);
  return;
Create:
  CALL(Create);
Replace:
  CALL(Replace);
Erase:
  CALL(Erase);
CallNative:
  CALL(CallNative);
Return:
  returned_ = ip;
}

#undef CALL
#undef SWITCH
#undef TEST
#undef GO
#undef GRAFT_COUNT_EFFORT
#undef GRAFT_LABEL_ADDRESS

}  // namespace graft::internal
