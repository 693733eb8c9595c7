#include "tools/lsp/untitled.h"

#include <string>
#include <utility>

namespace graft::lsp {
namespace {

namespace json = llvm::json;

// A stand-in is this, followed by the client's URI.
constexpr llvm::StringLiteral kPrefix = "file:///.graft-untitled/";

// As VS Code and Neovim name such a buffer.
bool IsUntitled(llvm::StringRef uri) { return uri.starts_with("untitled:") || uri == "file://"; }

std::string Restored(llvm::StringRef text) {
  text.consume_front(kPrefix);
  return text.str();
}

}  // namespace

json::Value WithStandIn(json::Value params) {
  json::Object* fields = params.getAsObject();
  json::Object* document = fields ? fields->getObject("textDocument") : nullptr;
  const llvm::StringRef uri = document ? document->getString("uri").value_or("") : "";
  if (IsUntitled(uri)) (*document)["uri"] = (kPrefix + uri).str();
  return params;
}

json::Value WithoutStandIns(json::Value message) {
  if (const auto text = message.getAsString()) return Restored(*text);
  if (json::Array* elements = message.getAsArray()) {
    for (json::Value& each : *elements) each = WithoutStandIns(std::move(each));
  }
  if (!message.getAsObject()) return message;
  // The keys of a workspace edit are URIs too.
  json::Object restored;
  for (auto& [key, value] : *message.getAsObject()) {
    restored[Restored(key)] = WithoutStandIns(std::move(value));
  }
  return restored;
}

}  // namespace graft::lsp
