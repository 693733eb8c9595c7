// The Rewriter's changes to whole blocks, regions and symbols.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "ir/rewriter.h"
#include "ir/support/str_cat.h"
#include "ir/symbol_table.h"
#include "ir/verifier.h"
#include "tests/support/ir_test.h"

namespace graft::test {
namespace {

using internal::StrCat;
using testing::HasSubstr;

class RewriterBlocksTest : public testing::Test {
 protected:
  Operation* Op(std::string_view name) { return FindOp(module_.get(), name); }
  Block* BlockOf(std::string_view name) { return Op(name)->block(); }
  Operation* Add(InsertionPoint point, std::string_view name, const OperationState& state = {}) {
    rewriter_.set_insertion_point(point);
    return rewriter_.Create(name, state);
  }

  // The error, after checking that the rewrite has left no trace.
  std::string Refusal() {
    const absl::Status status = rewriter_.Commit();
    EXPECT_EQ(Snapshot(module_.get()), before_);
    return std::string(status.message());
  }

  // The IR after `change`, which is first made and undone.
  std::string After(llvm::function_ref<void()> change) {
    change();
    rewriter_.Rollback();
    EXPECT_EQ(Snapshot(module_.get()), before_);
    change();
    EXPECT_EQ(rewriter_.Commit(), absl::OkStatus());
    EXPECT_EQ(Verify(module_.get()), absl::OkStatus());
    std::string text;
    for (const char c : StrCat(*module_)) {
      if (c != ' ' && c != '\n') {
        text += c;
      } else if (!text.ends_with(' ')) {
        text += ' ';
      }
    }
    return text;
  }

  Context context_;
  const ScopedDiagnosticHandler quiet_{context_, [](const Diagnostic&) { return true; }};
  OwningOp module_ = MustParse(context_, R"(
    func.func private @g()
    func.func @f(%x: i32) -> i32 {
      %a = "t.a"() : () -> i32
      "t.loop"() ({
      ^head(%unused: i1, %i: i32):
        "t.skip"()[^middle] : () -> ()
      ^last:
        "t.yield"(%i, %m) : (i32, i32) -> ()
      ^middle:
        %m = "t.m"(%a) : (i32) -> i32
        cf.br ^last
      }) : () -> ()
      "t.scope"() ({
      ^body(%j: i32):
        %k = "t.k"(%j) : (i32) -> i32
        "t.end"(%k) : (i32) -> ()
      }) : () -> ()
      %b = "t.b"(%a) : (i32) -> i32
      return %b : i32
    })");
  const std::string before_ = Snapshot(module_.get());
  Rewriter rewriter_{context_};
};

TEST_F(RewriterBlocksTest, ErasesAnArgumentAndRenumbersTheRest) {
  EXPECT_THAT(After([&] { rewriter_.EraseArgument(BlockOf("t.skip"), 0); }),
              HasSubstr(R"(^bb0(%arg1: i32): "t.skip")"));
  EXPECT_EQ(Op("t.yield")->operand(0).index(), 0);
}

TEST_F(RewriterBlocksTest, KeepsAnArgumentThatIsNeeded) {
  rewriter_.EraseArgument(BlockOf("t.skip"), 1);
  EXPECT_THAT(Refusal(), HasSubstr("still used by 't.yield'"));
  rewriter_.EraseArgument(BlockOf("t.skip"), 2);
  EXPECT_THAT(Refusal(), HasSubstr("no argument 2"));
  rewriter_.EraseArgument(BlockOf("t.a"), 0);
  EXPECT_THAT(Refusal(), HasSubstr("'func.func'"));
}

TEST_F(RewriterBlocksTest, ClonesARegionWhoseUsesComeBeforeTheirValues) {
  ValueMap map;
  Operation* copy = nullptr;
  After([&] {
    copy = Add(InsertionPoint::Before(Op("t.b")), "t.copy", {.num_regions = 1});
    map = {{Op("t.a")->result(0), BlockOf("t.a")->argument(0)},
           {BlockOf("t.skip")->argument(1), Op("t.a")->result(0)}};
    rewriter_.CloneRegion(Op("t.loop")->region(0), copy->region(0), &map);
  });
  Operation* m = FindOp(copy, "t.m");
  EXPECT_EQ(copy->region(0).front()->arguments().size(), 1);
  EXPECT_EQ(m->operand(0), BlockOf("t.a")->argument(0));
  EXPECT_EQ(map[Op("t.m")->result(0)], m->result(0));
  EXPECT_EQ(FindOp(copy, "t.yield")->operand(0), Op("t.a")->result(0));
  EXPECT_EQ(FindOp(copy, "t.yield")->operand(1), m->result(0));
  EXPECT_EQ(FindOp(copy, "t.skip")->successors()[0], m->block());
}

TEST_F(RewriterBlocksTest, ChecksWhereARegionGoes) {
  rewriter_.CloneRegion(*BlockOf("t.a")->parent_region(), Op("t.loop")->region(0));
  EXPECT_THAT(Refusal(), HasSubstr("into itself"));
  rewriter_.MoveRegion(*BlockOf("t.a")->parent_region(), Op("t.loop")->region(0));
  EXPECT_THAT(Refusal(), HasSubstr("into itself"));
  for (const bool clones : {false, true}) {
    Region& early = Add(InsertionPoint::Before(Op("t.a")), "t.copy", {.num_regions = 1})->region(0);
    Region& loop = Op("t.loop")->region(0);
    clones ? rewriter_.CloneRegion(loop, early) : rewriter_.MoveRegion(loop, early);
    EXPECT_THAT(Refusal(), HasSubstr("does not dominate"));
  }
}

TEST_F(RewriterBlocksTest, SplitsABlock) {
  EXPECT_THAT(After([&] {
                Block* tail = rewriter_.SplitBlock(Op("t.b"));
                Add(InsertionPoint::AtEnd(BlockOf("t.a")), "cf.br", {.successors = {tail}});
              }),
              HasSubstr(R"(cf.br ^bb1 ^bb1: // pred: ^bb0 %1 = "t.b"(%0))"));
}

TEST_F(RewriterBlocksTest, ASplitBlockNeedsATerminator) {
  rewriter_.SplitBlock(Op("t.a"));
  EXPECT_THAT(Refusal(), HasSubstr("terminator"));
  EXPECT_EQ(rewriter_.SplitBlock(module_.get()), nullptr);
  EXPECT_THAT(Refusal(), HasSubstr("cannot split"));
}

TEST_F(RewriterBlocksTest, MovesABlock) {
  After([&] { rewriter_.MoveBlock(BlockOf("t.m"), Op("t.loop")->region(0), BlockOf("t.yield")); });
  EXPECT_EQ(BlockOf("t.skip")->next(), BlockOf("t.m"));
  EXPECT_EQ(BlockOf("t.m")->next(), BlockOf("t.yield"));
}

TEST_F(RewriterBlocksTest, ChecksWhereABlockGoes) {
  rewriter_.MoveBlock(BlockOf("t.m"), Op("t.scope")->region(0));
  EXPECT_THAT(Refusal(), HasSubstr("region"));
  rewriter_.MoveBlock(BlockOf("t.m"), Op("t.loop")->region(0), BlockOf("t.skip"));
  EXPECT_THAT(Refusal(), HasSubstr("entry"));
  rewriter_.MoveBlock(BlockOf("t.a"), Op("t.scope")->region(0));
  EXPECT_THAT(Refusal(), HasSubstr("into itself"));
  rewriter_.MoveBlock(BlockOf("t.m"), Op("t.loop")->region(0), BlockOf("t.k"));
  EXPECT_THAT(Refusal(), HasSubstr("cannot move a block"));
}

TEST_F(RewriterBlocksTest, InlinesABlock) {
  EXPECT_THAT(After([&] {
                rewriter_.InlineBlock(BlockOf("t.k"), InsertionPoint::Before(Op("t.scope")),
                                      {Op("t.a")->result(0)});
                rewriter_.SetOperand(Op("t.b"), 0, Op("t.end")->operand(0));
                rewriter_.Erase(Op("t.end"));
                rewriter_.Erase(Op("t.scope"));
              }),
              HasSubstr(R"(%1 = "t.k"(%0) : (i32) -> i32 %2 = "t.b"(%1))"));
}

TEST_F(RewriterBlocksTest, ChecksWhatIsInlined) {
  const InsertionPoint start = InsertionPoint::Before(Op("t.a"));
  rewriter_.InlineBlock(BlockOf("t.k"), start);
  EXPECT_THAT(Refusal(), HasSubstr("has 1 argument but is given 0 values"));
  rewriter_.InlineBlock(BlockOf("t.k"), start, {Op("t.b")->result(0)});
  EXPECT_THAT(Refusal(), HasSubstr("does not dominate"));
  rewriter_.InlineBlock(BlockOf("t.k"), start, {BlockOf("t.k")->argument(0)});
  EXPECT_THAT(Refusal(), HasSubstr("'t.k'"));
  rewriter_.InlineBlock(BlockOf("t.a"), InsertionPoint::Before(Op("t.k")), {Op("t.a")->result(0)});
  EXPECT_THAT(Refusal(), HasSubstr("into itself"));
  rewriter_.InlineBlock(BlockOf("t.yield"), InsertionPoint::Before(Op("cf.br")));
  EXPECT_THAT(Refusal(), HasSubstr("'cf.br'"));
}

TEST_F(RewriterBlocksTest, MergesBlocks) {
  EXPECT_THAT(After([&] {
                rewriter_.Erase(Op("cf.br"));
                rewriter_.MergeBlocks(BlockOf("t.yield"), BlockOf("t.m"));
              }),
              HasSubstr(R"(%2 = "t.m"(%0) : (i32) -> i32 "t.yield"(%arg2, %2))"));
}

TEST_F(RewriterBlocksTest, InsertsSymbolsUnderNamesOfTheirOwn) {
  EXPECT_THAT(After([&] {
                for (const std::string_view expected : {"g_0", "g_1"}) {
                  rewriter_.set_insertion_point(InsertionPoint::Before(Op("t.b")));
                  const StringAttr name =
                      rewriter_.InsertSymbol(rewriter_.Clone(*Op("func.func")), module_.get());
                  EXPECT_EQ(name.value(), expected);
                  Add(InsertionPoint::Before(Op("t.b")), "func.call",
                      {.attributes = {rewriter_.Named("callee", SymbolRefAttr::Get(name))}});
                }
              }),
              HasSubstr("} func.func private @g_0() func.func private @g_1() }"));
}

TEST_F(RewriterBlocksTest, InsertsOnlyANewSymbolIntoATable) {
  EXPECT_FALSE(rewriter_.InsertSymbol(Op("func.func"), module_.get()));
  EXPECT_THAT(Refusal(), HasSubstr("it is not new"));
  rewriter_.InsertSymbol(Add(InsertionPoint::Before(Op("t.b")), "t.new"), module_.get());
  EXPECT_THAT(Refusal(), HasSubstr("no 'sym_name'"));
  rewriter_.set_insertion_point(InsertionPoint::Before(Op("t.b")));
  rewriter_.InsertSymbol(rewriter_.Clone(*Op("func.func")), Op("t.loop"));
  EXPECT_THAT(Refusal(), HasSubstr("one region of one block"));
}

}  // namespace
}  // namespace graft::test
