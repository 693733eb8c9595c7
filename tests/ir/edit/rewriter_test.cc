#include "ir/rewriter.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ir/support/str_cat.h"
#include "ir/verifier.h"
#include "ir/watch.h"
#include "tests/support/generators.h"
#include "tests/support/ir_test.h"

namespace graft::test {
namespace {

using internal::StrCat;
using testing::HasSubstr;

class RewriterTest : public testing::Test, public RewriteListener {
 protected:
  void OnInserted(Operation* op) override { log_ += StrCat("+", op->name(), " "); }
  void OnModified(Operation* op) override { log_ += StrCat("~", op->name(), " "); }
  void OnReplaced(Operation* op, ValueRange /*replacements*/) override {
    log_ += StrCat("=", op->name(), " ");
  }
  void OnErased(Operation* op) override { log_ += StrCat("-", op->name(), " "); }

  Operation* Op(std::string_view name) { return FindOp(module_.get(), name); }

  // The error, after checking that the rewrite has left no trace.
  std::string Refusal() {
    const absl::Status status = rewriter_.Commit();
    EXPECT_EQ(Snapshot(module_.get()), before_);
    return std::string(status.message());
  }

  Context context_;
  const ScopedDiagnosticHandler quiet_{context_, [](const Diagnostic&) { return true; }};
  OwningOp module_ = MustParse(context_, R"(
    func.func private @g()
    func.func @f() -> i32 {
      %a = "t.a"() ({ "t.inner"() : () -> () }) : () -> i32
      %b = "t.b"(%a) : (i32) -> i32
      call @g() : () -> ()
      return %b : i32
    }
    %outside = "t.outside"() : () -> i32)");
  const std::string before_ = Snapshot(module_.get());
  std::string log_;
  Rewriter rewriter_{context_, this};
};

TEST_F(RewriterTest, ListenerHearsEachChange) {
  rewriter_.set_insertion_point(InsertionPoint::Before(Op("t.a")));
  Operation* copy = rewriter_.Clone(*Op("t.a"));
  rewriter_.Replace(copy->next(), copy);
  EXPECT_EQ(rewriter_.Commit(), absl::OkStatus());
  EXPECT_EQ(log_, "+t.a +t.inner =t.a ~t.b -t.inner -t.a ");
}

TEST_F(RewriterTest, WatchesHearWhatIsFreed) {
  using internal::Watch;
  Block* block = Op("t.inner")->block();
  const Watch inner(Op("t.inner")), result(Op("t.a")->result(0)), body(block), kept(Op("t.b"));
  const Watch argument(rewriter_.AddArgument(block, Op("t.a")->result(0).type()));
  rewriter_.Rollback();
  EXPECT_TRUE(argument.is_freed());

  rewriter_.set_insertion_point(InsertionPoint::Before(Op("t.a")));
  Operation* copy = rewriter_.Clone(*Op("t.a"));
  rewriter_.Replace(copy->next(), copy);
  EXPECT_FALSE(inner.is_freed() || result.is_freed() || body.is_freed());
  EXPECT_EQ(rewriter_.Commit(), absl::OkStatus());
  EXPECT_TRUE(inner.is_freed() && result.is_freed() && body.is_freed());
  EXPECT_FALSE(kept.is_freed());
}

TEST_F(RewriterTest, RefusesAMoveBelowAUse) {
  rewriter_.Move(Op("t.a"), InsertionPoint::After(Op("t.b")));
  EXPECT_THAT(Refusal(), HasSubstr("'t.b' uses the result of 't.a', which does not dominate it"));
}

TEST_F(RewriterTest, RefusesAValueFromOutsideAnIsolatedOp) {
  rewriter_.SetOperand(Op("t.b"), 0, Op("t.outside")->result(0));
  EXPECT_THAT(Refusal(), HasSubstr("is defined outside the isolated 'func.func'"));
}

TEST_F(RewriterTest, RefusesATypeThatAUserRejects) {
  rewriter_.SetType(Op("t.b")->result(0), IndexType::Get(context_));
  EXPECT_THAT(Refusal(), HasSubstr("'func.return'"));
}

TEST_F(RewriterTest, KeepsSymbolsConsistent) {
  rewriter_.Erase(Op("func.func"));
  EXPECT_THAT(Refusal(), HasSubstr("@g"));
  rewriter_.SetAttribute(Op("func.func"), "sym_name", StringAttr::Get(context_, "f"));
  EXPECT_THAT(Refusal(), HasSubstr("redefines the symbol @f"));
  const StringAttr name = StringAttr::Get(context_, "h");
  rewriter_.SetAttribute(Op("func.func"), "sym_name", name);
  rewriter_.SetAttribute(Op("func.call"), "callee", SymbolRefAttr::Get(name));
  EXPECT_EQ(rewriter_.Commit(), absl::OkStatus());
}

TEST_F(RewriterTest, UndoesWhatIsNotCommitted) {
  Rewriter(context_).Replace(Op("t.b"), Op("t.a"));
  EXPECT_EQ(Snapshot(module_.get()), before_);
}

// Makes one call with arguments from `ops`, some of which an earlier call may have erased.
void ChangeRandomly(Random& random, Rewriter& rewriter, std::vector<Operation*>& ops) {
  Context& context = rewriter.context();
  Operation* op = random.Pick(ops);
  Operation* other = random.Percent(50) && op->previous() ? op->previous() : random.Pick(ops);
  const Value value = other->num_results()    ? other->result(0)
                      : other->num_operands() ? other->operand(0)
                                              : Value();
  const InsertionPoint point =
      random.Percent(80) ? InsertionPoint::Before(op) : InsertionPoint::After(op);
  rewriter.set_insertion_point(point);
  switch (random.Below(19)) {
    case 0:
      return rewriter.Erase(op);
    case 1:
      return rewriter.Replace(op, other);
    case 2:
      return rewriter.Move(other, point);
    case 3:
      return rewriter.SetOperand(op, 0, value);
    case 4:
      return rewriter.SetType(value, FloatType::Get(context, FloatFormat::kF32));
    case 5:
      return rewriter.SetAttribute(op, random.Pick({"sym_name", "value"}),
                                   StringAttr::Get(context, random.Pick({"f0", "g"})));
    case 6:
      return rewriter.RemoveAttribute(op, random.Pick({"sym_name", "value", "overflowFlags"}));
    case 7:
      return rewriter.SetSuccessor(op, 0, other->block());
    case 8:
      return rewriter.Erase(op->block());
    case 9:
      rewriter.AddArgument(op->block(), IndexType::Get(context));
      return;
    case 10:
      return ops.push_back(rewriter.Clone(*other));
    case 11: {
      Operation* holder = ops.emplace_back(
          rewriter.Create(random.Pick({"t.holder", "builtin.module"}), {.num_regions = 1}));
      if (!op->regions().empty()) return rewriter.MoveRegion(op->region(0), holder->region(0));
      return rewriter.Move(other, InsertionPoint::AtEnd(rewriter.CreateBlock(holder->region(0))));
    }
    case 12:
      return rewriter.EraseArgument(op->block(), random.Below(2));
    case 13:
      if (!op->regions().empty() && !other->regions().empty()) {
        rewriter.CloneRegion(other->region(0), op->region(0));
      }
      return;
    case 14:
      if (Block* head = op->block(); Block* tail = rewriter.SplitBlock(op)) {
        if (random.Percent(30)) return rewriter.MergeBlocks(tail, head);
        rewriter.set_insertion_point(InsertionPoint::AtEnd(head));
        ops.push_back(rewriter.Create("cf.br", {.successors = {tail}}));
      }
      return;
    case 15:
      if (Region* region = other->block() ? other->block()->parent_region() : nullptr) {
        rewriter.MoveBlock(op->block(), *region, random.Percent(50) ? other->block() : nullptr);
      }
      return;
    case 16:
      if (!other->regions().empty() && !other->region(0).empty()) {
        Block* body = other->region(0).front();
        rewriter.InlineBlock(body, point, std::vector(body->arguments().size(), value));
      }
      return;
    case 17: {
      Operation* copy = ops.emplace_back(rewriter.Clone(*other));
      rewriter.InsertSymbol(copy, op->parent_op());
      return;
    }
    default:
      if (value)
        ops.push_back(
            rewriter.Create("t.new", {.operands = {value}, .result_types = {value.type()}}));
  }
}

TEST_F(RewriterTest, RandomRewriteVerifiesOrLeavesNoTrace) {
  int num_kept = 0, num_undone = 0;
  for (uint32_t seed = 0; seed < 150; ++seed) {
    Random random(seed);
    const OwningOp module = MustParse(context_, RandomModule(random, 2));
    Rewriter rewriter(context_);
    for (int round = 0; round < 30 && !OpsIn(module.get()).empty(); ++round) {
      std::vector<Operation*> ops = OpsIn(module.get());
      const std::string before = Snapshot(module.get());
      SCOPED_TRACE(StrCat("seed ", seed, ", round ", round, "\n", before));
      for (uint32_t n = 1 + random.Below(3); n > 0; --n) ChangeRandomly(random, rewriter, ops);
      if (rewriter.Commit().ok()) {
        ++num_kept;
        ASSERT_EQ(Verify(module.get()), absl::OkStatus()) << StrCat(*module);
      } else {
        ++num_undone;
        ASSERT_EQ(Snapshot(module.get()), before);
      }
    }
  }
  EXPECT_GT(num_kept, 500);
  EXPECT_GT(num_undone, 500);
}

}  // namespace
}  // namespace graft::test
