#include "rewrite/format/json.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "rewrite/format/text.h"

namespace graft {
namespace {

using llvm::json::OStream;

std::string Text(llvm::StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

void WritePlace(OStream& json, llvm::StringRef key, const Place& place) {
  json.attributeObject(key, [&] {
    json.attribute("file", Text(place.file));
    json.attribute("line", place.line);
    json.attribute("column", place.column);
  });
}

void WriteOps(OStream& json, llvm::StringRef key, llvm::ArrayRef<TracedOp> ops) {
  json.attributeArray(key, [&] {
    for (const TracedOp& op : ops) json.value(Text(op.text));
  });
}

}  // namespace

void WriteJson(const Proof& proof, llvm::raw_ostream& out) {
  OStream json(out);
  json.object([&] {
    json.attribute("pattern", Text(proof.pattern->name));
    json.attribute("verdict", Text(NameOf(proof.verdict)));
    WritePlace(json, "source", proof.pattern->place);
    if (!proof.types.empty()) json.attribute("types", proof.types);
    if (!proof.reason.empty()) json.attribute("reason", Text(proof.reason));
    if (const std::optional<Counterexample>& example = proof.counterexample) {
      json.attribute("counterexample", Text(example->ir));
      json.attribute("rewritten", Text(example->rewritten_ir));
      json.attribute("arguments", example->arguments);
      json.attribute("result", example->result);
      json.attribute("rewritten_result", example->rewritten_result);
    }
  });
  out << '\n';
}

void WriteJson(const TraceStep& step, llvm::raw_ostream& out) {
  OStream json(out);
  json.object([&] {
    if (!step.stage.empty()) json.attribute("stage", Text(step.stage));
    if (step.clean_up) json.attribute("clean_up", Text(internal::NameOf(*step.clean_up)));
    if (step.pattern) {
      json.attribute("step", step.number);
      json.attribute("pattern", Text(step.pattern->name));
      WritePlace(json, "source", step.pattern->place);
    }
    json.attribute("root", Text(step.matched.front().name));
    WritePlace(json, "location", step.matched.front().place);
    WriteOps(json, "matched", step.matched);
    WriteOps(json, "removed", step.removed);
    WriteOps(json, "added", step.added);
    WriteOps(json, "modified", step.modified);
    json.attributeArray("replaced", [&] {
      for (const auto& [from, to] : step.replaced) {
        json.object([&] {
          json.attribute("from", Text(from));
          json.attribute("to", Text(to));
        });
      }
    });
  });
  out << '\n';
}

void WriteJson(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out) {
  WriteJson(stats, {}, "", out);
}

void WriteJson(llvm::ArrayRef<PatternStats> stats, llvm::ArrayRef<CleanUpStats> clean_ups,
               std::string_view stage, llvm::raw_ostream& out) {
  OStream json(out);
  json.object([&] {
    if (!stage.empty()) json.attribute("stage", Text(stage));
    uint64_t num_rewrites = 0;
    for (const PatternStats& entry : stats) num_rewrites += entry.applications;
    json.attribute("rewrites", num_rewrites);
    json.attributeArray("patterns", [&] {
      for (const PatternStats& entry : stats) {
        json.object([&] {
          json.attribute("name", Text(entry.pattern->name));
          WritePlace(json, "source", entry.pattern->place);
          json.attribute("attempts", entry.attempts);
          json.attribute("applications", entry.applications);
          json.attributeBegin("native_seconds");
          json.rawValue([&](llvm::raw_ostream& raw) {
            raw << llvm::format("%.9f", std::chrono::duration<double>(entry.native_time).count());
          });
          json.attributeEnd();
        });
      }
    });
    json.attributeArray("never_fired", [&] {
      for (const PatternStats& entry : stats) {
        if (entry.applications == 0) json.value(Text(entry.pattern->name));
      }
    });
    if (clean_ups.empty()) return;
    json.attributeArray("clean_ups", [&] {
      for (const CleanUpStats& entry : clean_ups) {
        json.object([&] {
          json.attribute("kind", Text(internal::NameOf(entry.kind)));
          json.attribute("op", Text(entry.op));
          json.attribute("count", entry.count);
        });
      }
    });
  });
  out << '\n';
}

}  // namespace graft
