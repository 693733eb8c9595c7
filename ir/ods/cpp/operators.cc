#include "ir/ods/cpp/operators.h"

#include <utility>

#include "ir/ods/cpp/conversions.h"
#include "ir/ods/cpp/library.h"
#include "llvm/ADT/STLExtras.h"

namespace graft::internal::cpp {
namespace {

using llvm::StringRef;
using Args = llvm::ArrayRef<Datum>;
using TypeKind = CppType::Kind;

bool IsComparison(StringRef op) {
  return llvm::is_contained({"==", "!=", "<", "<=", ">", ">="}, op);
}

// Both operands are held as the left one's type is.
Term OnScalars(StringRef op, const Term& left, const Term& right) {
  const bool compares = IsComparison(op);
  const auto apply = [op = op.str(), compares, type = left.type().number](Context&, Args x) {
    return compares ? Datum::Bool(Compare(op, type, x[0], x[1])) : Calculate(op, type, x[0], x[1]);
  };
  return Term::Call(op, compares ? CppType::Bool() : left.type(), apply, {left, right});
}

Term Promoted(const Term& number) {
  return Convert(number, CppType::Number(Promote(number.type().number)));
}

Term OnNumbers(StringRef op, const Term& left, const Term& right) {
  const CppType common = CppType::Number(CommonType(left.type().number, right.type().number));
  if (!common.is_integer() && llvm::is_contained({"%", "&", "|", "^", "<<", ">>"}, op)) {
    return Term::Opaque(op);
  }
  if (op == "<<" || op == ">>") return OnScalars(op, Promoted(left), right);
  return OnScalars(op, Convert(left, common), Convert(right, common));
}

// Whether `==` on them compares what a Datum holds.
bool HaveEquality(const CppType& a, const CppType& b) {
  if (a.element && b.element) return HaveEquality(*a.element, *b.element);
  if (a.is_nullable()) return a.kind == b.kind;
  return a == b &&
         llvm::is_contained(
             {TypeKind::kNumber, TypeKind::kEnum, TypeKind::kString, TypeKind::kValue}, a.kind);
}

bool AreEqual(const Datum& a, const Datum& b) {
  if (a.list()) return b.list() && llvm::equal(*a.list(), *b.list(), AreEqual);
  const auto holds_equal = [&]<typename T>(const T* left) {
    return left && b.Get<T>() && *left == *b.Get<T>();
  };
  return holds_equal(a.integer()) || holds_equal(a.Get<double>()) || holds_equal(a.string()) ||
         holds_equal(a.Get<Type>()) || holds_equal(a.Get<Attribute>()) ||
         holds_equal(a.Get<Value>()) || holds_equal(a.Get<const Operation*>());
}

// Converts one of them to the type of the other, if that can be done.
void Unify(Term& a, Term& b) {
  if (const Term converted = Convert(b, a.type())) {
    b = converted;
  } else if (const Term other = Convert(a, b.type())) {
    a = other;
  }
}

Term Equality(StringRef op, Term left, Term right) {
  if (!HaveEquality(left.type(), right.type())) Unify(left, right);
  if (!HaveEquality(left.type(), right.type())) return Term::Opaque(op);
  const auto compare = [wants_equal = op == "=="](Context&, Args x) {
    return Datum::Bool(AreEqual(x[0], x[1]) == wants_equal);
  };
  return Term::Call(op, CppType::Bool(), compare, {left, right});
}

Term Subscript(const Term& list, const Term& index) {
  if (!list) return list;
  const auto element = [](Context&, Args x) {
    const auto at = static_cast<uint64_t>(*x[1].integer());
    return at < x[0].list()->size() ? (*x[0].list())[at] : Datum();
  };
  return Term::Call("[]", *list.type().element, element,
                    {list, Convert(index, CppType::Number(NumberType::Of<uint64_t>()))});
}

}  // namespace

Term ApplyUnary(char op, const Term& operand) {
  const CppType& type = operand.type();
  if (op == '!') {
    const auto negate = [](Context&, Args x) { return Datum::Bool(x[0].is_false()); };
    return Term::Call("!", CppType::Bool(), negate, {ConvertToBool(operand)});
  }
  // The complement of flags keeps to those that exist.
  if (op == '~' && type.flags != 0) {
    const auto complement = [flags = type.flags](Context&, Args x) {
      return Datum(static_cast<int64_t>(~static_cast<uint64_t>(*x[0].integer()) & flags));
    };
    return Term::Call("~", type, complement, {operand});
  }
  if (!type.is_number()) return CallLibrary(StringRef(&op, 1), {operand});
  const auto integer = [](int64_t value) { return Term::Constant(CppType::Number({}), value); };
  if (op == '+') return Promoted(operand);
  if (op == '~') return OnNumbers("^", operand, integer(-1));
  if (type.is_integer()) return OnNumbers("-", integer(0), operand);
  const auto negate = [](Context&, Args x) { return Datum(-std::get<double>(x[0])); };
  return Term::Call("-", type, negate, {operand});
}

Term ApplyBinary(StringRef op, const Term& left, const Term& right) {
  if (!left || !right) return left ? right : left;
  if (op == "[]") return Subscript(AsList(left), right);
  const CppType &a = left.type(), &b = right.type();
  if (a.is_number() && b.is_number()) return OnNumbers(op, left, right);
  if (a.kind == TypeKind::kEnum && a == b &&
      (IsComparison(op) || (a.flags != 0 && llvm::is_contained({"|", "&", "^"}, op)))) {
    return OnScalars(op, left, right);
  }
  const bool is_equality = op == "==" || op == "!=";
  if (is_equality && a.is_number() && b.kind == TypeKind::kAPInt) {
    return CallLibrary(op, {right, left});
  }
  const bool is_big = a.kind == TypeKind::kAPInt || a.kind == TypeKind::kAPFloat;
  return is_equality && !is_big ? Equality(op, left, right) : CallLibrary(op, {left, right});
}

Term ApplyChoice(const Term& condition, const Term& if_true, const Term& if_false) {
  Term a = if_true, b = if_false;
  if (!a || !b) return a ? b : a;
  if (a.type().is_number() && b.type().is_number() && a.type() != b.type()) {
    a = Convert(a, CppType::Number(CommonType(a.type().number, b.type().number)));
  } else if (a.type().DerivesFrom(b.type())) {
    a = a.As(b.type());
  }
  Unify(a, b);
  if (a.type() != b.type() || a.type().kind == TypeKind::kBraces) return Term::Opaque("?:");
  return Term::Choice(ConvertToBool(condition), a, b);
}

}  // namespace graft::internal::cpp
