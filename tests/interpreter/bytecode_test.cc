#include <gtest/gtest.h>

#include <functional>

#include "interpreter/assembler.h"
#include "ir/context.h"

namespace graft::internal {
namespace {

TEST(SwitchTableTest, FindsEachKeyAndNoOther) {
  for (const uint32_t size : {0, 1, 2, 7, 100, 5000}) {
    std::vector<SwitchTable::Case> cases;
    cases.reserve(size + 1);
    for (uint32_t i = 0; i < size; ++i) cases.push_back({{nullptr, uint64_t{i} * 2}, i + 1});
    if (size) cases.push_back({{nullptr, 0}, 99});
    std::vector<Word> words;
    std::vector<uint32_t> target_places;
    SwitchTable::Write(cases, words, target_places);
    const SwitchTable table(words);
    EXPECT_TRUE(table.IsWellFormed());
    EXPECT_EQ(target_places.size(), size);
    for (uint32_t i = 0; i <= size; ++i) {
      EXPECT_EQ(table.Find({nullptr, uint64_t{i} * 2}, 0), i < size ? i + 1 : 0);
      EXPECT_EQ(table.Find({nullptr, uint64_t{i} * 2 + 1}, 0), 0);
    }
  }
}

// What the verifier says of some code followed by `finish`, once `corrupt` has had its way.
std::string Verdict(
    const std::function<void(Assembler&)>& write,
    const std::function<void(Program&)>& corrupt = [](Program&) {}) {
  Context context;
  Assembler out(context);
  write(out);
  out.Emit<Opcode::kFinish>();
  Program program = std::move(out).Finish();
  corrupt(program);
  return VerifyBytecode(program);
}

void WriteLoop(Assembler& out) {
  const Label head = out.NewLabel();
  out.Bind(head);
  out.Emit<Opcode::kNextUser>(0, 0, Label());
  out.Emit<Opcode::kJump>(head);
}

TEST(BytecodeVerifierTest, AcceptsALoop) { EXPECT_EQ(Verdict(WriteLoop), ""); }

TEST(BytecodeVerifierTest, RejectsBadOperands) {
  EXPECT_EQ(Verdict([](Assembler& out) { out.Emit<Opcode::kCopy>(1, 0); }),
            "the instruction at 1 has a bad operand of class w");
  EXPECT_EQ(Verdict([](Assembler& out) { out.Emit<Opcode::kCopy>(0, -1); }),
            "the instruction at 1 has a bad operand of class r");
  EXPECT_EQ(Verdict([](Assembler& out) {
              out.Emit<Opcode::kSwitchName>(0, Label(), llvm::ArrayRef<Word>({7}));
            }),
            "the instruction at 1 has a bad operand of class S");
}

TEST(BytecodeVerifierTest, RejectsBadJumps) {
  constexpr std::string_view kBadTarget = "the instruction at 1 has a bad operand of class t";
  EXPECT_EQ(Verdict([](Assembler& out) { out.Emit<Opcode::kJump>(out.NewLabel()); }), kBadTarget);
  EXPECT_EQ(Verdict([](Assembler& out) { out.Emit<Opcode::kJump>(1); }), kBadTarget);
  EXPECT_EQ(Verdict([](Assembler& out) { out.Emit<Opcode::kJump>(2); }), kBadTarget);
}

TEST(BytecodeVerifierTest, RejectsBrokenCode) {
  EXPECT_EQ(Verdict(WriteLoop, [](Program& program) { program.code[1] = 1000; }),
            "the instruction at 1 is unknown or cut short");
  EXPECT_EQ(Verdict(WriteLoop, [](Program& program) { program.code.resize(3); }),
            "the instruction at 1 is unknown or cut short");
  EXPECT_EQ(Verdict(WriteLoop, [](Program& program) { program.code.resize(5); }),
            "the code runs off its end");
  EXPECT_EQ(Verdict(WriteLoop, [](Program& program) { program.default_entry = 2; }),
            "an entry point is not an instruction");
}

}  // namespace
}  // namespace graft::internal
