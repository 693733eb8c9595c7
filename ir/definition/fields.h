// The named parts of types and attributes, built-in or of a dialect. docs/rule-language.md lists
// them. Throughout, a type goes as a TypeAttr.

#ifndef GRAFT_IR_DEFINITION_FIELDS_H_
#define GRAFT_IR_DEFINITION_FIELDS_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "ir/definition/node_definition.h"

namespace graft::internal {

// Case and underscores do not count, so `lhs_batching_dims` is `lhsBatchingDims`.
bool IsSameField(std::string_view a, std::string_view b);

// "tensor", "affine_map" or "stablehlo.dot". Empty if it is of no class that has a name.
std::string ClassNameOf(Attribute node);
// The fields that an instance is built from, which may be none. Empty if there is no such class.
std::optional<std::vector<std::string>> FieldsOfClass(Context& context, Family family,
                                                      std::string_view name);
// All that can be read of some built-in type, or attribute.
std::vector<std::string> BuiltInFields(Family family);
std::vector<std::string_view> BuiltInClassNames(Family family);
// The names of its cases, if the attribute is an enum.
std::vector<std::string> CasesOf(Context& context, const AttributeDefinition& declared);

// Null if it has none of that name, or that one is absent. An attribute also has the fields of its
// type.
Attribute GetField(Attribute node, std::string_view name);
// Each value is fitted to its field, as by FitAttribute.
absl::StatusOr<Attribute> WithFields(Attribute node, DictionaryAttr fields);
absl::StatusOr<Attribute> BuildFromFields(Context& context, Family family, std::string_view name,
                                          DictionaryAttr fields);

}  // namespace graft::internal

#endif  // GRAFT_IR_DEFINITION_FIELDS_H_
