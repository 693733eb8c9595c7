// Natives for the C++ in TableGen files that graft can evaluate itself; see
// ir/ods/cpp/expression.h.

#ifndef GRAFT_PDL_FRONT_END_CODE_NATIVES_H_
#define GRAFT_PDL_FRONT_END_CODE_NATIVES_H_

#include <optional>
#include <string_view>
#include <vector>

#include "interpreter/natives.h"
#include "ir/ods/cpp/expression.h"
#include "ir/op_definition.h"

namespace graft::internal {

// An understood expression, and the types of its variables, which are the native's arguments.
struct EvaluatedCode {
  Expression expression;
  std::vector<CppType> parameters;
  // The property that its value is for, if any.
  std::optional<AttributeDefinition> stored_as;
};

// What C++ sees of a handle of this kind, if nothing more is known of it.
CppType CppTypeOf(EntityKind kind);
// The inverse. Empty if no handle holds such a thing.
std::optional<EntityKind> KindOfHandle(const CppType& type);
// Whether it is a number, a string, or a list of those or of attributes.
bool IsData(const CppType& type);
// What stands for a value of the code: an attribute itself, `#graft.absent` for a null one, and for
// data an i1, i64, ui64 or f64, a string or an array. Null if the value is unknown.
Attribute ToAttribute(Context& context, const EvaluatedCode& code, const Datum& value);

NativeOptions CodeOptions();

// The constraint does not hold where the expression has no value: for arguments for which C++
// leaves it undefined, or which are of a dialect that graft has no definition of.
void AddCodeConstraint(Natives& natives, std::string_view name, EvaluatedCode code);
// The native gives the expression's value. Where there is none, a constraint does not hold and a
// rewrite fails.
void AddCodeFunction(Natives& natives, std::string_view name, EvaluatedCode code,
                     bool is_constraint);

}  // namespace graft::internal

#endif  // GRAFT_PDL_FRONT_END_CODE_NATIVES_H_
