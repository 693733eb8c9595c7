#include "rewrite/natives/built_in.h"

namespace graft::internal {

void AddBuiltInNatives(Natives& natives) {
  AddNumberNatives(natives);
  AddAttributeNatives(natives);
  AddIrNatives(natives);
  AddRuleNatives(natives);
  AddOperatorNatives(natives);
  AddListNatives(natives);
  AddDataNatives(natives);
  AddFieldNatives(natives);
  AddRegionNatives(natives);
  AddSymbolNatives(natives);
  AddConversionNatives(natives);
  natives.MarkAsBuiltIn();
}

}  // namespace graft::internal
