// The `index` dialect.

#include "ir/dialects/index/index.h"

#include "ir/context.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/op_table.h"
#include "ir/dialects/common/vocabulary.h"
#include "ir/support/str_cat.h"

namespace graft::internal {
namespace {

using enum Trait;

std::string VerifyIndexCast(const Operation& op) {
  const Type from = op.operand(0).type();
  const Type to = op.result(0).type();
  if (from.Is<IndexType>() != to.Is<IndexType>()) return {};
  return StrCat("cannot cast ", from, " to ", to, ": one must be index and the other an integer");
}

int64_t ConstantValue(const Operation& op) {
  return InherentAttribute(op, 0).As<IntegerAttr>().ToInt64();
}

}  // namespace

void DefineIndex(Dialect& dialect) {
  OpTable table(dialect);
  DefineIndexFolds(table);
  table.EnumClass("cmp_predicate", [] {
    EnumDefinition predicates = Cases("eq ne slt sle sgt sge ult ule ugt uge");
    predicates.is_bracketed = false;
    return predicates;
  });
  table.DefineAttribute("index_attr", IntegerKind(IndexType::Get(dialect.context())));
  table.DefineType("integer", "an integer or index",
                   [](Type type) { return type.Is<IntegerType>() || type.Is<IndexType>(); });

  constexpr std::string_view kBinary = "lhs,rhs:index -> result:index";
  constexpr std::string_view kFormat = "$lhs `,` $rhs attr-dict";
  table.Op("add and maxs maxu mins minu mul or xor", kBinary, kPure | kCommutative, kFormat);
  table.Op("ceildivs ceildivu divs divu floordivs rems remu shl shrs shru sub", kBinary, kPure,
           kFormat);
  table
      .Op("casts castu", "input:integer -> output:integer", kPure,
          "$input attr-dict `:` type($input) `to` type($output)")
      .Verify(VerifyIndexCast);
  table.Op("cmp", "pred:#index.cmp_predicate lhs,rhs:index -> result:i1", kPure,
           "`` $pred `(` $lhs `,` $rhs `)` attr-dict");
  table.Op("sizeof", "-> result:index", kPure, "attr-dict");
  table
      .Op("constant", "value:index_attr -> result:index", kPure | kConstantLike, "attr-dict $value")
      .NameResults([](const Operation& op, ValueNamer set_name) {
        set_name(op.result(0), StrCat("idx", ConstantValue(op)));
      });
  table.Op("bool.constant", "value:bool -> result:i1", kPure | kConstantLike, "attr-dict $value")
      .NameResults([](const Operation& op, ValueNamer set_name) {
        set_name(op.result(0), ConstantValue(op) ? "true" : "false");
      });
}

}  // namespace graft::internal
