// The IR before and after, side by side.

#include <algorithm>

#include "ir/text/lexer.h"
#include "rewrite/format/diff.h"
#include "rewrite/format/html.h"

namespace graft::internal {
namespace {

// Unchanged lines are folded only in longer texts, down to this many around each change.
constexpr size_t kMaxLinesUnfolded = 200;
constexpr size_t kContextLines = 3;

// One rewrite renumbers all later values, so lines are compared without their names.
std::string WithoutNames(std::string_view text) {
  std::string masked;
  masked.reserve(text.size());
  bool in_name = false, in_string = false, is_escaped = false;
  for (const char c : text) {
    in_name = in_name && IsA(c, kNamePart);
    if (!in_name) masked += c;
    in_name |= c == '%' && !in_string;
    in_string = c != '\n' && in_string != (c == '"' && !is_escaped);
    is_escaped = c == '\\' && !is_escaped;
  }
  return masked;
}

class Comparison {
 public:
  Comparison(std::string_view before, std::string_view after, size_t max_rows,
             llvm::raw_ostream& out)
      : lines_{SplitLines(llvm::StringRef(before).rtrim()),
               SplitLines(llvm::StringRef(after).rtrim())},
        max_rows_(max_rows),
        out_(out) {
    const std::string masked[] = {WithoutNames(llvm::StringRef(before).rtrim()),
                                  WithoutNames(llvm::StringRef(after).rtrim())};
    edits_ = FindEdits(SplitLines(masked[0]), SplitLines(masked[1]));
  }

  size_t Run() {
    size_t counts[2] = {};
    for (const Edit& edit : edits_) {
      for (const int side : {0, 1}) counts[side] += edit.end[side] - edit.begin[side];
    }
    out_ << "<p class=muted>" << Amount(counts[0], "line") << " removed and " << Amount(counts[1])
         << " added. Where only the names of values differ, those are underlined.</p>\n"
         << "<div class=\"panel scroll\"><table class=comparison><col class=line><col>"
         << "<col class=line><col><thead><tr><th><th>Before<th><th>After<tbody>\n";
    for (const Edit& edit : edits_) {
      WriteUnchanged(edit.begin[0]);
      while (HasRoom() && (next_[0] < edit.end[0] || next_[1] < edit.end[1])) {
        StartRow();
        for (const int side : {0, 1}) {
          if (next_[side] == edit.end[side]) {
            out_ << "<td class=none><td class=none>";
          } else {
            WriteCell(side, side ? " class=added" : " class=removed", Escaped(Line(side)));
          }
        }
      }
    }
    WriteUnchanged(lines_[0].size());
    if (next_[0] < lines_[0].size() || next_[1] < lines_[1].size()) {
      out_ << "\n<tr class=gap><td colspan=4>" << Amount(lines_[0].size() - next_[0], "more line")
           << " before and " << Amount(lines_[1].size() - next_[1])
           << " after are not shown. <code>--diff</code> gives all.";
    }
    out_ << "</table></div>\n";
    return num_rows_;
  }

 private:
  bool HasRoom() const { return num_rows_ < max_rows_; }
  std::string_view Line(int side) const { return lines_[side][next_[side]]; }

  void StartRow() {
    out_ << "\n<tr>";
    ++num_rows_;
  }
  void WriteCell(int side, std::string_view attributes, const std::string& html) {
    out_ << "<td>" << ++next_[side] << "<td" << attributes << '>' << html;
  }

  // Up to line `end` of the text before.
  void WriteUnchanged(size_t end) {
    const size_t start = next_[0];
    while (HasRoom() && next_[0] < end) {
      const bool folds = lines_[0].size() > kMaxLinesUnfolded &&
                         next_[0] == start + kContextLines && end - next_[0] > 2 * kContextLines;
      if (folds) {
        const size_t count = end - next_[0] - kContextLines;
        out_ << "\n<tr class=gap><td colspan=4>" << Amount(count, "unchanged line");
        for (size_t& next : next_) next += count;
      }
      StartRow();
      const std::string cells[] = {Underlined(Line(0), Line(1)), Underlined(Line(1), Line(0))};
      for (const int side : {0, 1}) WriteCell(side, "", cells[side]);
    }
  }

  // The two lines differ at most in names.
  static std::string Underlined(llvm::StringRef line, llvm::StringRef other) {
    constexpr size_t kMaxLength = 600;
    if (line == other || line.size() > kMaxLength) return Escaped(line);
    const auto take = [](llvm::StringRef& text, size_t size) {
      return std::exchange(text, text.substr(size)).take_front(size);
    };
    const auto take_name = [&](llvm::StringRef& text) {
      return take(text, text.find_if_not([](char c) { return IsA(c, kNamePart); }, 1));
    };
    std::string html;
    while (true) {
      html += Escaped(take(line, line.find('%')));
      take(other, other.find('%'));
      if (line.empty()) return html;
      const llvm::StringRef name = take_name(line);
      html += name == take_name(other) ? Escaped(name) : "<u>" + Escaped(name) + "</u>";
    }
  }

  const std::vector<std::string_view> lines_[2];
  const size_t max_rows_;
  llvm::raw_ostream& out_;
  std::vector<Edit> edits_;
  size_t next_[2] = {};
  size_t num_rows_ = 0;
};

}  // namespace

size_t WriteComparison(std::string_view before, std::string_view after, size_t max_rows,
                       llvm::raw_ostream& out) {
  return Comparison(before, after, max_rows, out).Run();
}

}  // namespace graft::internal
