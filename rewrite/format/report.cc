#include "rewrite/format/report.h"

#include <algorithm>
#include <array>

#include "ir/support/str_cat.h"
#include "ir/version.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "rewrite/format/html.h"
#include "rewrite/format/text.h"

namespace graft {
namespace {

using internal::Amount;
using internal::DisplayName;
using internal::Escaped;
using internal::StrCat;

constexpr size_t kFirstSteps = 300, kMaxSteps = 800, kLastSteps = 20;
constexpr size_t kMaxLinesPerStep = 60;
constexpr size_t kMaxRows = 3000;
constexpr size_t kMaxPatternsListed = 2000;
constexpr size_t kMaxErrorBytes = 8000;
// The slices of the run in a pattern's timeline.
constexpr size_t kSlices = 40;

using Timeline = std::array<uint64_t, kSlices>;

void WriteTimeline(const Timeline& counts, llvm::raw_ostream& out) {
  constexpr uint64_t kHeight = 14, kWidth = 3;
  const uint64_t most = std::ranges::max(counts);
  if (most == 0) return;
  out << "<svg class=when width=" << kSlices * kWidth << " height=" << kHeight << "><path d=\"";
  for (size_t i = 0; i < kSlices; ++i) {
    if (counts[i] == 0) continue;
    out << 'M' << i * kWidth + 1 << ' ' << kHeight << "v-" << 2 + counts[i] * (kHeight - 2) / most;
  }
  out << "\"/></svg>";
}

std::string AuthorOf(const TraceStep& step) {
  return Escaped(step.pattern ? DisplayName(*step.pattern) : internal::NameOf(*step.clean_up));
}

void WriteStep(uint64_t index, const TraceStep& step, llvm::raw_ostream& out) {
  out << "<article id=step" << index + 1 << "><h3>"
      << (step.pattern ? StrCat("#", step.number, " ") : "") << AuthorOf(step)
      << "</h3><p class=muted>at " << Escaped(StrCat(step.matched.front().place));
  if (step.pattern) out << ", from " << Escaped(StrCat(step.pattern->place));
  if (!step.stage.empty()) out << ", in stage " << Escaped(step.stage);
  out << "</p>\n<div class=lines>";
  const std::vector<internal::StepLine> lines = internal::LinesOf(step);
  for (const auto& [sign, text] : llvm::ArrayRef(lines).take_front(kMaxLinesPerStep)) {
    out << "<div class="
        << (sign == '-'   ? "removed"
            : sign == '+' ? "added"
            : sign == ' ' ? "kept"
                          : "modified")
        << '>' << sign << ' ' << Escaped(text) << "</div>";
  }
  if (lines.size() > kMaxLinesPerStep) {
    out << "<div class=kept>" << Amount(lines.size() - kMaxLinesPerStep, "more line") << "</div>";
  }
  out << "</div>\n";
  internal::WriteGraphs(step, out);
  out << "</article>\n";
}

}  // namespace

std::string internal::Escaped(std::string_view text, size_t max_bytes) {
  size_t size = std::min(text.size(), max_bytes);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  std::string inert, escaped;
  llvm::raw_string_ostream inert_out(inert), out(escaped);
  WriteInert(inert_out, text.substr(0, size));
  llvm::printHTMLEscaped(llvm::json::isUTF8(inert) ? inert : llvm::json::fixUTF8(inert), out);
  return size < text.size() ? escaped + "&hellip;" : escaped;
}

std::string internal::Amount(uint64_t count, std::string_view noun) {
  std::string digits = std::to_string(count);
  for (int64_t at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, ",");
  return noun.empty() ? digits : StrCat(digits, " ", noun, count == 1 ? "" : "s");
}

void HtmlReport::AddStep(const TraceStep& step) {
  auto stage = std::ranges::find(stages_, step.stage, &StageCounts::name);
  if (stage == stages_.end()) stage = stages_.insert(stage, {step.stage});
  ++(step.pattern    ? stage->num_rewrites
     : step.clean_up ? stage->clean_ups[static_cast<int>(*step.clean_up)]
                     : stage->num_dead_ops);
  if (!step.pattern && step.clean_up.value_or(CleanUp::kHoist) == CleanUp::kHoist) return;
  const auto [author, is_first] = authors_.try_emplace(step.pattern, authors_.size());
  if (history_.size() < kFirstSteps || (is_first && steps_.size() < kMaxSteps)) {
    steps_.push_back({history_.size(), step});
  } else {
    last_steps_.push_back({history_.size(), step});
    if (last_steps_.size() > kLastSteps) last_steps_.pop_front();
  }
  history_.push_back(author->second);
}

void HtmlReport::AddInput(std::string_view name, std::string_view before, std::string_view after) {
  names_.emplace_back(name);
  llvm::raw_string_ostream out(comparisons_);
  out << "<h3>" << Escaped(name) << "</h3>\n";
  num_rows_ +=
      internal::WriteComparison(before, after, kMaxRows - std::min(num_rows_, kMaxRows), out);
}

void HtmlReport::AddError(std::string_view text) { errors_ += text; }

void HtmlReport::Write(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out) const {
  const std::string title =
      names_.size() == 1 ? Escaped(names_[0]) : Amount(names_.size(), "input");
  out << "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
         "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
         "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
         "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
      << "<title>graft: " << title << "</title>\n<style>" << internal::kReportStyle << "</style>\n"
      << "<header><h1>" << title << "</h1><nav><a href=#changes>Before and after</a>"
      << "<a href=#steps>Steps</a><a href=#coverage>Coverage</a></nav></header>\n<main>\n";
  WriteSummary(stats, out);
  WriteStages(out);
  out << "<section id=changes><h2>Before and after</h2>\n" << comparisons_ << "</section>\n";
  WriteSteps(out);
  WriteCoverage(stats, out);
  out << "</main>\n<footer>graft " << kVersion << "</footer>\n<script>" << internal::kReportScript
      << "</script>\n</html>\n";
}

void HtmlReport::WriteSummary(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out) const {
  if (!errors_.empty())
    out << "<pre class=error>" << Escaped(errors_, kMaxErrorBytes) << "</pre>\n";
  const size_t num_idle = std::ranges::count(stats, uint64_t{0}, &PatternStats::applications);
  const auto tile = [&](const std::string& figure, std::string_view label) {
    out << "<div><b>" << figure << "</b>" << label << "</div>";
  };
  out << "<div class=tiles>";
  uint64_t num_rewrites = 0, num_dead_ops = 0;
  for (const StageCounts& stage : stages_) {
    num_rewrites += stage.num_rewrites;
    num_dead_ops += stage.num_dead_ops;
  }
  tile(Amount(num_rewrites), num_rewrites == 1 ? "rewrite" : "rewrites");
  tile(StrCat(Amount(stats.size() - num_idle), " of ", Amount(stats.size())), "patterns fired");
  tile(Amount(num_idle), "never fired");
  tile(Amount(num_dead_ops), num_dead_ops == 1 ? "dead op erased" : "dead ops erased");
  out << "</div>\n";
}

void HtmlReport::WriteStages(llvm::raw_ostream& out) const {
  const auto is_plain = [](const StageCounts& stage) {
    return stage.name.empty() && std::ranges::max(stage.clean_ups) == 0;
  };
  if (llvm::all_of(stages_, is_plain)) return;
  out << "<section id=stages><h2>Stages</h2>\n<div class=\"panel scroll\"><table class=coverage>"
         "<thead><tr><th>Stage";
  for (const char* title :
       {"Rewrites", "Folds", "Hoisted", "Merged", "Branches trimmed", "Retypings", "Dead ops"}) {
    out << "<th class=number>" << title;
  }
  out << "<tbody>\n";
  for (const StageCounts& stage : stages_) {
    out << "<tr><td>" << Escaped(stage.name) << "<td class=number>" << Amount(stage.num_rewrites);
    for (const uint64_t count : stage.clean_ups) out << "<td class=number>" << Amount(count);
    out << "<td class=number>" << Amount(stage.num_dead_ops) << '\n';
  }
  out << "</table></div></section>\n";
}

void HtmlReport::WriteSteps(llvm::raw_ostream& out) const {
  out << "<section id=steps><h2>Steps</h2>\n";
  std::vector<const KeptStep*> shown;
  shown.reserve(steps_.size() + last_steps_.size());
  for (const KeptStep& kept : steps_) shown.push_back(&kept);
  for (const KeptStep& kept : last_steps_) shown.push_back(&kept);
  std::ranges::sort(shown, {}, &KeptStep::index);
  if (shown.empty()) {
    out << "<p class=muted>No pattern was applied.</p></section>\n";
    return;
  }
  if (shown.size() < history_.size()) {
    out << "<p class=muted>" << Amount(shown.size()) << " of "
        << Amount(history_.size(), authors_.contains(nullptr) ? "step" : "rewrite")
        << " are shown: the first, the last, and the first by each pattern. <code>--trace</code> "
           "gives all.</p>\n";
  }
  out << "<div class=\"panel steps\"><ol>\n";
  uint64_t next = 0;
  for (const KeptStep* kept : shown) {
    if (kept->index > next) out << "<li class=gap>" << Amount(kept->index - next) << " more\n";
    next = kept->index + 1;
    out << "<li><a href=#step" << next << "><span>"
        << (kept->step.pattern ? StrCat(kept->step.number) : "") << "</span>"
        << AuthorOf(kept->step) << "</a>\n";
  }
  out << "</ol><div><div class=buttons hidden><button id=previous>&larr; Previous</button>"
         "<button id=next>Next &rarr;</button></div>\n";
  for (const KeptStep* kept : shown) WriteStep(kept->index, kept->step, out);
  out << "</div></div></section>\n";
}

void HtmlReport::WriteCoverage(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out) const {
  std::vector<PatternStats> sorted(stats);
  std::ranges::stable_sort(sorted, std::greater(), &PatternStats::applications);
  std::vector<Timeline> timelines(authors_.size());
  for (size_t i = 0; i < history_.size(); ++i)
    ++timelines[history_[i]][i * kSlices / history_.size()];
  std::vector<uint64_t> first_steps(authors_.size());
  for (const KeptStep& kept : llvm::reverse(steps_)) {
    first_steps[authors_.at(kept.step.pattern)] = kept.index + 1;
  }

  out << "<section id=coverage><h2>Coverage</h2>\n<div class=\"panel scroll\"><table "
         "class=coverage>"
         "<thead><tr><th>Pattern<th>Source<th class=number>Attempts<th class=number>Applied<th>"
         "<th>When<th class=number>Native time<tbody>\n";
  size_t num_listed[2] = {}, num_left_out = 0;
  for (const PatternStats& entry : sorted) {
    const bool is_idle = entry.applications == 0;
    if (++num_listed[is_idle] > kMaxPatternsListed) {
      ++num_left_out;
      continue;
    }
    const uint32_t index = authors_.lookup_or(entry.pattern, UINT32_MAX);
    const uint64_t first_step = index < first_steps.size() ? first_steps[index] : 0;
    const std::string name = Escaped(DisplayName(*entry.pattern));
    const std::string place = StrCat(entry.pattern->place);
    out << (is_idle ? "<tr class=idle><td>" : "<tr><td>")
        << (first_step ? StrCat("<a href=#step", first_step, ">", name, "</a>") : name)
        << "<td class=muted title=\"" << Escaped(place) << "\">"
        << Escaped(llvm::sys::path::filename(place)) << "<td class=number>"
        << Amount(entry.attempts) << "<td class=number>" << Amount(entry.applications) << "<td>";
    if (is_idle) {
      out << "<span class=badge>never fired</span>";
    } else {
      out << "<div class=bar style=\"width:"
          << 2 + entry.applications * 118 / sorted[0].applications << "px\"></div>";
    }
    out << "<td>";
    if (index < timelines.size()) WriteTimeline(timelines[index], out);
    out << "<td class=number>";
    const double time = std::chrono::duration<double, std::milli>(entry.native_time).count();
    if (time > 0) out << llvm::format("%.3f ms", time);
    out << '\n';
  }
  out << "</table></div>\n";
  if (num_left_out > 0) {
    out << "<p class=muted>Not listed: " << Amount(num_left_out, "pattern")
        << ". <code>--stats</code> gives all.</p>\n";
  }
  out << "</section>\n";
}

}  // namespace graft
