// Finds the library's entries, and has those that are templates in C++.

#include "ir/ods/cpp/library.h"

#include <algorithm>
#include <optional>

#include "ir/ods/cpp/conversions.h"
#include "ir/ods/cpp/operators.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::cpp {
namespace {

using llvm::StringRef;
using Args = llvm::ArrayRef<Datum>;
using TypeKind = CppType::Kind;

// `drop_front` and its like. Dropping more than there is is undefined, but taking more is not.
Term Slice(StringRef method, const Term& list, const Term& count) {
  const auto slice = [drops = method.starts_with("drop"), at_front = method.ends_with("front")](
                         Context&, Args x) {
    const Args all = *x[0].list();
    const auto wanted = static_cast<uint64_t>(*x[1].integer());
    if (!drops) return Datum::ListOf(at_front ? all.take_front(wanted) : all.take_back(wanted));
    if (wanted > all.size()) return Datum();
    return Datum::ListOf(at_front ? all.drop_front(wanted) : all.drop_back(wanted));
  };
  return Term::Call(method, list.type(), slice, {list, count});
}

Term CallListMethod(StringRef method, const Term& list, llvm::ArrayRef<Term> arguments) {
  const CppType size_type = CppType::Number(NumberType::Of<uint64_t>());
  const CppType& element = *list.type().element;
  if (llvm::is_contained({"drop_front", "drop_back", "take_front", "take_back"}, method) &&
      arguments.size() <= 1) {
    return Slice(method, list,
                 arguments.empty() ? Term::Constant(size_type, int64_t{1})
                                   : Convert(arguments[0], size_type));
  }
  if (method == "slice" && (arguments.size() == 1 || arguments.size() == 2)) {
    Term rest = Slice("drop_front", list, Convert(arguments[0], size_type));
    if (arguments.size() == 1) return rest;
    const Term count = Convert(arguments[1], size_type);
    return Slice("drop_back", rest, ApplyBinary("-", CallLibrary(".size", rest), count));
  }
  if (method == "equals" && arguments.size() == 1) return ApplyBinary("==", list, arguments[0]);
  if (!arguments.empty()) return Term::Opaque(method);
  if (method == "vec") return list;
  if (method == "size" || method == "empty") {
    const auto size = [](Context&, Args x) { return Datum(std::ssize(*x[0].list())); };
    const Term count = Term::Call(method, size_type, size, {list});
    return method == "size" ? count : ApplyUnary('!', count);
  }
  if (method == "front" || method == "back") {
    const auto end = [at_front = method == "front"](Context&, Args x) {
      const Args all = *x[0].list();
      return all.empty() ? Datum() : at_front ? all.front() : all.back();
    };
    return Term::Call(method, element, end, {list});
  }
  if (element.kind != TypeKind::kValue || (method != "getType" && method != "getTypes")) {
    return Term::Opaque(method);
  }
  const auto types = [](Context&, Args x) {
    Datum::List result;
    for (const Datum& value : *x[0].list()) result.emplace_back(std::get<Value>(value).type());
    return Datum(std::move(result));
  };
  return Term::Call(method, CppType::ListOf(CppType::BuiltinClass("Type")), types, {list});
}

Term IsSorted(const Term& list) {
  if (!list || !list.type().element->is_integer()) return Term::Opaque("is_sorted");
  const auto is_sorted = [type = list.type().element->number](Context&, Args x) {
    return Datum::Bool(std::ranges::is_sorted(
        *x[0].list(), [&](const Datum& a, const Datum& b) { return Compare("<", type, a, b); }));
  };
  return Term::Call("is_sorted", CppType::Bool(), is_sorted, {list});
}

// Lists are equal element by element, so this compares the list with itself, moved by one.
Term AllEqual(const Term& list) {
  const Term is_empty = CallLibrary(".empty", list);
  const Term are_alike =
      ApplyBinary("==", CallLibrary(".drop_front", list), CallLibrary(".drop_back", list));
  return are_alike ? Term::Logic(/*is_any=*/true, {is_empty, are_alike}) : are_alike;
}

Term Reverse(const Term& list) {
  const auto reverse = [](Context&, Args x) { return Datum::ListOf(llvm::reverse(*x[0].list())); };
  return Term::Call("reverse", list.type(), reverse, {list});
}

// The integers from `first` up to `end`, which have one type.
Term Sequence(const Term& first, const Term& end) {
  constexpr uint64_t kLongest = 1 << 16;
  if (!first.type().is_integer() || first.type() != end.type()) return Term::Opaque("seq");
  const auto list = [type = end.type().number](Context&, Args x) -> Datum {
    const uint64_t start = *x[0].integer(), count = *x[1].integer() - start;
    if (Compare(">", type, x[0], x[1]) || count > kLongest) return {};
    Datum::List values;
    for (uint64_t i = 0; i < count; ++i) values.emplace_back(static_cast<int64_t>(start + i));
    return values;
  };
  return Term::Call("seq", CppType::ListOf(end.type()), list, {first, end});
}

Term Permute(const Term& list, const Term& order) {
  const auto permute = [](Context&, Args x) -> Datum {
    const Args items = *x[0].list();
    Datum::List permuted;
    for (const Datum& index : *x[1].list()) {
      if (static_cast<uint64_t>(*index.integer()) >= items.size()) return {};
      permuted.push_back(items[*index.integer()]);
    }
    return permuted.size() == items.size() ? Datum(std::move(permuted)) : Datum();
  };
  const CppType indices = CppType::ListOf(CppType::Number(NumberType::Of<int64_t>()));
  return Term::Call("applyPermutation", list.type(), permute, {list, Convert(order, indices)});
}

// Of two numbers of one type. Where neither is less, both give the first.
Term Extreme(StringRef name, const Term& a, const Term& b) {
  if (!a.type().is_number() || a.type() != b.type()) return Term::Opaque(name);
  const auto pick = [op = name == "min" ? "<" : ">", type = a.type().number](Context&, Args x) {
    return Compare(op, type, x[1], x[0]) ? x[1] : x[0];
  };
  return Term::Call(name, a.type(), pick, {a, b});
}

// The helpers that mlir-tblgen writes for an enum of flags.
Term OnFlags(StringRef name, const Term& flags, const Term& others) {
  const auto holds_any = [](const Term& term) { return Cast(term, CppType::Bool()); };
  if (name == "bitEnumSet") return ApplyBinary("|", flags, others);
  if (name == "bitEnumClear") return ApplyBinary("&", flags, ApplyUnary('~', others));
  if (name == "bitEnumContainsAny") return holds_any(ApplyBinary("&", flags, others));
  if (name != "bitEnumContainsAll") return Term::Opaque(name);
  const auto holds_all = [](Context&, Args x) {
    return Datum::Bool((*x[0].integer() & *x[1].integer()) == *x[1].integer());
  };
  return Term::Call(name, CppType::Bool(), holds_all, {flags, Convert(others, flags.type())});
}

std::optional<Term> CallOnOne(StringRef name, const Term& argument) {
  if (name == "seq") return Sequence(DefaultValue(argument.type()), argument);
  if (name == "size") return CallLibrary(".size", AsList(argument));
  if (name == "hasSingleElement") {
    const Term one = Term::Constant(CppType::Number({}), int64_t{1});
    return ApplyBinary("==", CallLibrary(".size", AsList(argument)), one);
  }
  if (name == "is_sorted") return IsSorted(AsList(argument));
  if (name == "all_equal") return AllEqual(AsList(argument));
  if (name == "reverse") return Reverse(AsList(argument));
  if (name == "to_vector") return AsList(argument);
  return std::nullopt;
}

std::optional<Term> CallTemplate(StringRef name, llvm::ArrayRef<Term> x) {
  if (x.empty() || !llvm::all_of(x, [](const Term& term) { return static_cast<bool>(term); })) {
    return std::nullopt;
  }
  if (name.starts_with(".") && x[0].type().element) {
    return CallListMethod(name.drop_front(), x[0], x.drop_front());
  }
  if (name == "drop_begin" || name == "drop_end") {
    const Term list = AsList(x[0]);
    return list ? CallListMethod(name == "drop_end" ? "drop_back" : "drop_front", list,
                                 x.drop_front())
                : list;
  }
  if (x.size() == 1) return CallOnOne(name, x[0]);
  if (x.size() != 2) return std::nullopt;
  if (name == "seq") return Sequence(x[0], x[1]);
  if (name == "applyPermutation") return Permute(AsList(x[0]), x[1]);
  if (name == "equal") return ApplyBinary("==", AsList(x[0]), AsList(x[1]));
  if (name == "min" || name == "max") return Extreme(name, x[0], x[1]);
  if (name.starts_with("bitEnum") && x[0].type().flags != 0) return OnFlags(name, x[0], x[1]);
  return std::nullopt;
}

}  // namespace

Term CallLibrary(StringRef name, llvm::ArrayRef<Term> arguments) {
  if (std::optional<Term> call = CallTemplate(name, arguments)) return *call;
  std::vector<Overload> overloads;
  for (const auto entries :
       {ElementsLibrary(), AttributeLibrary(), OpLibrary(), TypeLibrary(), NumberLibrary()}) {
    for (const LibraryEntry& entry : entries) {
      if (StringRef(entry.name) == name) overloads.push_back(entry.make());
    }
  }
  return CallOverload(name, overloads, arguments);
}

CppType SignednessType() {
  return {.kind = TypeKind::kEnum,
          .number = NumberType::Of<uint32_t>(),
          .name = "::mlir::IntegerType::SignednessSemantics"};
}

}  // namespace graft::internal::cpp
