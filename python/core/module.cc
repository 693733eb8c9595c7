// The extension module graft._core. graft/_core.pyi gives its types, and the package its public
// face.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "ir/version.h"
#include "python/core/bytes.h"
#include "python/core/command_line.h"
#include "python/core/dialects.h"
#include "python/core/edits.h"
#include "python/core/natives.h"
#include "python/core/patterns.h"
#include "python/core/queries.h"

namespace graft::python {
namespace {

namespace py = pybind11;

void TranslateError(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    const py::object raised = py::module_::import("graft._diagnostics")
                                  .attr("make_error")(py::bytes(error.what()), TakeDiagnostics());
    PyErr_SetObject(py::type::handle_of(raised).ptr(), raised.ptr());
  }
}

Dispatch DispatchTo(const py::function& function) {
  return [&](int64_t number, const Handle& root, const std::vector<Entities>& arguments) {
    const py::tuple all = py::make_tuple(number, root, arguments);
    PyObject* returned = nullptr;
    CallInterpreter([&] { returned = PyObject_CallObject(function.ptr(), all.ptr()); });
    if (!returned) throw py::error_already_set();
    const auto result = py::reinterpret_steal<py::object>(returned);
    if (py::isinstance<py::bytes>(result)) throw NativeFailure{result.cast<std::string>()};
    return result.cast<std::optional<std::vector<Entities>>>();
  };
}

// Pickle's oldest protocols would make an instance with nothing in it.
py::object RefuseToPickle(const py::object& /*self*/, int /*protocol*/) {
  throw py::type_error("graft's objects cannot be pickled or deep-copied; use their text");
}

template <typename... Types>
py::class_<Types...> DefineClass(py::module_& module, const char* name) {
  // Local, so that they cannot clash with another library's classes of the same name.
  py::class_<Types...> defined(module, name, py::module_local());
  defined.def("__reduce_ex__", RefuseToPickle);
  return defined;
}

void DefineNodes(py::module_& module) {
  DefineClass<Node>(module, "Node")
      .def("class_name", &Node::ClassName)
      .def("address", [](const Node& node) { return reinterpret_cast<uintptr_t>(node.storage); })
      .def("print", [](const Node& node) { return py::bytes(node.Print()); })
      .def("parts",
           [](const Node& node) {
             const Parts parts = PartsOf(node);
             return py::make_tuple(parts.nodes, parts.numbers, py::bytes(parts.bytes));
           })
      .def("num_elements", NumElements)
      .def("element", static_cast<Node (*)(const Node&, int64_t)>(ElementOf));
  DefineClass<Session, SessionPtr>(module, "Session")
      .def(py::init())
      .def("load_dialect", LoadDialect)
      .def("disable_dialect", DisableDialect)
      .def("dialect_names", DialectNames)
      .def("describe_dialect", DescribeDialect)
      .def("enum_case", EnumCase)
      .def("make_node", MakeNode)
      .def("parse_node", ParseNode)
      .def("parse",
           [](const SessionPtr& session, const py::bytes& text, std::string_view name,
              uint32_t jobs) {
             return Parse(
                 session,
                 session->Borrow(std::make_shared<py::bytes>(text), std::string_view(text), name),
                 jobs);
           })
      .def("parse_file", python::ParseFile);
}

void DefineHandles(py::module_& module) {
  DefineClass<Handle>(module, "Handle")
      .def("is_same", [](const Handle& a, const Handle& b) { return a == b; })
      .def("hash", &Handle::Hash)
      .def("kind", [](const Handle& handle) { return static_cast<int>(handle.kind()); })
      .def("is_erased", &Handle::IsErased)
      .def("name", [](const Handle& op) { return py::bytes(op.op()->name().str()); })
      .def("index", [](const Handle& value) { return value.value().index(); })
      .def("has_uses", [](const Handle& value) { return value.value().has_uses(); })
      .def("has_one_use", [](const Handle& value) { return value.value().HasOneUse(); })
      .def("count", Count)
      .def("item", Item)
      .def("items", Items)
      .def("children", Children)
      .def("parent", Parent)
      .def("neighbour", Neighbour)
      .def("terminator", Terminator)
      .def("uses", Uses)
      .def("is_before", IsBefore)
      .def("type", TypeOf)
      .def("location", LocationOf)
      .def("attribute", GetAttribute)
      .def("attribute_names", AttributeNames)
      .def("verify", Verify)
      .def("print",
           [](const Handle& op, bool generic, bool debug_info, bool local_scope, uint32_t jobs,
              bool preserve_text, bool is_private) {
             const auto text =
                 Print(op, {generic, debug_info, local_scope, jobs, preserve_text}, is_private);
             PyObject* decoded =
                 PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape");
             if (!decoded) throw py::error_already_set();
             return py::reinterpret_steal<py::str>(decoded);
           })
      .def("create", Create)
      .def("clone", Clone)
      .def("move", Move)
      .def("erase", Erase)
      .def("replace", Replace)
      .def("replace_uses", ReplaceUses)
      .def("set_operand", SetOperand)
      .def("set_successor", SetSuccessor)
      .def("set_attribute", SetAttribute)
      .def("set_location", SetLocation)
      .def("set_type", SetType)
      .def("append_block", AppendBlock)
      .def("add_argument", AddArgument)
      .def("erase_argument", EraseArgument)
      .def("move_blocks", MoveRegion)
      .def("clone_blocks", CloneRegion)
      .def("split_block", SplitBlock)
      .def("move_block", MoveBlock)
      .def("inline_block", InlineBlock)
      .def("insert_symbol", InsertSymbol);
  module.def("new_module", NewModule);
}

void DefinePatterns(py::module_& module) {
  DefineClass<Patterns, std::shared_ptr<Patterns>>(module, "Patterns")
      .def(py::init<SessionPtr>())
      .def("add_include_dir", &Patterns::AddIncludeDir)
      .def("stubs", [](const Patterns& patterns,
                       int language) { return py::bytes(patterns.Stubs(language)); })
      .def("add_native", &Patterns::AddNative)
      .def("add_pattern", &Patterns::AddPattern)
      .def("add_folder", &Patterns::AddFolder)
      .def("add_text", &Patterns::AddText)
      .def("compile", &Patterns::Compile)
      .def("describe", &Patterns::Describe)
      .def("prove",
           [](const Patterns& patterns, const Patterns* meanings,
              std::optional<std::vector<uint32_t>> widths, uint32_t index_width, std::string solver,
              int64_t milliseconds, std::string query_folder, uint32_t jobs) {
             return patterns.Prove({.widths = widths ? *std::move(widths) : ProofOptions().widths,
                                    .index_width = index_width,
                                    .solver = std::move(solver),
                                    .time_limit = std::chrono::milliseconds(milliseconds),
                                    .query_folder = std::move(query_folder),
                                    .jobs = jobs},
                                   meanings);
           })
      .def("check",
           [](const Patterns& patterns, const Handle& scratch, const py::function& dispatch,
              uint8_t driver) {
             return patterns.Lint(scratch, Driver{driver}, DispatchTo(dispatch));
           })
      .def("apply", [](const Patterns& patterns, const Handle& op, const py::function& dispatch,
                       uint8_t driver, bool top_down, uint32_t max_iterations,
                       std::optional<uint64_t> max_rewrites, std::optional<uint64_t> stop_after,
                       uint32_t jobs, bool trace, bool stats, std::vector<std::string> explain,
                       std::optional<uint32_t> line, bool fold, bool cse) {
        return patterns.Apply(op,
                              {Driver{driver}, top_down, max_iterations, max_rewrites, stop_after,
                               jobs, trace, stats, std::move(explain), line, fold, cse},
                              DispatchTo(dispatch));
      });
  module.def("run_command_line", [](std::vector<std::string> words, const Handle& scratch,
                                    const py::function& load, const py::function& dispatch) {
    const auto load_file = [&](const std::string& path, const std::shared_ptr<Patterns>& patterns) {
      return load(py::bytes(path), patterns).cast<bool>();
    };
    return RunCommandLine(std::move(words), scratch, load_file, DispatchTo(dispatch));
  });
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(TranslateError);
  module.attr("VERSION") = kVersion;
  module.def("take_diagnostics", TakeDiagnostics);
  DefineNodes(module);
  DefineHandles(module);
  DefinePatterns(module);
  DefineBytes(module);
}

}  // namespace graft::python
