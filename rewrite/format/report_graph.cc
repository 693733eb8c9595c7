// Draws the ops of a step, with values flowing downwards.

#include <algorithm>

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "rewrite/format/html.h"

namespace graft::internal {
namespace {

constexpr size_t kMaxBoxes = 32, kMaxInputs = 8;
constexpr size_t kMaxLabelBytes = 28;
// In pixels.
constexpr int kCharacterWidth = 7, kPadding = 22, kGap = 14, kBoxHeight = 40, kValueHeight = 24,
              kRowHeight = 68, kMargin = 4;

class Graph {
 public:
  void AddOp(const TracedOp& op, std::string_view style) {
    // What tells a constant from another is its value.
    llvm::StringRef detail = llvm::StringRef(op.text).split(op.name + " ").second;
    if (!op.operands.empty() || detail.empty())
      detail = op.results.empty() ? "" : llvm::StringRef(op.results[0]);
    if (!Add({op.name, detail.str(), op.text, style, op.operands})) return;
    for (const std::string& result : op.results) definers_.try_emplace(result, boxes_.size() - 1);
  }
  void AddUses(const std::string& from, const std::string& to) {
    Add({"uses of " + from, "", "", "value", {to}});
  }

  void Write(std::string_view caption, llvm::raw_ostream& out) && {
    out << "<figure><figcaption>" << caption << (is_cut_ ? ", in part" : "") << "</figcaption>";
    if (boxes_.empty()) {
      out << "<p class=muted>Nothing</p></figure>";
      return;
    }
    Connect();
    const auto [width, height] = LayOut();
    out << "<svg width=" << width << " height=" << height << " viewBox=\"0 0 " << width << ' '
        << height << "\">";
    for (const Box& box : boxes_) WriteEdges(box, out);
    for (const Box& box : boxes_) WriteBox(box, out);
    out << "</svg></figure>";
  }

 private:
  struct Box {
    int height() const { return style == "value" ? kValueHeight : kBoxHeight; }
    int width() const {
      const size_t length = std::min(std::max(label.size(), detail.size()), kMaxLabelBytes);
      return kPadding + kCharacterWidth * static_cast<int>(length);
    }

    std::string label;
    std::string detail;
    std::string tooltip;
    std::string_view style;
    std::vector<std::string> operands;
    std::vector<size_t> inputs;
    // In rows from the bottom; negative until it is placed.
    int row = -1;
    bool is_open = false;
    // Of its middle.
    int x = 0;
    int y = 0;
  };

  bool Add(Box box) {
    is_cut_ |= boxes_.size() == kMaxBoxes || box.operands.size() > kMaxInputs;
    if (boxes_.size() == kMaxBoxes) return false;
    box.operands.resize(std::min(box.operands.size(), kMaxInputs));
    boxes_.push_back(std::move(box));
    return true;
  }

  void Connect() {
    for (size_t i = 0, end = boxes_.size(); i < end; ++i) {
      for (const std::string& operand : std::exchange(boxes_[i].operands, {})) {
        const auto [definer, is_new] = definers_.try_emplace(operand, boxes_.size());
        if (is_new) boxes_.push_back({operand, "", "", "value"});
        boxes_[i].inputs.push_back(definer->second);
      }
    }
  }

  // Puts a box above all its users. Graph regions may have cycles.
  void Raise(size_t index, int row) {
    Box& box = boxes_[index];
    if (box.is_open || box.row >= row) return;
    if (box.row < 0) order_.push_back(index);
    box.row = row;
    box.is_open = true;
    for (const size_t input : box.inputs) Raise(input, row + 1);
    box.is_open = false;
  }

  // Each row is centred, in the order in which operands are met. Returns the size.
  std::pair<int, int> LayOut() {
    std::vector<bool> is_used(boxes_.size());
    for (const Box& box : boxes_) {
      for (const size_t input : box.inputs) is_used[input] = true;
    }
    for (const bool used : {false, true}) {
      for (size_t i = 0; i < boxes_.size(); ++i) {
        if (is_used[i] == used) Raise(i, 0);
      }
    }
    std::vector<int> widths(std::ranges::max(boxes_, {}, &Box::row).row + 1);
    for (const size_t index : order_) {
      Box& box = boxes_[index];
      box.x = widths[box.row] + (box.width() + kGap) / 2;
      widths[box.row] += box.width() + kGap;
    }
    const int width = std::ranges::max(widths), top = static_cast<int>(widths.size()) - 1;
    for (Box& box : boxes_) {
      box.x += (width - widths[box.row]) / 2;
      box.y = kMargin + kBoxHeight / 2 + (top - box.row) * kRowHeight;
    }
    return {width, 2 * kMargin + kBoxHeight + top * kRowHeight};
  }

  void WriteEdges(const Box& box, llvm::raw_ostream& out) const {
    const int count = static_cast<int>(box.inputs.size());
    for (int i = 0; i < count; ++i) {
      const Box& from = boxes_[box.inputs[i]];
      const int x = box.x - box.width() / 2 + box.width() * (i + 1) / (count + 1);
      const int start = from.y + from.height() / 2, end = box.y - box.height() / 2;
      const int middle = (start + end) / 2;
      out << "<path d=\"M" << from.x << ' ' << start << 'C' << from.x << ' ' << middle << ' ' << x
          << ' ' << middle << ' ' << x << ' ' << end << "m-3 -5l3 5l3 -5\"/>";
    }
  }

  static void WriteBox(const Box& box, llvm::raw_ostream& out) {
    out << "<g class=" << box.style << " transform=\"translate(" << box.x << ' ' << box.y << ")\">";
    if (!box.tooltip.empty()) out << "<title>" << Escaped(box.tooltip) << "</title>";
    out << "<rect x=" << -box.width() / 2 << " y=" << -box.height() / 2 << " width=" << box.width()
        << " height=" << box.height() << " rx=" << (box.style == "value" ? 12 : 6) << " />"
        << "<text y=" << (box.detail.empty() ? 4 : -3) << '>' << Escaped(box.label, kMaxLabelBytes)
        << "</text>";
    if (!box.detail.empty()) {
      out << "<text class=detail y=12>" << Escaped(box.detail, kMaxLabelBytes) << "</text>";
    }
    out << "</g>";
  }

  std::vector<Box> boxes_;
  llvm::StringMap<size_t> definers_;
  std::vector<size_t> order_;
  bool is_cut_ = false;
};

}  // namespace

void WriteGraphs(const TraceStep& step, llvm::raw_ostream& out) {
  llvm::StringSet<> removed;
  for (const TracedOp& op : step.removed) removed.insert(op.text);
  Graph before, after;
  for (const TracedOp& op : step.matched) {
    before.AddOp(op, removed.contains(op.text) ? "removed" : "kept");
  }
  for (const TracedOp& op : step.added) after.AddOp(op, "added");
  for (const TracedOp& op : step.modified) after.AddOp(op, "modified");
  for (const auto& [from, to] : step.replaced) after.AddUses(from, to);
  out << "<div class=graphs>";
  std::move(before).Write("Matched", out);
  std::move(after).Write("Becomes", out);
  out << "</div>";
}

}  // namespace graft::internal
