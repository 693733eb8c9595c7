// As headers.cc, for the Rewriter's blocks, regions and symbols, and for stubs. Add to it and
// change nothing.

#include <string>

#include "ir/rewriter.h"
#include "ir/text/parser.h"
#include "ir/verifier.h"
#include "llvm/Support/raw_ostream.h"
#include "rewrite/pattern_set.h"

int main() {
  graft::Context context;
  const graft::OwningOp module = graft::ParseModule(context, R"(
    func.func private @f(%x: i32) -> i32 {
      %sum = arith.addi %x, %x : i32
      return %sum : i32
    })")
                                     .value_or(nullptr);
  if (!module) return 1;
  graft::Operation* function = module->region(0).front()->front();
  graft::Region& body = function->region(0);
  graft::Block* entry = body.front();
  graft::Operation* end = entry->back();

  graft::Rewriter rewriter(context);
  rewriter.set_insertion_point(graft::InsertionPoint::Before(function));
  graft::Operation* copy = rewriter.Clone(*function);
  const graft::StringAttr name = rewriter.InsertSymbol(copy, module.get());
  graft::Block* tail = rewriter.SplitBlock(end);
  rewriter.AddArgument(tail, entry->argument(0).type());
  rewriter.EraseArgument(tail, 0);
  graft::ValueMap map;
  rewriter.CloneRegion(copy->region(0), body, &map);
  graft::Block* clone = tail->next();
  rewriter.MoveBlock(clone, body, tail);
  rewriter.Erase(clone->back());
  rewriter.InlineBlock(clone, graft::InsertionPoint::AtEnd(entry), entry->arguments());
  rewriter.MergeBlocks(tail, entry);
  if (!rewriter.Commit().ok() || !graft::Verify(module.get()).ok()) return 2;
  if (name.value() != "f_0" || end->previous()->previous() != entry->front()) return 3;

  graft::PatternSet set(context);
  set.natives().AddConstraint("entry_of", [](graft::Region* region) { return region->front(); });
  set.natives().AddConstraint("is_empty", [](graft::Block* block) { return block->empty(); });
  std::string stubs;
  llvm::raw_string_ostream out(stubs);
  const bool is_printed =
      set.AddText("Constraint is_cheap(x: Op); Pattern => erase _: is_cheap;", "rules.pdll").ok() &&
      set.PrintStubs(out, graft::StubLanguage::kCpp).ok();
  return is_printed && stubs.find("\"is_cheap\"") != std::string::npos ? 0 : 4;
}
