#include "python/core/bytes.h"

#include <pybind11/stl.h>

#include <optional>
#include <string>

#include "ir/bytecode/writer.h"
#include "ir/elements.h"
#include "ir/resources.h"
#include "llvm/Support/raw_ostream.h"
#include "python/core/queries.h"

namespace graft::python {
namespace {

namespace py = pybind11;

// A read-only buffer that keeps its context, and so its bytes, alive.
struct Buffer {
  SessionPtr session;
  std::string_view bytes;
};

// Empty for a resource that has no data.
std::optional<std::string_view> RawDataOf(const Node& node) {
  const Attribute attribute(node.storage);
  if (const auto array = attribute.As<DenseArrayAttr>()) return array.raw_data();
  internal::Resources& resources = node.session->context().resources();
  internal::DataView data;
  if (const auto resource = attribute.As<DenseResourceElementsAttr>()) {
    const std::optional<internal::Blob> blob = resources.FindBlob(resource.key());
    if (!blob) return std::nullopt;
    data = blob->data;
  } else {
    data = node.As<DenseElementsAttr>(*node.session).data();
  }
  if (data.form() == internal::DataView::Form::kBytes) return data.stored();
  // Digits are decoded once.
  return resources.bulk.Intern(data, /*is_lasting=*/true)->bytes();
}

py::bytes BytecodeOf(const Handle& op, std::optional<uint32_t> version) {
  Operation* root = op.op();
  if (!op.tree()->is_verified()) Verify(op);
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  Session::Call([&] { Check(WriteBytecode(*root, out, {version.value_or(kBytecodeVersion)})); });
  return bytes;
}

}  // namespace

void DefineBytes(py::module_& module) {
  py::class_<Buffer>(module, "Buffer", py::module_local(), py::buffer_protocol())
      .def_buffer([](const Buffer& buffer) {
        return py::buffer_info(reinterpret_cast<const uint8_t*>(buffer.bytes.data()),
                               std::ssize(buffer.bytes));
      });
  module.def("raw_data", [](const Node& node) -> py::object {
    const std::optional<std::string_view> bytes = RawDataOf(node);
    if (!bytes) return py::none();
    return py::memoryview(py::cast(Buffer{node.session, *bytes}));
  });
  module.def("bytecode_of", BytecodeOf);
}

}  // namespace graft::python
