#include "rewrite/observe/op_text.h"

#include "ir/analysis/source_names.h"
#include "ir/context.h"
#include "ir/source.h"
#include "ir/support/str_cat.h"
#include "ir/text/format/format.h"
#include "ir/text/op_printer.h"
#include "ir/walk.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

// The printer knows values only by number. It is given numbers from here on, all of one length,
// which are then replaced by names.
constexpr uint32_t kFirstPlaceholder = 500'000'000;
constexpr size_t kPlaceholderDigits = 9;

bool HasLargePart(const Operation& op) {
  const auto is_large = [](Value value) { return IsLarge(value.type().storage()); };
  return IsLarge(op.properties().storage()) || IsLarge(op.discardable_attributes().storage()) ||
         llvm::any_of(op.operands(), is_large) || llvm::any_of(op.results(), is_large);
}

// Such a file names no values.
bool IsFromBytecode(Value value) {
  const Operation* op =
      value.is_block_argument() ? value.block()->parent_op() : value.defining_op();
  const Source* source = op ? op->context().FindSource(op->location().SourceOffset()) : nullptr;
  return source && source->is_bytecode();
}

template <typename Items, typename ToText>
std::string List(const Items& items, ToText to_text) {
  std::string text;
  llvm::ListSeparator separator;
  for (const auto& item : items) (text += llvm::StringRef(separator)) += to_text(item);
  return text;
}

}  // namespace

OpText::OpText()
    : stream_(printed_), printer_(std::make_unique<OpPrinter>(stream_, PrintOptions(), nullptr)) {}

OpText::~OpText() = default;

std::string OpText::NewName() { return "%new." + std::to_string(++num_new_names_); }

std::string OpText::NameOf(Value value) {
  if (const auto found = names_.find(value.storage()); found != names_.end()) return found->second;
  std::string name = NameInSource(value);
  if (!name.empty()) return name;
  return names_[value.storage()] =
             IsFromBytecode(value) ? "%in." + std::to_string(++num_nameless_) : NewName();
}

void OpText::NameNewValues(const Changes& changes) {
  llvm::SmallDenseMap<const ValueStorage*, Value, 4> predecessors;
  for (const auto& [from, to] : changes.replaced) {
    // A value that stays keeps its name to itself.
    if (from.defining_op() && !from.defining_op()->block()) {
      predecessors.try_emplace(to.storage(), from);
    }
  }
  for (const Operation* op : changes.created) {
    for (const Value result : op->results()) {
      const Value predecessor = predecessors.lookup(result.storage());
      std::string name = predecessor ? NameOf(predecessor) : NewName();
      names_[result.storage()] = std::move(name);
    }
  }
}

void OpText::Forget(Operation* op) {
  WalkPreOrder(op, [&](const Operation* nested) {
    for (const Value result : nested->results()) names_.erase(result.storage());
    for (const Region& region : nested->regions()) {
      block_counts_.erase(&region);
      for (const Block* block : region.blocks()) {
        block_numbers_.erase(block);
        for (const Value argument : block->arguments()) names_.erase(argument.storage());
      }
    }
  });
}

// A region's blocks are numbered in order when it is first seen, and later ones after those.
uint32_t OpText::NumberOf(const Block* block) {
  const Region* region = block->parent_region();
  const auto [count, is_new_region] = block_counts_.try_emplace(region, 0);
  if (is_new_region && region) {
    for (const Block* sibling : region->blocks()) block_numbers_[sibling] = count->second++;
  }
  const auto [number, is_new_block] = block_numbers_.try_emplace(block, count->second);
  count->second += is_new_block;
  return number->second;
}

std::string OpText::LineOf(const Operation& op) {
  const bool is_custom = op.block() && op.name().definition() && op.regions().empty() &&
                         op.successors().empty() && !HasLargePart(op) && CanPrintCustom(op);
  return ResultsText(op) + (is_custom ? CustomText(op) : GenericText(op));
}

std::string OpText::ResultsText(const Operation& op) {
  if (op.num_results() == 0) return "";
  const std::string first = NameOf(op.result(0)), group = first.substr(0, first.find('#'));
  const bool is_group = op.num_results() > 1 && llvm::all_of(op.results(), [&](Value result) {
                          return NameOf(result) == StrCat(group, "#", result.index());
                        });
  if (is_group) return StrCat(group, ":", op.num_results(), " = ");
  return List(op.results(), [&](Value result) { return NameOf(result); }) + " = ";
}

std::string OpText::CustomText(const Operation& op) {
  for (uint32_t i = 0; i < op.num_operands(); ++i) {
    printer_->names().Label(op.operand(i), {ValueLabel::kNumber, kFirstPlaceholder + i});
  }
  printed_.clear();
  PrintCustom(op, *printer_);
  printer_->Flush();
  std::string text(op.name().str());
  for (llvm::StringRef rest = printed_; !rest.empty();) {
    uint32_t number = 0;
    if (rest[0] == '%' && !rest.substr(1, kPlaceholderDigits).getAsInteger(10, number) &&
        number - kFirstPlaceholder < op.num_operands()) {
      text += NameOf(op.operand(number - kFirstPlaceholder));
      rest = rest.drop_front(1 + kPlaceholderDigits);
    } else if (rest[0] == '\n') {
      text += ' ';
      rest = rest.ltrim();
    } else {
      text += rest[0];
      rest = rest.drop_front();
    }
  }
  return text;
}

std::string OpText::GenericText(const Operation& op) {
  std::string text;
  llvm::raw_string_ostream out(text);
  out << '"';
  llvm::printEscapedString(op.name().str(), out);
  out << "\"(" << List(op.operands(), [&](Value operand) { return NameOf(operand); }) << ')';
  if (!op.successors().empty()) {
    const auto label = [&](const Block* block) { return StrCat("^bb", NumberOf(block)); };
    out << '[' << List(op.successors(), label) << ']';
  }
  if (op.properties()) out << " <" << BriefText(op.properties()) << '>';
  if (!op.regions().empty()) {
    out << " (" << List(op.regions(), [](const Region&) { return "{...}"; }) << ')';
  }
  if (op.discardable_attributes()) out << ' ' << BriefText(op.discardable_attributes());
  const auto type_text = [&](Value value) {
    const auto [known, is_new] = type_texts_.try_emplace(value.type().storage());
    if (is_new) known->second = BriefText(value.type());
    return known->second;
  };
  const bool is_bare = op.num_results() == 1 && !op.result(0).type().Is<FunctionType>();
  out << " : (" << List(op.operands(), type_text) << ") -> " << (is_bare ? "" : "(")
      << List(op.results(), type_text) << (is_bare ? "" : ")");
  return text;
}

}  // namespace graft::internal
