#include "rewrite/prove/typings.h"

#include <set>

#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal::prove {
namespace {

constexpr size_t kMaxTypings = 4096, kMaxSteps = 1 << 20, kMaxChecks = 1 << 17;
constexpr size_t kMaxNamesShown = 20;
constexpr int64_t kShape[] = {2};

template <typename List, typename T>
void AddOnce(List& list, const T& item) {
  if (!llvm::is_contained(list, item)) list.push_back(item);
}

std::vector<const void*> KeyOf(llvm::ArrayRef<Type> types) {
  std::vector<const void*> key;
  for (const Type type : types) key.push_back(type.storage());
  return key;
}

std::vector<Type> ElementTypes(Context& context, const Sketch& sketch,
                               llvm::ArrayRef<uint32_t> widths) {
  const bool has_unsigned = llvm::any_of(
      sketch.ops, [](const Sketch::Op& op) { return op.name.dialect() == "stablehlo"; });
  std::vector<Type> types;
  for (const uint32_t width : widths) {
    AddOnce(types, IntegerType::Get(context, width));
    if (has_unsigned && width > 1)
      AddOnce(types, IntegerType::Get(context, width, Signedness::kUnsigned));
  }
  for (const FloatFormat format :
       {FloatFormat::kF16, FloatFormat::kBF16, FloatFormat::kF32, FloatFormat::kF64}) {
    const FloatType type = FloatType::Get(context, format);
    if (llvm::is_contained(widths, type.width())) types.push_back(type);
  }
  if (llvm::is_contained(widths, 64)) types.push_back(IndexType::Get(context));
  for (const Sketch::Slot& slot : sketch.slots) {
    if (slot.fixed && IsModelled(slot.fixed)) AddOnce(types, slot.fixed.ElementTypeOrSelf());
  }
  return types;
}

class TypeSearch {
 public:
  TypeSearch(Context& context, const Sketch& sketch, const Execution::Options& options)
      : context_(context), sketch_(sketch), options_(options), typing_(sketch.slots.size()) {
    for (const Sketch::Op& op : sketch.ops) {
      std::vector<uint32_t>& slots = slots_of_ops_.emplace_back();
      for (const uint32_t value : llvm::concat<const uint32_t>(op.operands, op.results))
        AddOnce(slots, sketch.values[value]);
      for (const Sketch::Attribute& attribute : op.attributes) {
        if (attribute.kind == Sketch::Attribute::Kind::kNumber) AddOnce(slots, attribute.slot);
      }
    }
  }

  // The open types get the shape of `container`, or none if that is null.
  void Try(llvm::ArrayRef<Type> elements, ShapedType container) {
    const Type truth = IntegerType::Get(context_, 1);
    candidates_.clear();
    for (const auto [i, slot] : llvm::enumerate(sketch_.slots)) {
      std::vector<Type>& types = candidates_.emplace_back();
      for (const Type element : elements)
        types.push_back(container ? container.WithElementType(element) : element);
      // What an op must have need not be among the widths.
      const auto accepts = [&](Type type) {
        return llvm::all_of(slot.constraints,
                            [&](const TypeConstraint& each) { return each.Accepts(type); });
      };
      for (const Type needed : {truth, Type(IndexType::Get(context_))}) {
        if (llvm::none_of(types, accepts))
          types = {container ? container.WithElementType(needed) : needed};
      }
      if (slot.is_condition && container)
        types.insert(types.end(), {truth, RankedTensorType::Get({}, truth)});
      // An attribute of its own is most likely a plain number.
      if (container && !llvm::is_contained(sketch_.values, i)) llvm::append_range(types, elements);
      llvm::erase_if(types, std::not_fn(accepts));
      if (slot.fixed) types = {slot.fixed};
    }
    Extend(0, 0);
  }

  Typings Take() && { return std::move(found_); }

 private:
  // Chooses the types of the op from its slot `next` on, and then those of the later ops.
  void Extend(size_t op, size_t next) {
    if (++num_steps_ > kMaxSteps || fits_.size() > kMaxChecks || found_.all.size() >= kMaxTypings) {
      found_.problem = "its open types combine in too many ways; fix some, or ask for fewer widths";
      return;
    }
    if (op == sketch_.ops.size()) {
      if (seen_.insert(KeyOf(typing_)).second) found_.all.push_back(typing_);
      return;
    }
    const std::vector<uint32_t>& slots = slots_of_ops_[op];
    while (next < slots.size() && typing_[slots[next]]) ++next;
    if (next == slots.size()) {
      if (Fits(op)) Extend(op + 1, 0);
      return;
    }
    for (const Type type : candidates_[slots[next]]) {
      typing_[slots[next]] = type;
      Extend(op, next + 1);
    }
    typing_[slots[next]] = {};
  }

  bool Fits(size_t op) {
    llvm::SmallVector<Type> types;
    for (const uint32_t slot : slots_of_ops_[op]) types.push_back(typing_[slot]);
    const auto [entry, is_new] = fits_.try_emplace({op, KeyOf(types)});
    if (!is_new) return entry->second;
    Instance instance(context_, sketch_, typing_, options_);
    entry->second = instance.Add(sketch_.ops[op]);
    const std::optional<Obstacle>& obstacle = instance.execution().obstacle();
    if (obstacle && obstacle->kind == Obstacle::Kind::kUnknown && found_.problem.empty())
      found_.problem = obstacle->reason;
    return entry->second;
  }

  Context& context_;
  const Sketch& sketch_;
  const Execution::Options& options_;
  std::vector<std::vector<uint32_t>> slots_of_ops_;
  std::vector<std::vector<Type>> candidates_;
  Typing typing_;
  std::map<std::pair<size_t, std::vector<const void*>>, bool> fits_;
  std::set<std::vector<const void*>> seen_;
  size_t num_steps_ = 0;
  Typings found_;
};

std::pair<uint32_t, uint32_t> SizeOf(const Typing& typing) {
  uint32_t widest = 0, total = 0;
  for (const Type type : typing) {
    const uint32_t width = type ? type.ElementTypeOrSelf().BitWidth() : 0;
    widest = std::max(widest, width);
    total += width;
  }
  return {widest, total};
}

std::string JoinWords(llvm::ArrayRef<std::string> words) {
  if (words.size() > kMaxNamesShown) {
    return StrCat(llvm::join(words.take_front(kMaxNamesShown), ", "), " and ",
                  words.size() - kMaxNamesShown, " more");
  }
  return words.size() == 1 ? words[0]
                           : StrCat(llvm::join(words.drop_back(), ", "), " and ", words.back());
}

}  // namespace

Typings FindTypings(Context& context, const Sketch& sketch, llvm::ArrayRef<uint32_t> widths,
                    const Execution::Options& options) {
  const std::vector<Type> elements = ElementTypes(context, sketch, widths);
  const Type truth = IntegerType::Get(context, 1);
  std::vector<ShapedType> containers = {
      {}, VectorType::Get(kShape, truth), RankedTensorType::Get(kShape, truth)};
  for (const Sketch::Slot& slot : sketch.slots) {
    if (slot.fixed.Is<ShapedType>() && IsModelled(slot.fixed))
      AddOnce(containers, slot.fixed.As<ShapedType>().WithElementType(truth));
  }
  TypeSearch search(context, sketch, options);
  for (const ShapedType container : containers) search.Try(elements, container);
  Typings found = std::move(search).Take();
  std::ranges::stable_sort(found.all, {}, SizeOf);
  return found;
}

TypingNames::TypingNames(const Sketch& sketch, llvm::ArrayRef<Typing> all) {
  for (const uint32_t slot : llvm::seq<uint32_t>(sketch.slots.size())) {
    const auto varies = [&](const Typing& typing) {
      return typing[slot] && typing[slot].ElementTypeOrSelf() != all[0][slot].ElementTypeOrSelf();
    };
    const auto is_copy = [&](uint32_t earlier) {
      return llvm::all_of(all,
                          [&](const Typing& typing) { return typing[earlier] == typing[slot]; });
    };
    if (llvm::any_of(all, varies) && llvm::none_of(slots_, is_copy)) slots_.push_back(slot);
  }
  if (slots_.empty()) slots_ = {sketch.values.front()};
}

std::string TypingNames::Name(const Typing& typing, bool by_element) const {
  std::vector<std::string> names;
  names.reserve(slots_.size());
  for (const uint32_t slot : slots_)
    names.push_back(StrCat(by_element ? typing[slot].ElementTypeOrSelf() : typing[slot]));
  return names.size() == 1 ? names[0] : StrCat("(", llvm::join(names, ", "), ")");
}

std::string TypingNames::Summarize(llvm::ArrayRef<Typing> typings) const {
  if (typings.size() == 1) return Of(typings[0]);
  std::array<std::vector<std::string>, 3> names;
  constexpr std::string_view kForms[] = {"scalars", "vectors", "tensors"};
  for (const Typing& typing : typings) {
    const bool has_vector = llvm::any_of(typing, std::mem_fn(&Type::Is<VectorType>));
    const bool has_tensor = llvm::any_of(typing, std::mem_fn(&Type::Is<RankedTensorType>));
    AddOnce(names[has_tensor ? 2 : has_vector ? 1 : 0], Name(typing, /*by_element=*/true));
  }
  std::vector<std::string> parts;
  for (size_t i = 0; i < names.size(); ++i) {
    const std::vector<std::string> listed = names[i];
    if (listed.empty()) continue;
    std::vector<std::string> forms;
    for (size_t j = i; j < names.size(); ++j) {
      if (names[j] != listed) continue;
      forms.emplace_back(kForms[j]);
      names[j].clear();
    }
    parts.push_back((forms.back() == kForms[0] ? "" : JoinWords(forms) + " of ") +
                    JoinWords(listed));
  }
  return llvm::join(parts, "; ");
}

}  // namespace graft::internal::prove
