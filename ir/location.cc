#include "ir/location.h"

#include <algorithm>
#include <atomic>

#include "ir/context.h"
#include "ir/location_fuser.h"
#include "ir/source.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVector.h"

namespace graft {

using internal::AsBytes;
using internal::Storage;
using internal::Unique;

namespace {

// The word that holds a fusion's count. In its upper half SourceOffset remembers its answer.
std::atomic_ref<uintptr_t> HeaderOf(const uintptr_t* fusion) {
  return std::atomic_ref(*const_cast<uintptr_t*>(fusion));
}

// Its `attribute` is the name of the file.
struct WrittenPoint : Location::Written {
  uint32_t line;
  uint32_t column;
};

}  // namespace

UnknownLoc UnknownLoc::Get(Context& context) { return UnknownLoc(Unique(context, kFirst, {})); }

FileLineColLoc FileLineColLoc::Get(StringAttr file, uint32_t line, uint32_t column) {
  return Get(file, line, column, line, column);
}

FileLineColLoc FileLineColLoc::Get(StringAttr file, uint32_t line, uint32_t column,
                                   uint32_t end_line, uint32_t end_column) {
  return FileLineColLoc(Unique(file.context(), kFirst, {file.storage()},
                               AsBytes<uint32_t>({line, column, end_line, end_column})));
}

NameLoc NameLoc::Get(StringAttr name, LocationAttr inner) {
  return NameLoc(Unique(name.context(), kFirst, {name.storage(), inner.storage()}));
}

CallSiteLoc CallSiteLoc::Get(LocationAttr callee, LocationAttr caller) {
  return CallSiteLoc(Unique(callee.context(), kFirst, {callee.storage(), caller.storage()}));
}

LocationAttr FusedLoc::Get(Context& context, llvm::ArrayRef<LocationAttr> locations,
                           Attribute metadata) {
  llvm::SmallSetVector<const Storage*, 8> distinct;
  for (const LocationAttr location : locations) {
    const auto fused = location.As<FusedLoc>();
    if (fused && fused.metadata() == metadata) {
      distinct.insert_range(internal::AsChildren(fused.locations()));
    } else if (!location.Is<UnknownLoc>()) {
      distinct.insert(location.storage());
    }
  }
  if (distinct.empty()) distinct.insert(UnknownLoc::Get(context).storage());
  if (distinct.size() == 1 && !metadata) return LocationAttr(distinct.front());
  llvm::SmallVector<const Storage*, 8> parts = {metadata.storage()};
  llvm::append_range(parts, distinct);
  return LocationAttr(Unique(context, kFirst, parts));
}

void internal::LocationFuser::Refill(size_t size) {
  constexpr size_t kLargestChunk = 1024;
  left_ = chunk_size_ = std::max(size, std::min(2 * chunk_size_, kLargestChunk));
  next_ = static_cast<Location*>(context_.Allocate(left_ * sizeof(Location)));
}

Location Location::Fuse(Context& context, llvm::ArrayRef<Location> locations) {
  return internal::LocationFuser(context).Fuse(locations.size(),
                                               [&](size_t i) { return locations[i]; });
}

llvm::ArrayRef<Location> Location::fused() const {
  const uintptr_t header = HeaderOf(pointer<uintptr_t>()).load(std::memory_order_relaxed);
  return {pointer<Location>() + 1, static_cast<uint32_t>(header)};
}

Location Location::FromWritten(Context& context, Location in_source, Written*& record) {
  record = new (context.Allocate(sizeof(Written))) Written{in_source.SourceOffset(), {}};
  return Location(reinterpret_cast<uintptr_t>(record) | kWritten);
}

Location Location::FromPoint(Context& context, Location in_source, Point point) {
  const Written* record = new (context.Allocate(sizeof(WrittenPoint))) WrittenPoint{
      {in_source.SourceOffset(), LocationAttr(point.file.storage())}, point.line, point.column};
  return Location(reinterpret_cast<uintptr_t>(record) | kWritten);
}

Location::Point Location::AsPoint(Context& context) const {
  if (tag() == kOffset) return context.FindSource(bits_ >> 2)->PointAt(bits_ >> 2);
  const auto file =
      tag() == kWritten ? pointer<Written>()->attribute.As<StringAttr>() : StringAttr();
  if (!file) return {};
  return {file, pointer<WrittenPoint>()->line, pointer<WrittenPoint>()->column};
}

bool Location::IsUnknown() const {
  if (tag() == kWritten) return pointer<Written>()->attribute.Is<UnknownLoc>();
  return tag() == kAttribute &&
         (bits_ == 0 || pointer<internal::Storage>()->kind == internal::Kind::kUnknownLoc);
}

uint64_t Location::SourceOffset() const {
  if (tag() == kWritten) return pointer<Written>()->source_offset;
  if (tag() != kFusion) return tag() == kOffset ? bits_ >> 2 : 0;
  // Each rewrite at one place deepens its fusion, and a trace asks after each.
  uint64_t offset = 0;
  Location first = *this;
  for (; !offset && first.tag() == kFusion; first = first.fused().front()) {
    offset = HeaderOf(first.pointer<uintptr_t>()).load(std::memory_order_relaxed) >> 32;
  }
  if (!offset) offset = first.SourceOffset();
  if (offset <= UINT32_MAX) {
    HeaderOf(pointer<uintptr_t>()).fetch_or(offset << 32, std::memory_order_relaxed);
  }
  return offset;
}

LocationAttr Location::Resolve(Context& context) const {
  if (const auto [file, line, column] = AsPoint(context); file) {
    return FileLineColLoc::Get(file, line, column);
  }
  if (tag() != kFusion) {
    const LocationAttr attribute =
        tag() == kWritten ? pointer<Written>()->attribute : LocationAttr(pointer<Storage>());
    return attribute ? attribute : UnknownLoc::Get(context);
  }
  // Fusions of fusions share parts and can be millions deep.
  llvm::SmallVector<LocationAttr, 8> leaves;
  llvm::SmallVector<Location, 8> pending = {*this};
  llvm::SmallDenseSet<uintptr_t, 16> seen;
  while (!pending.empty()) {
    const Location next = pending.pop_back_val();
    if (next.tag() != kFusion) {
      leaves.push_back(next.Resolve(context));
    } else if (seen.insert(next.bits_).second) {
      llvm::append_range(pending, llvm::reverse(next.fused()));
    }
  }
  return FusedLoc::Get(context, leaves);
}

}  // namespace graft
