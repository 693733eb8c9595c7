// The dialects that every context knows.

#ifndef GRAFT_IR_DIALECTS_BUILT_IN_H_
#define GRAFT_IR_DIALECTS_BUILT_IN_H_

#include "ir/context.h"

namespace graft::internal {

void RegisterBuiltInDialects(Context& context);

void DefineArith(Dialect& dialect);
void DefineBuiltin(Dialect& dialect);
void DefineCf(Dialect& dialect);
void DefineFunc(Dialect& dialect);
void DefineIndex(Dialect& dialect);
void DefineMath(Dialect& dialect);
void DefineMemRef(Dialect& dialect);
void DefineScf(Dialect& dialect);
void DefineTensor(Dialect& dialect);
void DefineUb(Dialect& dialect);

}  // namespace graft::internal

#endif  // GRAFT_IR_DIALECTS_BUILT_IN_H_
