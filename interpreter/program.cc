#include "interpreter/program.h"

#include <algorithm>

#include "ir/support/str_cat.h"

namespace graft::internal {

std::string Describe(StringAttr pattern_name) {
  return pattern_name ? StrCat("pattern @", pattern_name.value()) : "unnamed pattern";
}

std::string_view KeywordOfFunction(std::string_view name) {
  const size_t end = name.find('#');
  const bool is_numbered =
      end != name.npos && name.find_first_not_of("0123456789.", end + 1) == name.npos;
  return is_numbered ? name.substr(0, end) : "";
}

const FunctionInfo* Program::FindFunction(std::string_view name) const {
  const auto found = std::ranges::lower_bound(
      functions, name, {}, [](const FunctionInfo& function) { return function.name.value(); });
  return found != functions.end() && found->name.value() == name ? &*found : nullptr;
}

Location Program::LocationOf(uint32_t pc) const {
  const auto after = std::ranges::upper_bound(source_map, pc, {}, &SourceMapEntry::pc);
  return after == source_map.begin() ? Location() : after[-1].location;
}

}  // namespace graft::internal
