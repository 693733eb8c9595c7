// Where ops lie, and that a long-lived process uses their memory again.

#include <gtest/gtest.h>

#include <set>
#include <thread>

#include "ir/builder.h"
#include "ir/mutate.h"
#include "ir/support/pool.h"
#include "tests/support/generators.h"
#include "tests/support/ir_test.h"

namespace graft::test {
namespace {

constexpr size_t kNumOps = 20000;

std::string ManyOps() {
  std::string text;
  for (size_t i = 0; i < kNumOps; ++i) text += "\"t.op\"() : () -> ()\n";
  return text;
}

class MemoryTest : public testing::Test {
 protected:
  void SetUp() override {
    if (LLVM_ADDRESS_SANITIZER_BUILD) GTEST_SKIP() << "ops come from the heap";
  }

  Context context_;
};

TEST_F(MemoryTest, AFreedModuleLeavesNoDisorderBehind) {
  Random random(1);
  OwningOp scattered = CreateModule(context_);
  Builder builder(context_, InsertionPoint::AtEnd(scattered->region(0).front()));
  std::vector<Operation*> ops = {builder.Create("t.op", {})};
  while (ops.size() < kNumOps) {
    builder.set_insertion_point(InsertionPoint::Before(random.Pick(ops)));
    ops.push_back(builder.Create("t.op", {}));
  }
  scattered.reset();

  const OwningOp next = CreateModule(context_);
  builder.set_insertion_point(InsertionPoint::AtEnd(next->region(0).front()));
  size_t num_adjacent = 0;
  for (size_t i = 0; i < kNumOps; ++i) {
    const Operation* op = builder.Create("t.op", {});
    num_adjacent += op->previous() && (op - op->previous() == 1 || op->previous() - op == 1);
  }
  EXPECT_GT(num_adjacent, kNumOps * 3 / 4);
}

TEST_F(MemoryTest, ALargeModuleIsParsedPastTheHolesInAnother) {
  const std::string text = ManyOps();
  const OwningOp first = MustParse(context_, text);
  std::set<const Operation*> holes;
  for (const Operation* op = first->region(0).front()->front(); op; op = op->next()) {
    holes.insert(op->next());
    internal::Mutate::EraseUnused(op->next());
  }

  const OwningOp second = MustParse(context_, text);
  for (const Operation* op : second->region(0).front()->ops()) ASSERT_FALSE(holes.contains(op));
}

TEST_F(MemoryTest, MemoryIsUsedAgainThoughOtherThreadsMadeItsHoles) {
  constexpr size_t kNumRounds = 20;
  const std::string text = ManyOps();
  std::set<uintptr_t> pages;
  for (size_t round = 0; round < kNumRounds; ++round) {
    const OwningOp module = MustParse(context_, text);
    std::thread([&] {
      for (const Operation* op = module->region(0).front()->front(); op; op = op->next()) {
        pages.insert(reinterpret_cast<uintptr_t>(op) / 4096);
        internal::Mutate::EraseUnused(op->next());
      }
    }).join();
  }
  EXPECT_LT(pages.size() * 4096, kNumOps * sizeof(Operation) * kNumRounds / 3);
}

TEST_F(MemoryTest, TheEndOfAChunkIsNotLost) {
  constexpr size_t kSize = 1000;
  const internal::Pool& pool = internal::thread_pool;
  std::vector<void*> pieces;
  while (pool.left == 0 || pool.left >= kSize) pieces.push_back(internal::PoolAllocate(kSize));
  internal::AbandonFreePieces();
  const char* end = pool.next;
  const size_t size = pool.left;

  pieces.push_back(internal::PoolAllocate(kSize));
  void* piece = internal::PoolAllocate(size);
  EXPECT_EQ(piece, end);
  internal::PoolFree(piece, size);
  for (void* each : pieces) internal::PoolFree(each, kSize);
}

}  // namespace
}  // namespace graft::test
