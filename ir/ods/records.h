// Reads fields of TableGen records. Unlike TableGen's own accessors these never end the process: a
// null record, or a field that is missing, unset or of another type, reads as empty.

#ifndef GRAFT_IR_ODS_RECORDS_H_
#define GRAFT_IR_ODS_RECORDS_H_

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "llvm/TableGen/Record.h"

namespace graft::internal {

bool IsA(const llvm::Record* record, llvm::StringRef class_name);
// Without the white space around it.
llvm::StringRef Text(const llvm::Record* record, llvm::StringRef field);
// Of a bit or an int.
int64_t Number(const llvm::Record* record, llvm::StringRef field, int64_t otherwise = 0);
const llvm::Record* Def(const llvm::Record* record, llvm::StringRef field);
std::vector<const llvm::Record*> Defs(const llvm::Record* record, llvm::StringRef field);
std::vector<std::string> Texts(const llvm::Record* record, llvm::StringRef field);
// The arguments of a dag that are records, with their names.
std::vector<std::pair<const llvm::Record*, std::string>> Arguments(const llvm::Record* record,
                                                                   llvm::StringRef field);

// "arith.addi", for a record of class Op.
std::string OpNameOf(const llvm::Record& op);
// "AddIOp", for `::mlir::arith::AddIOp`.
llvm::StringRef Unqualified(llvm::StringRef cpp_name);
// Whether C++ code in or around a namespace could mean `qualified` by `written`.
bool MayName(llvm::StringRef written, llvm::StringRef qualified);
// The C++ expression that a record of class Pred stands for.
std::string PredicateCode(const llvm::Record* predicate);
std::string ReplaceAll(llvm::StringRef text, llvm::StringRef from, llvm::StringRef to);

}  // namespace graft::internal

#endif  // GRAFT_IR_ODS_RECORDS_H_
