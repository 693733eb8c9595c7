// Data goes to Python as JSON, which keeps templates out of the bindings.

#ifndef GRAFT_PYTHON_CORE_JSON_H_
#define GRAFT_PYTHON_CORE_JSON_H_

#include <string>

#include "ir/diagnostics.h"
#include "ir/place.h"
#include "llvm/Support/JSON.h"

namespace graft::python {

// Writes one object. Bytes that are not UTF-8 become U+FFFD.
class Json : public llvm::json::OStream {
 public:
  template <typename Fill>
  static std::string Of(Fill fill) {
    std::string text;
    llvm::raw_string_ostream out(text);
    Json json(out);
    json.object([&] { fill(json); });
    return text;
  }

  // Each writes a field of the object in hand.
  void Text(llvm::StringRef key, llvm::StringRef text) {
    attribute(key, llvm::json::fixUTF8(text));
  }
  void Where(llvm::StringRef key, const Place& place) {
    if (place.file.empty()) return attribute(key, nullptr);
    attributeObject(key, [&] {
      Text("file", place.file);
      attribute("line", place.line);
      attribute("column", place.column);
    });
  }
  template <typename Items>
  void Texts(llvm::StringRef key, const Items& items) {
    attributeArray(key, [&] {
      for (const auto& item : items) value(llvm::json::fixUTF8(item));
    });
  }
  // `fill` writes the fields of an item.
  template <typename Items, typename Fill>
  void Objects(llvm::StringRef key, const Items& items, Fill fill) {
    attributeArray(key, [&] {
      for (const auto& item : items) object([&] { fill(item); });
    });
  }

  void FieldsOf(graft::Context& context, const Diagnostic& diagnostic) {
    Text("severity", NameOf(diagnostic.severity));
    Text("message", diagnostic.message);
    Text("text", llvm::StringRef(diagnostic.Render(context)).drop_back());
    Where("location", PlaceOf(context, diagnostic.location));
    Objects("notes", diagnostic.notes, [&](const Diagnostic& note) { FieldsOf(context, note); });
  }

 private:
  using OStream::OStream;
};

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_JSON_H_
