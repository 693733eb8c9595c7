#include "ir/source.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "ir/context.h"
#include "ir/support/arena.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"

namespace graft {

Source::Source(Context& context, std::unique_ptr<llvm::MemoryBuffer> buffer, uint64_t first_offset)
    : buffer_(std::move(buffer)),
      name_(StringAttr::Get(context, buffer_->getBufferIdentifier())),
      first_offset_(first_offset),
      is_bytecode_(bytes().starts_with(internal::kBytecodeMagic)) {
  llvm::StringRef text = buffer_->getBuffer();
  text.consume_front("\xEF\xBB\xBF");
  text_ = text;
}

Source::~Source() = default;

std::string_view Source::bytes() const { return buffer_->getBuffer(); }

const std::vector<uint64_t>& Source::LineStarts() const {
  std::call_once(lines_found_, [this] {
    line_starts_.push_back(0);
    for (size_t end = text_.find('\n'); end != text_.npos; end = text_.find('\n', end + 1)) {
      line_starts_.push_back(end + 1);
    }
  });
  return line_starts_;
}

Location::Point Source::PointAt(uint64_t offset) const {
  offset -= first_offset_;
  if (is_bytecode_)
    return {name_, 0, static_cast<uint32_t>(std::min<uint64_t>(offset, UINT32_MAX))};
  const auto next_line = std::ranges::upper_bound(LineStarts(), offset);
  return {name_, static_cast<uint32_t>(next_line - LineStarts().begin()),
          static_cast<uint32_t>(offset - next_line[-1] + 1)};
}

FileLineColLoc Source::Resolve(uint64_t offset) const {
  const auto [file, line, column] = PointAt(offset);
  return FileLineColLoc::Get(file, line, column);
}

void Source::Release(uint64_t offset, size_t size) const {
  if (buffer_->getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap) return;
  const char* first = text_.data() + (offset - first_offset_);
  const size_t into_page = reinterpret_cast<uintptr_t>(first) % getpagesize();
  madvise(const_cast<char*>(first - into_page), llvm::alignDown(into_page + size, getpagesize()),
          MADV_DONTNEED);
}

std::string_view Source::Line(uint32_t number) const {
  if (is_bytecode_ || number == 0 || number > LineStarts().size()) return {};
  const llvm::StringRef rest = text_.substr(LineStarts()[number - 1]);
  return rest.split('\n').first.rtrim('\r');
}

const Source* internal::SourceHolding(Context& context, std::string_view bytes) {
  for (const Source* source : context.Sources()) {
    const std::less_equal<const char*> is_not_after;
    if (is_not_after(source->text().begin(), bytes.begin()) &&
        is_not_after(bytes.end(), source->text().end())) {
      return source;
    }
  }
  return nullptr;
}

// One fault may map a whole huge page, so releasing less would not last.
void internal::ReleaseBehind(Context& context, DataView data) {
  const auto start = reinterpret_cast<uintptr_t>(data.stored().data());
  const size_t size = data.stored().size(), before = start % kHugePageSize;
  if (before + size < kHugePageSize) return;
  const Source* source = SourceHolding(context, data.stored());
  if (!source) return;
  const size_t offset = data.stored().data() - source->text().data();
  const size_t first = offset - std::min(offset, before);
  source->Release(source->first_offset() + first,
                  offset + size - (start + size) % kHugePageSize - first);
}

void internal::Stream(Context& context, DataView data, llvm::function_ref<void(DataView)> take) {
  constexpr size_t kPieceSize = size_t{1} << 20;
  for (size_t done = 0; done < data.size(); done += kPieceSize) {
    const DataView piece = data.Slice(done, kPieceSize);
    take(piece);
    ReleaseBehind(context, piece);
  }
}

}  // namespace graft
