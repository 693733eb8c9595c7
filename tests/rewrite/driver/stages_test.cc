// Folders, CSE and stages, as a C++ user meets them.

#include "rewrite/stages.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ir/folding.h"
#include "ir/text/printer.h"
#include "ir/verifier.h"
#include "rewrite/trace.h"
#include "tests/support/ir_test.h"

namespace graft::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

bool FoldTwice(Folding& folding) {
  const auto n = folding.constant(0).As<IntegerAttr>();
  return n && folding.Give(IntegerAttr::Get(n.type(), n.value() * 2));
}

class StagesTest : public testing::Test {
 protected:
  // The IR afterwards, or the error, after which the IR must be as valid as before.
  std::string FoldWith(Folder folder) {
    PatternSet set(context_);
    set.AddFolder({.root = "t.twice", .fold = std::move(folder)});
    const absl::Status status =
        ApplyGreedily(module_.get(), *set.Compile(), {.fold = true}).status();
    EXPECT_EQ(Verify(module_.get()), absl::OkStatus());
    return status.ok() ? ToString(*module_) : std::string(status.message());
  }

  CompiledPatterns Compile(std::string_view pdll) {
    PatternSet set(context_);
    EXPECT_EQ(set.AddText(pdll, "rules.pdll"), absl::OkStatus());
    return *set.Compile();
  }

  Context context_;
  OwningOp module_ = MustParse(context_, R"(func.func @f(%x: i32, %y: f32) -> (i32, i32) {
    %three = arith.constant 3 : i32
    %six = "t.twice"(%three) : (i32) -> i32
    %nine = arith.addi %six, %three : i32
    %a = arith.muli %x, %nine : i32
    %b = arith.muli %nine, %x : i32
    return %a, %b : i32, i32
  })");
};

TEST_F(StagesTest, OwnFolderFeedsTheBuiltInOnes) {
  EXPECT_THAT(FoldWith(FoldTwice), HasSubstr("arith.muli %arg0, %c9_i32"));
  EXPECT_EQ(FindOp(module_.get(), "t.twice"), nullptr);
}

TEST_F(StagesTest, FaultyFolderIsAnErrorThatChangesNothing) {
  const auto give_other_type = [](Folding& f) { return f.Give(f.op().block()->argument(1)); };
  const auto give_later_value = [](Folding& f) { return f.Give(f.op().next()->result(0)); };
  const auto give_two = [](Folding& f) { return f.Give(f.operand(0)) && f.Give(f.operand(0)); };
  const auto give_string = [&](Folding& f) { return f.Give(StringAttr::Get(context_, "six")); };
  EXPECT_THAT(FoldWith(give_other_type), HasSubstr("type f32 for a result of type i32"));
  EXPECT_THAT(FoldWith(give_two), HasSubstr("it gives 2 results, but the op has 1"));
  EXPECT_THAT(FoldWith(give_later_value), HasSubstr("the folder of 't.twice'"));
  EXPECT_THAT(FoldWith(give_string), HasSubstr("the folder of 't.twice'"));
  EXPECT_THAT(FoldWith([](Folding& f) { return f.Fail("no licence"); }), HasSubstr("no licence"));
  EXPECT_NE(FindOp(module_.get(), "t.twice"), nullptr);
}

TEST_F(StagesTest, CseAloneMergesCommutedOps) {
  EXPECT_EQ(EliminateCommonSubexpressions(module_.get()).num_merged, 1);
  EXPECT_FALSE(EliminateCommonSubexpressions(module_.get()).changed);
}

TEST_F(StagesTest, ConversionChangesSignaturesResultsAndConstants) {
  const absl::StatusOr<DriverSummary> summary =
      ApplyConversion(module_.get(), Compile("Convert type<i32> => type<i16>;"));
  ASSERT_EQ(summary.status(), absl::OkStatus());
  EXPECT_TRUE(summary->changed);
  EXPECT_THAT(ToString(*module_), HasSubstr("@f(%arg0: i16, %arg1: f32) -> (i16, i16)"));
  EXPECT_THAT(ToString(*module_), HasSubstr("arith.constant 3 : i16"));
  EXPECT_EQ(Verify(module_.get()), absl::OkStatus());
}

TEST_F(StagesTest, FailedConversionUndoesTheRetypingAndKeepsTheRewrites) {
  const std::string before = ToString(*module_);
  const std::string rules = "Convert type<i32> => type<f64>; Legal op<arith.constant>;";
  EXPECT_THAT(ApplyConversion(module_.get(), Compile(rules)).status().message(),
              HasSubstr("'arith.muli' remains illegal"));
  EXPECT_EQ(ToString(*module_), before);

  const CompiledPatterns with_rule =
      Compile(rules + "Pattern => replace op<t.twice>(x: Value) with op<t.double>(x);");
  EXPECT_FALSE(ApplyConversion(module_.get(), with_rule).ok());
  EXPECT_THAT(ToString(*module_), HasSubstr(R"("t.double"(%c3_i32) : (i32) -> i32)"));
  EXPECT_EQ(Verify(module_.get()), absl::OkStatus());
}

TEST_F(StagesTest, LaterStageSeesWhatEarlierOnesLeft) {
  std::vector<std::string> steps;
  Tracer tracer([&](const TraceStep& step) {
    if (step.pattern) steps.push_back(step.stage + " " + step.pattern->name);
  });
  const Stage stages[] = {
      {.name = "lower",
       .patterns =
           Compile("Pattern Add => replace op<t.twice>(x: Value) with op<arith.addi>(x, x);"),
       .driver = Driver::kWalk,
       .options = {.observers = {&tracer}, .fold = true},
       .cse = true},
      {.name = "select",
       .patterns = Compile("Pattern Scale => replace op<arith.muli>(x: Value, op<arith.constant>) "
                           "with op<t.scale>(x);"),
       .options = {.observers = {&tracer}}}};
  std::vector<std::string> names;
  const absl::StatusOr<DriverSummary> summary =
      ApplyStages(module_.get(), stages, [&](size_t /*index*/, const DriverSummary& /*own*/) {
        names.push_back(NamesIn(module_.get()));
      });
  ASSERT_EQ(summary.status(), absl::OkStatus());
  EXPECT_EQ(summary->num_rewrites, 2);
  EXPECT_THAT(steps, ElementsAre("lower Add", "select Scale"));
  EXPECT_THAT(names, ElementsAre("func.func arith.constant arith.muli func.return",
                                 "func.func t.scale func.return"));
}

}  // namespace
}  // namespace graft::test
