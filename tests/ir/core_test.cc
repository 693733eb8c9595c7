// The context, and building and reading IR.

#include <gtest/gtest.h>

#include <set>

#include "ir/analysis/dominance.h"
#include "ir/builder.h"
#include "ir/elements.h"
#include "ir/source.h"
#include "ir/support/str_cat.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verifier.h"
#include "ir/walk.h"
#include "tests/support/generators.h"
#include "tests/support/ir_test.h"

namespace graft::test {
namespace {

using internal::StrCat;

class CoreTest : public testing::Test {
 protected:
  Context context_;
  const Type i32_ = IntegerType::Get(context_, 32);
};

TEST_F(CoreTest, EqualContentsGiveOneNode) {
  const Attribute one = IntegerAttr::Get(i32_, 1), two = IntegerAttr::Get(i32_, 2);
  const StringAttr a = StringAttr::Get(context_, "a"), b = StringAttr::Get(context_, "b");
  EXPECT_TRUE(one == IntegerAttr::Get(i32_, llvm::APInt(64, (uint64_t{1} << 32) + 1)));
  EXPECT_FALSE(one == IntegerAttr::Get(IntegerType::Get(context_, 32, Signedness::kSigned), 1));
  EXPECT_TRUE(DictionaryAttr::Get(context_, {{b, one}, {a, two}, {b, two}}) ==
              DictionaryAttr::Get(context_, {{a, two}, {b, two}}));
  const auto pair = RankedTensorType::Get({2}, i32_);
  EXPECT_TRUE(DenseElementsAttr::Get(pair, internal::AsBytes<int32_t>({1, 1})) ==
              DenseElementsAttr::GetSplat(pair, one));
  EXPECT_FALSE(DistinctAttr::Create(one) == DistinctAttr::Create(one));
}

TEST_F(CoreTest, IntegersExtendByTheirSignedness) {
  EXPECT_EQ(IntegerAttr::Get(IntegerType::Get(context_, 8), 255).ToInt64(), -1);
  EXPECT_EQ(IntegerAttr::Get(IntegerType::Get(context_, 8, Signedness::kUnsigned), -1).ToInt64(),
            255);
  EXPECT_EQ(IntegerAttr::GetBool(context_, true).ToInt64(), 1);
  EXPECT_TRUE(IntegerAttr::Get(IntegerType::Get(context_, 200), -1).value().isAllOnes());
}

TEST_F(CoreTest, FusionsFlattenWhenResolved) {
  const Source& source = context_.AddSource("ab\ncd", "f");
  const Location a = source.LocationAt(source.text().data()),
                 d = source.LocationAt(&source.text()[4]);
  Location fused = a;
  for (int i = 0; i < 100000; ++i) fused = Location::Fuse(context_, {fused, Location(), d, fused});
  EXPECT_EQ(StrCat(fused.Resolve(context_)), R"(loc(fused["f":1:1, "f":2:2]))");
}

TEST_F(CoreTest, DiagnosticsShowTheLineAndGoToTheNewestHandler) {
  const Source& source = context_.AddSource("\xEF\xBB\xBF\tné x\x1B\r\n", "f");
  const Diagnostic error = Diagnostic::Error(source.LocationAt(&source.text()[5]), "bad");
  EXPECT_EQ(error.Render(context_), "f:1:6: error: bad\n\tné x?\n\t   ^\n");
  std::string log;
  const auto logging = [&](char name, bool takes) {
    return [&log, name, takes](const Diagnostic&) {
      log += name;
      return takes;
    };
  };
  const ScopedDiagnosticHandler a(context_, logging('a', true)), b(context_, logging('b', true));
  {
    const ScopedDiagnosticHandler c(context_, logging('c', false));
    context_.diagnostics().Emit(error);
  }
  context_.diagnostics().Emit(error);
  EXPECT_EQ(log, "cbb");
}

TEST_F(CoreTest, BuilderMakesValidIr) {
  const OwningOp module = CreateModule(context_);
  Builder builder(context_, InsertionPoint::AtEnd(module->region(0).front()));
  Operation* function = builder.Create(
      "func.func", {.attributes = {builder.Named("sym_name", StringAttr::Get(context_, "twice")),
                                   builder.Named("function_type", TypeAttr::Get(FunctionType::Get(
                                                                      context_, i32_, i32_)))}});
  Block* body = builder.CreateBlock(function->region(0), {i32_});
  builder.set_insertion_point(InsertionPoint::AtEnd(body));
  const Value x = body->argument(0);
  const absl::StatusOr<Operation*> sum =
      builder.CreateInferringTypes("arith.addi", {.operands = {x, x}});
  ASSERT_TRUE(sum.ok());
  builder.Create("func.return", {.operands = (*sum)->results()});
  builder.set_insertion_point(InsertionPoint::AtTerminator(body));
  builder.Create("t.last");
  EXPECT_FALSE(builder.CreateInferringTypes("t.unknown", {}).ok());
  EXPECT_EQ(Verify(module.get()), absl::OkStatus());
  EXPECT_EQ(ToString(*module), R"(module {
  func.func @twice(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    "t.last"() : () -> ()
    return %0 : i32
  }
}

)");
}
TEST(Inference, GivesResultTypesWithoutCreatingAnOp) {
  Context context;
  const OwningOp module = *ParseModule(context, R"(%0 = "t.a"() : () -> tensor<2x3xf32>)");
  const Value matrix = module->region(0).front()->front()->result(0);
  const auto transpose = [&](llvm::ArrayRef<int64_t> order) {
    const NamedAttribute permutation = {StringAttr::Get(context, "permutation"),
                                        DenseArrayAttr::GetI64(context, order)};
    return InferResultTypes(context, "stablehlo.transpose",
                            {.operands = {matrix}, .attributes = permutation});
  };
  EXPECT_EQ(*transpose({1, 0}), std::vector{*ParseType(context, "tensor<3x2xf32>")});
  EXPECT_FALSE(transpose({1, 1}).ok());
  EXPECT_FALSE(InferResultTypes(context, "arith.addi", {}).ok());
  EXPECT_FALSE(InferResultTypes(context, "arith.extsi", {.operands = {matrix}}).ok());
}

TEST_F(CoreTest, CloneOutlivesItsOriginal) {
  Random random(1);
  OwningOp module =
      MustParse(context_, "%a = \"t.a\"(%b) : (i32) -> i32\n%b = \"t.b\"(%a) : (i32) -> i32\n" +
                              RandomModule(random, 10));
  const std::string text = ToString(*module);
  const OwningOp copy = Clone(*module);
  module.reset();
  EXPECT_EQ(Verify(copy.get()), absl::OkStatus());
  EXPECT_EQ(ToString(*copy), text);
}

TEST_F(CoreTest, WalksVisitInOrder) {
  const OwningOp module = MustParse(context_, R"(
    "t.a"() ({}, {"t.b"() : () -> () ^next: "t.c"() ({"t.d"() : () -> ()}) : () -> ()}) : () -> ()
    "t.e"() : () -> ())");
  std::string seen;
  const auto visitor = [&](char special, WalkResult result) {
    seen.clear();
    return [&seen, special, result](Operation* op) {
      seen += op->name().str()[2];
      return seen.back() == special ? result : WalkResult::kAdvance;
    };
  };
  EXPECT_TRUE(WalkPreOrder(module.get(), visitor('c', WalkResult::kSkip)));
  EXPECT_EQ(seen, "iabce");
  EXPECT_TRUE(WalkPostOrder(module.get(), visitor(0, WalkResult::kAdvance)));
  EXPECT_EQ(seen, "bdcaei");
  EXPECT_FALSE(WalkPostOrder(module.get(), visitor('c', WalkResult::kInterrupt)));
  EXPECT_EQ(seen, "bdc");
}

TEST_F(CoreTest, OrderSurvivesCrowdedInsertions) {
  const OwningOp module = CreateModule(context_);
  Builder builder(context_, InsertionPoint::AtEnd(module->region(0).front()));
  Random random(1);
  std::vector<Operation*> ops = {builder.Create("t.op")};
  for (int i = 0; i < 20000; ++i) {
    Operation* anchor = random.Percent(99) ? ops.back() : random.Pick(ops);
    builder.set_insertion_point(random.Percent(50) ? InsertionPoint::Before(anchor)
                                                   : InsertionPoint::After(anchor));
    ops.push_back(builder.Create("t.op"));
  }
  for (const Operation* op : ops) ASSERT_TRUE(!op->next() || op->IsBefore(op->next()));
}

void Reach(const Block* block, const Block* avoided, std::set<const Block*>& reached) {
  if (block == avoided || !reached.insert(block).second) return;
  for (const Block* next : block->successors()) Reach(next, avoided, reached);
}

TEST_F(CoreTest, BlockDominatesWhatCannotBeReachedWithoutIt) {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const uint32_t size = 2 + random.Below(14);
    std::string text = "\"t.graph\"() ({\n";
    for (uint32_t i = 0; i < size; ++i) {
      text += StrCat("^b", i, ": \"t.br\"()[^b", 1 + random.Below(size - 1), ", ^b",
                     std::min(i + 1, size - 1), "] : () -> ()\n");
    }
    const OwningOp module = MustParse(context_, text + "}) : () -> ()");
    const Region& region = FindOp(module.get(), "t.graph")->region(0);
    internal::Dominance dominance;
    std::set<const Block*> reachable;
    Reach(region.front(), nullptr, reachable);
    const auto found = internal::ReachableBlocks(region);
    ASSERT_EQ(std::set(found.begin(), found.end()), reachable) << text;
    for (const Block* a : region.blocks()) {
      std::set<const Block*> reached;
      Reach(region.front(), a, reached);
      for (const Block* b : region.blocks())
        ASSERT_EQ(dominance.Dominates(a, b), !reached.contains(b)) << text;
    }
  }
}

}  // namespace
}  // namespace graft::test
