// How messages name what a rule works with.

#ifndef GRAFT_INTERPRETER_WORDING_H_
#define GRAFT_INTERPRETER_WORDING_H_

#include <string>
#include <string_view>

#include "interpreter/entity.h"

namespace graft::internal {

// Whether a type or an attribute is too long to show.
bool IsLarge(const Storage* node);
// As they are printed, unless that is very long.
std::string BriefText(Attribute attribute);
std::string BriefText(Type type);

// The native that applies the operator which its first argument names.
inline constexpr std::string_view kApplyOperator = "data.apply";

// The operator, such as "+", that a native stands for. Empty if there is none.
std::string_view SignOfNative(std::string_view name);

// What a rule writes where it calls this native, as the subject of a sentence: "'inline'" or
// "indexing". Empty for a native that rules call by its name. `first` is the first argument of the
// call, if that is an attribute.
std::string FormOfNative(std::string_view name, Attribute first = {});

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_WORDING_H_
