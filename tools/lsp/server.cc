#include "tools/lsp/server.h"

#include <poll.h>

#include <functional>
#include <memory>

#include "ir/version.h"
#include "llvm/Support/LSP/Transport.h"
#include "tools/lsp/assistance.h"
#include "tools/lsp/navigation.h"
#include "tools/lsp/untitled.h"

namespace graft::lsp {
namespace {

namespace json = llvm::json;
using protocol::Callback;

// A file with more rules than this is compiled only once the client has been silent for that long.
constexpr size_t kMaxRulesCompiledAtOnce = 200;
constexpr int kPauseMilliseconds = 300;

// For the messages whose protocol types lack what is needed.
struct RawParams {
  json::Value value = nullptr;
};
bool fromJSON(const json::Value& value, RawParams& params, json::Path /*path*/) {  // NOLINT
  params.value = value;
  return true;
}

struct RenameParams : protocol::TextDocumentPositionParams {
  std::string new_name;
};
bool fromJSON(const json::Value& value, RenameParams& params, json::Path path) {  // NOLINT
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("newName", params.new_name) &&
         mapper.map("textDocument", params.textDocument) && mapper.map("position", params.position);
}

// Notices pauses. The transport stops alike at `exit` and at a message that is not JSON-RPC, and
// this tells those apart too.
class Input final : public protocol::JSONTransportInput {
 public:
  explicit Input(std::FILE* file) : file_(file), descriptor_(fileno(file)) {
    // What lay in a buffer would be hidden from `poll`.
    std::setvbuf(file, nullptr, _IONBF, 0);
  }

  // `work` is called in each pause, for as long as it says that it has done something.
  void OnPause(std::function<bool()> work) { work_ = std::move(work); }

  bool hasError() const override { return file_.hasError(); }
  bool isEndOfInput() const override { return file_.isEndOfInput(); }
  llvm::LogicalResult readDelimitedMessage(std::string& text) override {
    return readStandardMessage(text);
  }
  llvm::LogicalResult readStandardMessage(std::string& text) override {
    pollfd input = {descriptor_, POLLIN};
    while (descriptor_ >= 0 && poll(&input, 1, kPauseMilliseconds) == 0 && work_()) {
    }
    if (llvm::failed(file_.readStandardMessage(text)) || NestsTooDeeply(text))
      return llvm::failure();
    last_ = text;
    return llvm::success();
  }

  bool WasExit() const {
    const std::optional<json::Value> message = llvm::expectedToOptional(json::parse(last_));
    return message && message->getAsObject() &&
           message->getAsObject()->getString("method") == "exit";
  }

 private:
  // The parser of JSON recurses.
  static bool NestsTooDeeply(std::string_view text) {
    constexpr int kMaxDepth = 256;
    int depth = 0;
    bool is_quoted = false;
    for (size_t i = 0; i < text.size() && depth <= kMaxDepth; ++i) {
      const char c = text[i];
      i += c == '\\';
      is_quoted ^= c == '"';
      if (!is_quoted) depth += (c == '[' || c == '{') - (c == ']' || c == '}');
    }
    return depth > kMaxDepth;
  }

  protocol::JSONTransportInputOverFile file_;
  int descriptor_;
  std::function<bool()> work_;
  std::string last_;
};

class Server {
 public:
  Server(Workspace workspace, protocol::MessageHandler& handler)
      : workspace_(std::move(workspace)),
        publish_(handler.outgoingNotification<json::Value>("textDocument/publishDiagnostics")) {
    handler.method("initialize", this, &Server::Initialize);
    handler.method("shutdown", this, &Server::ShutDown);
    handler.notification("workspace/didChangeConfiguration", this, &Server::Configure);
    handler.notification("textDocument/didOpen", this, &Server::Open);
    handler.notification("textDocument/didChange", this, &Server::Change);
    handler.notification("textDocument/didSave", this, &Server::Refresh);
    handler.notification("workspace/didChangeWatchedFiles", this, &Server::Refresh);
    handler.notification("textDocument/didClose", this, &Server::Close);
    handler.method("textDocument/definition", this, &Server::Definition);
    handler.method("textDocument/references", this, &Server::References);
    handler.method("textDocument/rename", this, &Server::RenameAt);
    handler.method("textDocument/documentSymbol", this, &Server::Symbols);
    handler.method("textDocument/hover", this, &Server::Hover);
    handler.method("textDocument/signatureHelp", this, &Server::Signature);
    handler.method("textDocument/completion", this, &Server::Completion);
  }

  bool is_shut_down() const { return is_shut_down_; }

  // False if no document awaits it.
  bool CompileOne() {
    for (auto& [path, document] : workspace_.documents) {
      if (!document.awaits_compiling) continue;
      Publish(document, AnalysisOf(document), /*compiles=*/true);
      return true;
    }
    return false;
  }

 private:
  using Position = Incoming<protocol::TextDocumentPositionParams>;
  using Locations = std::vector<protocol::Location>;

  void Initialize(const RawParams& params, Callback<json::Value> reply) {
    if (const json::Object* fields = params.value.getAsObject()) {
      const json::Array* folders = fields->getArray("workspaceFolders");
      for (const json::Value& folder : folders ? *folders : json::Array()) {
        if (folder.getAsObject()) AddRoot(folder.getAsObject()->getString("uri"));
      }
      if (workspace_.roots.empty()) AddRoot(fields->getString("rootUri"));
      ReadSettings(fields->getObject("initializationOptions"));
    }
    reply(json::Object{
        {"serverInfo", json::Object{{"name", "graft-lsp"}, {"version", std::string(kVersion)}}},
        {"capabilities",
         json::Object{
             {"textDocumentSync",
              json::Object{
                  {"openClose", true},
                  {"change", static_cast<int>(protocol::TextDocumentSyncKind::Incremental)},
                  {"save", true}}},
             {"definitionProvider", true},
             {"referencesProvider", true},
             {"renameProvider", true},
             {"documentSymbolProvider", true},
             {"hoverProvider", true},
             {"signatureHelpProvider", json::Object{{"triggerCharacters", {"(", ","}}}},
             {"completionProvider", json::Object{{"triggerCharacters", {".", "<", "\""}}}}}}});
  }

  void AddRoot(std::optional<llvm::StringRef> uri) {
    const auto root = llvm::expectedToOptional(protocol::URIForFile::fromURI(uri.value_or("")));
    if (root) workspace_.roots.push_back(root->file().str());
  }

  // They may stand in a section `graft`.
  void ReadSettings(const json::Object* settings) {
    if (settings && settings->getObject("graft")) settings = settings->getObject("graft");
    const json::Array* dirs = settings ? settings->getArray("includeDirs") : nullptr;
    if (!dirs) return;
    workspace_.dirs_from_settings.clear();
    for (const json::Value& dir : *dirs) {
      if (dir.getAsString()) workspace_.dirs_from_settings.push_back(dir.getAsString()->str());
    }
  }

  void Configure(const RawParams& params) {
    if (const json::Object* fields = params.value.getAsObject())
      ReadSettings(fields->getObject("settings"));
    Refresh(params);
  }

  void ShutDown(const protocol::NoParams& /*params*/, Callback<std::nullptr_t> reply) {
    is_shut_down_ = true;
    reply(nullptr);
  }

  void Check(Document& document) {
    Analysis& analysis = AnalysisOf(document, /*anew=*/true);
    Publish(document, analysis, analysis.index().module.patterns.size() <= kMaxRulesCompiledAtOnce);
  }

  void Publish(Document& document, Analysis& analysis, bool compiles) {
    if (compiles) analysis.Compile();
    document.awaits_compiling = !compiles;
    document.includes = analysis.IncludedFiles();
    protocol::PublishDiagnosticsParams params(document.uri, document.version);
    params.diagnostics = analysis.Diagnostics();
    publish_(WithoutStandIns(params));
  }

  void CheckIncluders(const std::string& file) {
    for (auto& [path, document] : workspace_.documents) {
      if (path != file && llvm::is_contained(document.includes, file)) Check(document);
    }
  }

  // Any file may have changed on disk.
  void Refresh(const RawParams& /*params*/) {
    for (auto& [path, document] : workspace_.documents) Check(document);
  }

  void Open(const Incoming<protocol::DidOpenTextDocumentParams>& params) {
    const protocol::TextDocumentItem& item = params.textDocument;
    const std::string file = RealPath(item.uri.file());
    Check(workspace_.documents[file] = {item.uri, item.version, item.text});
    CheckIncluders(file);
  }

  void Change(const Incoming<protocol::DidChangeTextDocumentParams>& params) {
    Document* document = Find(params.textDocument.uri);
    if (!document) return;
    for (const auto& [range, length, text] : params.contentChanges) {
      const Positions positions(document->text);
      const size_t start = range ? positions.OffsetOf(range->start) : 0;
      const size_t end = range ? positions.OffsetOf(range->end) : document->text.size();
      document->text.replace(start, std::max(start, end) - start, text);
    }
    document->version = params.textDocument.version;
    Check(*document);
    CheckIncluders(RealPath(document->uri.file()));
  }

  void Close(const Incoming<protocol::DidCloseTextDocumentParams>& params) {
    const Document* document = Find(params.textDocument.uri);
    if (!document) return;
    publish_(WithoutStandIns(protocol::PublishDiagnosticsParams(document->uri, document->version)));
    analysis_.reset();
    std::erase_if(workspace_.documents,
                  [&](const auto& entry) { return &entry.second == document; });
    CheckIncluders(RealPath(params.textDocument.uri.file()));
  }

  // By its URI, since the file may have come or gone since it was opened.
  Document* Find(const protocol::URIForFile& uri) {
    for (auto& [path, document] : workspace_.documents) {
      if (document.uri == uri) return &document;
    }
    return nullptr;
  }

  // Only the last is kept, which every change to any document replaces.
  Analysis& AnalysisOf(const Document& document, bool anew = false) {
    if (anew || !analysis_ || analysis_->source().name() != std::string_view(document.uri.file())) {
      analysis_ = std::make_unique<Analysis>(workspace_, document);
    }
    return *analysis_;
  }

  // Null for a document that is not open, or a place without a name. Otherwise it is of
  // `analysis_`.
  const Occurrence* NameAt(const protocol::TextDocumentPositionParams& params) {
    const Document* document = Find(params.textDocument.uri);
    if (!document) return nullptr;
    Analysis& analysis = AnalysisOf(*document);
    return analysis.OccurrenceAt(analysis.PointerAt(params.position));
  }

  void Definition(const Position& params, Callback<json::Value> reply) {
    const Occurrence* name = NameAt(params);
    reply(WithoutStandIns(name ? FindDefinition(*analysis_, *name) : Locations()));
  }

  void References(const Incoming<protocol::ReferenceParams>& params, Callback<json::Value> reply) {
    const Occurrence* name = NameAt(params);
    reply(WithoutStandIns(
        name ? FindReferences(workspace_, *analysis_, *name, params.context.includeDeclaration)
             : Locations()));
  }

  void RenameAt(const Incoming<RenameParams>& params, Callback<json::Value> reply) {
    const Occurrence* name = NameAt(params);
    if (!name) {
      return reply(llvm::make_error<protocol::LSPError>("there is no name here",
                                                        protocol::ErrorCode::RequestFailed));
    }
    auto edit = Rename(workspace_, *analysis_, *name, params.new_name);
    if (!edit) return reply(edit.takeError());
    reply(WithoutStandIns(*edit));
  }

  void Symbols(const Incoming<protocol::DocumentSymbolParams>& params,
               Callback<std::vector<protocol::DocumentSymbol>> reply) {
    const Document* document = Find(params.textDocument.uri);
    reply(document ? Outline(AnalysisOf(*document)) : std::vector<protocol::DocumentSymbol>());
  }

  void Hover(const Position& params, Callback<std::optional<protocol::Hover>> reply) {
    const Occurrence* name = NameAt(params);
    reply(name ? Describe(*analysis_, *name) : std::nullopt);
  }

  void Signature(const Position& params, Callback<protocol::SignatureHelp> reply) {
    const Document* document = Find(params.textDocument.uri);
    if (!document) return reply(protocol::SignatureHelp());
    Analysis& analysis = AnalysisOf(*document);
    reply(FindSignature(analysis, analysis.PointerAt(params.position)));
  }

  void Completion(const Position& params, Callback<protocol::CompletionList> reply) {
    const Document* document = Find(params.textDocument.uri);
    reply(document ? Complete(workspace_, *document, params.position) : protocol::CompletionList());
  }

  Workspace workspace_;
  std::unique_ptr<Analysis> analysis_;
  protocol::OutgoingNotification<json::Value> publish_;
  bool is_shut_down_ = false;
};

}  // namespace

int Serve(Workspace workspace, std::FILE* in, llvm::raw_ostream& out) {
  auto owned = std::make_unique<Input>(in);
  Input& input = *owned;
  protocol::JSONTransport transport(std::move(owned), out);
  protocol::MessageHandler handler(transport);
  Server server(std::move(workspace), handler);
  input.OnPause([&] { return server.CompileOne(); });
  while (!llvm::errorToBool(transport.run(handler)) && !input.WasExit()) {
  }
  return server.is_shut_down() ? 0 : 1;
}

}  // namespace graft::lsp
