#include "python/core/queries.h"

#include <type_traits>

#include "ir/builder.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verifier.h"
#include "ir/walk.h"
#include "llvm/Support/raw_ostream.h"

namespace graft::python {
namespace {

using Kind = Handle::Kind;

Handle Adopt(const SessionPtr& session, OwningOp root, uint64_t epoch) {
  const auto tree = std::make_shared<Tree>(session, std::move(root), epoch);
  return {tree, tree->root.get()};
}

template <typename T>
std::optional<Handle> Beside(const Handle& handle, T* target) {
  return target ? std::optional(Handle(handle.tree(), target)) : std::nullopt;
}

// Calls `on_array` with a list that can be indexed, or `on_links` with the ends of a linked one.
template <typename OnArray, typename OnLinks>
auto WithList(const Handle& owner, std::string_view list, OnArray on_array, OnLinks on_links) {
  if (list == "operands") return on_array(owner.op()->operands());
  if (list == "results") return on_array(owner.op()->results());
  if (list == "arguments") return on_array(owner.block()->arguments());
  if (list == "successors") return on_array(owner.op()->successors());
  if (list == "regions") return on_array(owner.op()->regions());
  if (list == "blocks") return on_links(owner.region()->front(), owner.region()->back());
  return on_links(owner.block()->front(), owner.block()->back());
}

template <typename Array>
Handle At(const Handle& owner, Array array, size_t index) {
  if constexpr (std::is_same_v<Array, llvm::MutableArrayRef<Region>>) {
    return {owner.tree(), &array[index]};
  } else {
    return {owner.tree(), array[index]};
  }
}

[[noreturn]] void OutOfRange(std::string_view list) {
  throw std::out_of_range(internal::StrCat("the index is past the ", list));
}

// Custom syntax needs the op to be valid, and custom names the ops around it.
bool CanPrintCustom(Tree& tree, Operation* op) {
  if (tree.is_verified()) return true;
  while (op->parent_op()) {
    op = op->parent_op();
    if (op->HasTrait(Trait::kIsolatedFromAbove)) break;
  }
  if (internal::FindFault(op)) return false;
  if (!op->block() && !tree.is_lent) tree.verified_epoch = tree.session->epoch();
  return true;
}

}  // namespace

Handle ParseFile(const SessionPtr& session, std::string_view path, uint32_t jobs) {
  OwningOp root;
  session->CallWithoutGil(
      [&] { root = Check(graft::ParseFile(session->context(), path, {.jobs = jobs})); });
  return Adopt(session, std::move(root), session->epoch());
}

Handle Parse(const SessionPtr& session, const Source& source, uint32_t jobs) {
  OwningOp root;
  session->CallWithoutGil([&] { root = Check(ParseModule(source, {.jobs = jobs})); });
  return Adopt(session, std::move(root), session->epoch());
}

Handle NewModule(const Node& location) {
  Session& session = *location.session;
  return Adopt(location.session,
               CreateModule(session.context(), location.As<LocationAttr>(session)),
               session.epoch());
}

size_t Count(const Handle& owner, std::string_view list) {
  return WithList(
      owner, list, [](auto array) -> size_t { return array.size(); },
      [](auto* first, auto* /*last*/) -> size_t {
        size_t count = 0;
        for (; first; first = first->next()) ++count;
        return count;
      });
}

Handle Item(const Handle& owner, std::string_view list, int64_t index) {
  return WithList(
      owner, list,
      [&](auto array) {
        const size_t at = index < 0 ? index + array.size() : index;
        if (at >= array.size()) OutOfRange(list);
        return At(owner, array, at);
      },
      [&](auto* first, auto* last) {
        auto* item = index < 0 ? last : first;
        for (; item && index > 0; --index) item = item->next();
        for (; item && index < -1; ++index) item = item->previous();
        if (!item) OutOfRange(list);
        return Handle(owner.tree(), item);
      });
}

std::vector<Handle> Items(const Handle& owner, std::string_view list) {
  std::vector<Handle> items;
  WithList(
      owner, list,
      [&](auto array) {
        for (size_t i = 0; i < array.size(); ++i) items.push_back(At(owner, array, i));
      },
      [&](auto* item, auto* /*last*/) {
        for (; item; item = item->next()) items.emplace_back(owner.tree(), item);
      });
  return items;
}

std::vector<Handle> Children(const Handle& op) {
  std::vector<Handle> children;
  for (Operation* child = internal::FirstChild(op.op()); child;
       child = internal::NextSibling(child)) {
    children.emplace_back(op.tree(), child);
  }
  return children;
}

std::optional<Handle> Parent(const Handle& handle) {
  switch (handle.kind()) {
    case Kind::kOperation:
      return Beside(handle, handle.op()->block());
    case Kind::kBlock:
      return Beside(handle, handle.block()->parent_region());
    case Kind::kRegion:
      return Beside(handle, handle.region()->parent_op());
    case Kind::kResult:
      return Beside(handle, handle.value().defining_op());
    case Kind::kArgument:
      return Beside(handle, handle.value().block());
  }
  return std::nullopt;
}

std::optional<Handle> Neighbour(const Handle& op, bool is_next) {
  return Beside(op, is_next ? op.op()->next() : op.op()->previous());
}

std::optional<Handle> Terminator(const Handle& block) {
  return Beside(block, InsertionPoint::AtTerminator(block.block()).next);
}

std::vector<std::pair<Handle, uint32_t>> Uses(const Handle& value) {
  std::vector<std::pair<Handle, uint32_t>> uses;
  for (const Use* use : value.value().uses()) {
    uses.emplace_back(Handle(value.tree(), use->owner()), use->operand_index());
  }
  return uses;
}

bool IsBefore(const Handle& op, const Handle& other) {
  if (op.op()->block() != other.In(op.tree()).op()->block()) {
    Refuse("the ops are in different blocks");
  }
  return op.op()->IsBefore(other.op());
}

Node TypeOf(const Handle& value) { return {value.session(), value.value().type().storage()}; }

Node LocationOf(const Handle& handle) {
  const Location location =
      handle.kind() == Kind::kOperation ? handle.op()->location() : handle.value().location();
  return {handle.session(), location.Resolve(handle.session()->context()).storage()};
}

std::optional<Node> GetAttribute(const Handle& op, std::string_view name) {
  return NodeOf(op.session(), op.op()->GetAttribute(name));
}

std::vector<Node> AttributeNames(const Handle& op) {
  std::vector<Node> names;
  for (const DictionaryAttr dictionary :
       {op.op()->properties().As<DictionaryAttr>(), op.op()->discardable_attributes()}) {
    for (const NamedAttribute& entry : dictionary.entries()) {
      names.push_back({op.session(), entry.name.storage()});
    }
  }
  return names;
}

void Verify(const Handle& op) {
  Operation* root = op.op();
  Tree& tree = *op.tree();
  Session::Call([&] { Check(graft::Verify(root)); });
  if (!root->block() && !tree.is_lent) tree.verified_epoch = tree.session->epoch();
}

llvm::SmallVector<char, 0> Print(const Handle& op, PrintOptions options, bool is_private) {
  Operation* root = op.op();
  Session::Call([&] {
    // Threads may only share out IR whose isolated ops really are.
    if (!CanPrintCustom(*op.tree(), root))
      options = {true, options.debug_info, options.local_scope};
  });
  // Unlike a string, it grows without being copied.
  llvm::SmallVector<char, 0> text;
  llvm::raw_svector_ostream out(text);
  const auto print = [&] { graft::Print(*root, out, options); };
  is_private ? Lend(*op.tree(), print) : Session::Call(print);
  return text;
}

}  // namespace graft::python
