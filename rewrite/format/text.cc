#include "rewrite/format/text.h"

#include <algorithm>

#include "ir/support/str_cat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Format.h"
#include "rewrite/format/colors.h"

namespace graft {
namespace {

using internal::DisplayName;
using internal::StrCat;

constexpr size_t kMaxNameWidth = 48;

std::string_view ColorOf(char sign) {
  return sign == '-'   ? internal::kRed
         : sign == '+' ? internal::kGreen
         : sign == ' ' ? internal::kDim
                       : internal::kYellow;
}

}  // namespace

std::string internal::DisplayName(const PatternSummary& pattern) {
  std::string name = (pattern.is_named ? "@" : "") + pattern.name;
  // It stands in a line or a table.
  std::ranges::replace_if(name, llvm::isSpace, ' ');
  return name;
}

std::string_view internal::NameOf(CleanUp kind) {
  constexpr std::string_view kNames[] = {"fold", "hoist", "merge", "dead_arguments", "retype"};
  return kNames[static_cast<int>(kind)];
}

std::vector<internal::StepLine> internal::LinesOf(const TraceStep& step) {
  std::vector<StepLine> lines;
  llvm::StringSet<> changed;
  for (const TracedOp& op : step.removed) changed.insert(op.text);
  for (const TracedOp& op : step.modified) changed.insert(op.text);
  for (const TracedOp& op : llvm::reverse(step.matched)) {
    if (!changed.contains(op.text)) lines.push_back({' ', op.text});
  }
  for (const TracedOp& op : step.removed) lines.push_back({'-', op.text});
  for (const TracedOp& op : step.added) lines.push_back({'+', op.text});
  for (const TracedOp& op : step.modified) lines.push_back({'~', op.text});
  for (const auto& [from, to] : step.replaced) {
    lines.push_back({'=', StrCat("uses of ", from, " now use ", to)});
  }
  return lines;
}

void WriteText(const TraceStep& step, llvm::raw_ostream& out, bool color) {
  const Place& place = step.matched.front().place;
  if (step.pattern) {
    internal::WriteLine(out, color ? internal::kBold : "",
                        StrCat("#", step.number, " ", DisplayName(*step.pattern), " at ", place,
                               ", from ", step.pattern->place));
  } else {
    const std::string_view what = step.clean_up ? internal::NameOf(*step.clean_up) : "dead op";
    internal::WriteLine(out, color ? internal::kDim : "", StrCat(what, " at ", place));
  }
  for (const auto& [sign, text] : internal::LinesOf(step)) {
    internal::WriteLine(out, color ? ColorOf(sign) : "", StrCat("  ", sign, " ", text));
  }
}

void WriteText(llvm::ArrayRef<PatternStats> stats, llvm::raw_ostream& out) {
  std::vector<PatternStats> sorted(stats);
  std::ranges::stable_sort(sorted, std::greater(), &PatternStats::applications);
  size_t width = std::string_view("never fired").size(), num_fired = 0;
  uint64_t num_rewrites = 0;
  for (const PatternStats& entry : stats) {
    width = std::max(width, std::min(DisplayName(*entry.pattern).size(), kMaxNameWidth));
    num_fired += entry.applications > 0;
    num_rewrites += entry.applications;
  }
  const auto write_row = [&](std::string_view name, std::string_view attempts,
                             std::string_view applied, std::string_view time,
                             std::string_view place) {
    internal::WriteLine(
        out, "",
        StrCat(llvm::left_justify(name, width), llvm::right_justify(attempts, 10),
               llvm::right_justify(applied, 10), llvm::right_justify(time, 13), "  ", place));
  };
  for (const auto [i, entry] : llvm::enumerate(sorted)) {
    if (i == num_fired && i > 0) out << '\n';
    if (i == 0 || i == num_fired) {
      write_row(i == num_fired ? "never fired" : "pattern", "attempts", "applied", "native time",
                "source");
    }
    const double time = std::chrono::duration<double, std::milli>(entry.native_time).count();
    write_row(DisplayName(*entry.pattern), StrCat(entry.attempts), StrCat(entry.applications),
              time == 0 ? "-" : StrCat(llvm::format("%.3f ms", time)),
              StrCat(entry.pattern->place));
  }
  out << (stats.empty() ? "" : "\n") << internal::Count(num_rewrites, "rewrite") << " by "
      << num_fired << " of " << internal::Count(stats.size(), "pattern") << '\n';
}

void WriteText(llvm::ArrayRef<CleanUpStats> stats, llvm::raw_ostream& out) {
  const auto write_row = [&](std::string_view kind, std::string_view count, std::string_view op) {
    internal::WriteLine(
        out, "", StrCat(llvm::left_justify(kind, 14), llvm::right_justify(count, 10), "  ", op));
  };
  if (!stats.empty()) write_row("clean-up", "count", "op");
  for (const auto& [kind, op, count] : stats) write_row(internal::NameOf(kind), StrCat(count), op);
}

}  // namespace graft
