#include "python/core/bytes.h"

#include <pybind11/stl.h>

#include <algorithm>
#include <exception>
#include <functional>
#include <optional>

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

// Hands on what it is given in pieces of a bounded size. It stops at the first exception.
class PieceStream final : public llvm::raw_ostream {
 public:
  explicit PieceStream(const py::function& write) : write_(write) { SetBufferSize(kPieceSize); }

  void Finish() {
    flush();
    if (thrown_) std::rethrow_exception(thrown_);
  }

 private:
  static constexpr size_t kPieceSize = 1 << 20;

  void write_impl(const char* data, size_t size) override {
    position_ += size;
    try {
      for (size_t done = 0; done < size && !thrown_; done += kPieceSize) {
        const py::bytes piece(data + done, std::min(size - done, kPieceSize));
        PyObject* returned = nullptr;
        CallInterpreter([&] { returned = PyObject_CallOneArg(write_.ptr(), piece.ptr()); });
        if (!returned) throw py::error_already_set();
        Py_DECREF(returned);
      }
    } catch (...) {
      thrown_ = std::current_exception();
    }
  }
  uint64_t current_pos() const override { return position_; }

  const py::function& write_;
  uint64_t position_ = 0;
  std::exception_ptr thrown_;
};

// `write` may do anything to the IR, which has been encoded by then.
void StreamBytecode(const Handle& op, std::optional<uint32_t> version, const py::function& write) {
  Operation* root = op.op();
  if (!op.tree()->is_verified()) Verify(op);
  std::function<void(llvm::raw_ostream&)> emit;
  Session::Call(
      [&] { emit = Check(internal::EncodeBytecode(*root, {version.value_or(kBytecodeVersion)})); });
  PieceStream out(write);
  emit(out);
  out.Finish();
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
  module.def("write_bytecode", StreamBytecode);
}

}  // namespace graft::python
