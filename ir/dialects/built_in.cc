#include "ir/dialects/built_in.h"

#include <string_view>
#include <utility>

#include "ir/dialect.h"

namespace graft::internal {

void RegisterBuiltInDialects(Context& context) {
  static constexpr std::pair<std::string_view, void (*)(Dialect&)> kDialects[] = {
      {"arith", DefineArith},   {"builtin", DefineBuiltin}, {"cf", DefineCf},
      {"func", DefineFunc},     {"index", DefineIndex},     {"math", DefineMath},
      {"memref", DefineMemRef}, {"scf", DefineScf},         {"tensor", DefineTensor},
      {"ub", DefineUb},
  };
  for (const auto& [name, define] : kDialects) {
    context.RegisterDialect(name, [define](Dialect& dialect) {
      define(dialect);
      dialect.set_complete(true);
    });
  }
}

}  // namespace graft::internal
