// Lists of any kind: ranges, arrays, and the elements of dense data.

#include <algorithm>
#include <numeric>

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "rewrite/natives/language.h"

namespace graft::internal {
namespace {

NativeOutcome Of(LanguageCall& call) {
  Items items;
  for (const auto [i, piece] : llvm::enumerate(call.arguments())) {
    if (IsRange(piece.kind())) {
      items.append(call.List(i));
    } else {
      items.push_back(piece);
    }
  }
  return call.GiveItems(items);
}

NativeOutcome Concat(LanguageCall& call) {
  Items items;
  for (size_t i = 0; i < call.arguments().size() && call.CheckSize(items.size()); ++i) {
    items.append(call.List(i));
  }
  return call.GiveItems(items);
}

NativeOutcome Types(LanguageCall& call) { return call.GiveAll(call.Get<ValueRange>(0).types()); }

NativeOutcome Size(LanguageCall& call) {
  const auto attribute = call.arguments()[0].As<Attribute>();
  if (const auto dictionary = call.arguments()[0].As<DictionaryAttr>()) {
    return call.GiveInteger(std::ssize(dictionary->entries()));
  }
  const std::optional<int64_t> size = attribute ? ListSize(*attribute) : std::nullopt;
  return call.GiveInteger(size ? *size : std::ssize(call.List(0)));
}

NativeOutcome Get(LanguageCall& call) {
  const Entity list = call.arguments()[0];
  const Attribute data = list.As<Attribute>().value_or(Attribute());
  const int64_t size = IsRange(list.kind()) ? list.size() : ListSize(data).value_or(-1);
  if (size < 0) return call.Decline("only a list has elements");
  const int64_t index = call.Integer(1);
  const std::optional<size_t> at = ResolveIndex(index, size);
  if (!at) return call.Decline("there is no element ", index, " in a list of ", size);
  return call.Give(data ? EntityOf(ListElement(data, *at)) : list[*at]);
}

NativeOutcome Slice(LanguageCall& call) {
  const Items items = call.List(0);
  const int64_t size = std::ssize(items);
  const auto bound = [&](size_t argument) {
    const int64_t index = call.Integer(argument);
    return std::clamp<int64_t>(index < 0 ? index + size : index, 0, size);
  };
  const int64_t begin = bound(1), end = std::max(begin, bound(2));
  return call.GiveItems(llvm::ArrayRef(items).slice(begin, end - begin));
}

NativeOutcome Range(LanguageCall& call) {
  const bool has_start = call.arguments().size() > 1;
  const int64_t begin = has_start ? call.Integer(0) : 0;
  const int64_t end = std::max(begin, call.Integer(has_start ? 1 : 0));
  if (!call.CheckSize(static_cast<uint64_t>(end) - begin)) return call.outcome();
  IntegerList integers(end - begin);
  std::iota(integers.begin(), integers.end(), begin);
  SpendEffort(integers.size());
  return call.GiveIntegers(integers);
}

std::optional<int64_t> Find(LanguageCall& call) {
  for (const auto [i, item] : llvm::enumerate(call.List(0))) {
    if (AreAlike(call, item, call.arguments()[1])) return i;
  }
  return std::nullopt;
}

NativeOutcome IndexOf(LanguageCall& call) {
  const std::optional<int64_t> index = Find(call);
  return index ? call.GiveInteger(*index) : call.Decline("it is not in the list");
}

NativeOutcome Reversed(LanguageCall& call) {
  return call.GiveItems(llvm::to_vector(llvm::reverse(call.List(0))));
}

NativeOutcome Sorted(LanguageCall& call) {
  IntegerList integers = call.Integers(0);
  llvm::sort(integers);
  return call.GiveIntegers(integers);
}

template <bool kIsProduct>
NativeOutcome Total(LanguageCall& call) {
  std::optional<int64_t> total = kIsProduct ? 1 : 0;
  for (const int64_t each : call.Integers(0)) {
    // That is how a dynamic size is stored.
    if (each == INT64_MIN) return call.Decline("an element is dynamic");
    total = kIsProduct ? llvm::checkedMul(*total, each) : llvm::checkedAdd(*total, each);
    if (!total) return call.Decline("the result does not fit in 64 bits");
  }
  return call.GiveInteger(*total);
}

template <bool kIsMax>
NativeOutcome Extreme(LanguageCall& call) {
  const IntegerList integers = call.Integers(0);
  if (integers.empty()) return call.Decline("the list is empty");
  if (llvm::is_contained(integers, INT64_MIN)) return call.Decline("an element is dynamic");
  return call.GiveInteger(kIsMax ? *llvm::max_element(integers) : *llvm::min_element(integers));
}

NativeOutcome Inverse(LanguageCall& call) {
  const IntegerList permutation = call.Integers(0);
  IntegerList inverse(permutation.size(), -1);
  for (const auto [i, target] : llvm::enumerate(permutation)) {
    if (target < 0 || target >= std::ssize(inverse) || inverse[target] >= 0) {
      return call.Decline("the list is no permutation");
    }
    inverse[target] = static_cast<int64_t>(i);
  }
  return call.GiveIntegers(inverse);
}

NativeOutcome Compose(LanguageCall& call) {
  const Items items = call.List(0);
  Items picked;
  for (const int64_t index : call.Integers(1)) {
    if (index < 0 || index >= std::ssize(items)) {
      return call.Decline("there is no element ", index, " in a list of ", items.size());
    }
    picked.push_back(items[index]);
  }
  return call.GiveItems(picked);
}

NativeOutcome Unpack(LanguageCall& call) {
  const Items items = call.List(0);
  const auto kinds = call.result_kinds();
  const size_t num_ranges = llvm::count_if(kinds, IsRange), num_single = kinds.size() - num_ranges;
  if (num_ranges > 1) return call.Fail("only one of its results may be a range");
  if (num_ranges == 0 ? items.size() != num_single : items.size() < num_single) {
    return call.Decline("there are ", items.size(), ", not ", num_single);
  }
  llvm::ArrayRef<Entity> rest = items;
  for (const EntityKind kind : kinds) {
    const size_t count = IsRange(kind) ? items.size() - num_single : 1;
    IsRange(kind) ? call.GiveItems(rest.take_front(count)) : call.Give(rest.front());
    rest = rest.drop_front(count);
  }
  return call.outcome();
}

// The arguments are a function, a function that selects elements or "", the number of lists, those
// lists, and what else the functions take.
class Loop {
 public:
  explicit Loop(LanguageCall& call) : call_(call), body_(Function(0)), filter_(Function(1)) {
    const int64_t count = call.Integer(2);
    if (!body_ || count < 1 || count > std::ssize(call.arguments()) - 3) {
      call.Fail("it takes a function, a filter, a count and that many lists");
    }
    for (int64_t i = 0; i < count && call.ok(); ++i) {
      if (lists_.emplace_back(call.List(3 + i)).size() != lists_[0].size()) {
        call.Decline("the lists have ", lists_[0].size(), " and ", lists_.back().size(),
                     " elements");
      }
    }
  }

  // Calls `visit` with whether the body matched, for each selected row, until it returns false.
  void Run(llvm::function_ref<bool(bool)> visit) {
    for (; call_.ok() && row_ < lists_[0].size(); ++row_) {
      if (filter_ && !Call(*filter_)) continue;
      const bool matched = Call(*body_);
      if (!call_.ok() || !visit(matched)) return;
    }
  }
  llvm::ArrayRef<Entity> results() const { return results_; }
  size_t row() const { return row_; }

 private:
  const FunctionInfo* Function(size_t index) {
    const auto name = call_.Get<std::string_view>(index);
    const FunctionInfo* function = call_.frame().program().FindFunction(name);
    if (!function && !name.empty()) call_.Fail("there is no function '", name, "'");
    return function;
  }

  bool Call(const FunctionInfo& function) {
    Items arguments;
    for (const auto [list, kind] : llvm::zip(lists_, function.parameters)) {
      const std::optional<Entity> item = call_.Convert(list[row_], kind);
      if (!item) return false;
      arguments.push_back(*item);
    }
    llvm::append_range(arguments, call_.arguments().drop_front(3 + lists_.size()));
    results_.clear();
    const NativeOutcome outcome = call_.frame().CallFunction(function, arguments, results_);
    if (outcome == NativeOutcome::kFailed) call_.Fail(std::string(call_.frame().reason()));
    return outcome == NativeOutcome::kSucceeded;
  }

  LanguageCall& call_;
  const FunctionInfo* body_;
  const FunctionInfo* filter_;
  llvm::SmallVector<Items, 1> lists_;
  size_t row_ = 0;
  Items results_;
};

NativeOutcome Map(LanguageCall& call) {
  Loop loop(call);
  Items items;
  loop.Run([&](bool matched) {
    if (!matched) call.Decline("it has no result for element ", loop.row());
    for (const Entity& result : loop.results()) {
      if (!IsRange(result.kind())) items.push_back(result);
      for (uint32_t i = 0; IsRange(result.kind()) && i < result.size(); ++i) {
        items.push_back(result[i]);
      }
    }
    return call.CheckSize(items.size());
  });
  return call.result_kinds().empty() ? call.outcome() : call.GiveItems(items);
}

NativeOutcome Any(LanguageCall& call) {
  bool found = false;
  Loop(call).Run([&](bool matched) { return !(found = matched); });
  return call.HoldsIf(found);
}

}  // namespace

void AddListNatives(Natives& natives) {
  AddLanguageNatives(
      natives, Access::kReads,
      {
          {"list.of", 0, Of, "`[a, b, ...]`"},
          {"list.concat", 1, Concat, "`concat(a, b, ...)`"},
          {"list.size", 1, Size, "`len(a)`"},
          {"list.types", 1, Types, "`a.types`"},
          {"list.get", 2, Get, "`a[b]`"},
          {"list.slice", 3, Slice, "`a[b:c]`"},
          {"list.range", 1, Range, "`range(a)` and `range(a, b)`"},
          {"list.contains", 2,
           [](LanguageCall& call) { return call.HoldsIf(Find(call).has_value()); }, "`b in a`"},
          {"list.index_of", 2, IndexOf, "`index_of(a, b)`"},
          {"list.reversed", 1, Reversed, "`reversed(a)`"},
          {"list.sorted", 1, Sorted, "`sorted(a)`"},
          {"list.sum", 1, Total<false>, "`sum(a)`"},
          {"list.product", 1, Total<true>, "`product(a)`"},
          {"list.min", 1, Extreme<false>, "`min(a)`"},
          {"list.max", 1, Extreme<true>, "`max(a)`"},
          {"list.inverse", 1, Inverse, "`inverse(a)`"},
          {"list.compose", 2, Compose, "`compose(a, b)`"},
          {"list.unpack", 1, Unpack,
           "One element of a for each result; a result that is a range takes the rest"},
          {"list.map", 4, Map,
           "Calls the function a on each row of the next c lists that the function b, if named, "
           "holds for, and joins the results; further arguments are passed on"},
          {"list.any", 4, Any, "Whether the function holds for some row; called as `list.map`"},
      });
}

}  // namespace graft::internal
