#include "ir/folding.h"

#include "ir/elements.h"

namespace graft::internal {

Attribute ValueOfConstant(const Operation& op) {
  const auto inherent =
      op.properties() ? op.properties().As<DictionaryAttr>() : op.discardable_attributes();
  const Attribute value =
      inherent.entries().size() == 1 ? inherent.entries()[0].value : inherent.Find("value");
  const bool is_data = value.Is<IntegerAttr>() || value.Is<FloatAttr>() || value.Is<ElementsAttr>();
  // Quantised data, for one, has another type than its op.
  const bool fits = is_data ? value.As<TypedAttr>().type() == op.result(0).type() : bool{value};
  return fits ? value : UnitAttr::Get(op.context());
}

}  // namespace graft::internal
