// Bytecode, and the raw data of attributes.

#ifndef GRAFT_PYTHON_CORE_BYTES_H_
#define GRAFT_PYTHON_CORE_BYTES_H_

#include <pybind11/pybind11.h>

namespace graft::python {

// Adds the functions `write_bytecode` and `raw_data`.
void DefineBytes(pybind11::module_& module);

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_BYTES_H_
