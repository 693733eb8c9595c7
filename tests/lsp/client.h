// Scripts a session with the language server, in this process.

#ifndef GRAFT_TESTS_LSP_CLIENT_H_
#define GRAFT_TESTS_LSP_CLIENT_H_

#include <cstdio>
#include <string>
#include <vector>

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "tools/lsp/server.h"

namespace graft::test {

class Client {
 public:
  using Json = llvm::json::Value;
  using Object = llvm::json::Object;

  void SendRaw(const std::string& body) {
    input_ += "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
  }
  void Notify(const std::string& method, Json params) {
    SendRaw(Text(Object{{"jsonrpc", "2.0"}, {"method", method}, {"params", std::move(params)}}));
  }
  void Open(const std::string& uri, const std::string& text) {
    Notify("textDocument/didOpen",
           Object{{"textDocument",
                   Object{{"uri", uri}, {"languageId", "pdll"}, {"version", 1}, {"text", text}}}});
  }
  // Gives the request's number.
  int Request(const std::string& method, Json params) {
    SendRaw(Text(Object{{"jsonrpc", "2.0"},
                        {"id", ++num_requests_},
                        {"method", method},
                        {"params", std::move(params)}}));
    return num_requests_;
  }
  int Ask(const std::string& method, const std::string& uri, int line, int character,
          Object more = {}) {
    more["textDocument"] = Object{{"uri", uri}};
    more["position"] = Object{{"line", line}, {"character", character}};
    return Request("textDocument/" + method, std::move(more));
  }

  // Runs all that has been sent, and gives the exit code.
  int Run(lsp::Workspace workspace = {}) {
    std::FILE* in = fmemopen(input_.data(), input_.size(), "r");
    std::string output;
    llvm::raw_string_ostream out(output);
    const int code = lsp::Serve(std::move(workspace), in, out);
    std::fclose(in);
    messages_.clear();
    for (llvm::StringRef rest = output; rest.consume_front("Content-Length: ");) {
      size_t size = 0;
      rest.consumeInteger(10, size);
      rest = rest.ltrim();
      messages_.push_back(*llvm::cantFail(llvm::json::parse(rest.take_front(size))).getAsObject());
      rest = rest.drop_front(size);
    }
    return code;
  }

  // The result, or else the error. Null if there is no reply.
  Json Reply(int request) const {
    for (const Object& message : messages_) {
      if (message.getInteger("id") != request) continue;
      return *message.get(message.get("result") ? "result" : "error");
    }
    return nullptr;
  }
  // Each publication for the document, as "LINE:CHARACTER message" lines.
  std::vector<std::string> Diagnostics(const std::string& uri) const {
    std::vector<std::string> all;
    for (const Object& message : messages_) {
      const Object* params = message.getObject("params");
      if (!params || params->getString("uri") != uri) continue;
      std::string& lines = all.emplace_back();
      for (const Json& each : *params->getArray("diagnostics")) {
        lines += StartOf(each) + " " + each.getAsObject()->getString("message")->str() + "\n";
      }
    }
    return all;
  }

  static std::string Text(const Json& value) { return llvm::formatv("{0}", value); }
  // "LINE:CHARACTER" of an object that has a range.
  static std::string StartOf(const Json& value) {
    const Object* start = value.getAsObject()->getObject("range")->getObject("start");
    return Text(*start->get("line")) + ":" + Text(*start->get("character"));
  }

 private:
  std::string input_;
  int num_requests_ = 0;
  std::vector<Object> messages_;
};

}  // namespace graft::test

#endif  // GRAFT_TESTS_LSP_CLIENT_H_
