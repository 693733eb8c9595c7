// Where an operation came from.

#ifndef GRAFT_IR_LOCATION_H_
#define GRAFT_IR_LOCATION_H_

#include <cstdint>
#include <string_view>

#include "ir/attributes.h"

namespace graft {

namespace internal {
class LocationFuser;
}  // namespace internal

// A location spelled out, as in `loc(...)`.
class LocationAttr : public Attribute {
 public:
  GRAFT_HANDLE_RANGE(Attribute, UnknownLoc, FusedLoc);
};

class UnknownLoc : public LocationAttr {
 public:
  GRAFT_HANDLE(LocationAttr, UnknownLoc);
  static UnknownLoc Get(Context& context);
};

// A point or a range in a file.
class FileLineColLoc : public LocationAttr {
 public:
  GRAFT_HANDLE(LocationAttr, FileLineColLoc);
  static FileLineColLoc Get(StringAttr file, uint32_t line, uint32_t column);
  static FileLineColLoc Get(StringAttr file, uint32_t line, uint32_t column, uint32_t end_line,
                            uint32_t end_column);

  StringAttr file() const { return child<StringAttr>(0); }
  uint32_t line() const { return payload<uint32_t>()[0]; }
  uint32_t column() const { return payload<uint32_t>()[1]; }
  uint32_t end_line() const { return payload<uint32_t>()[2]; }
  uint32_t end_column() const { return payload<uint32_t>()[3]; }
};

class NameLoc : public LocationAttr {
 public:
  GRAFT_HANDLE(LocationAttr, NameLoc);
  static NameLoc Get(StringAttr name, LocationAttr inner);

  StringAttr name() const { return child<StringAttr>(0); }
  LocationAttr inner() const { return child<LocationAttr>(1); }
};

class CallSiteLoc : public LocationAttr {
 public:
  GRAFT_HANDLE(LocationAttr, CallSiteLoc);
  static CallSiteLoc Get(LocationAttr callee, LocationAttr caller);

  LocationAttr callee() const { return child<LocationAttr>(0); }
  LocationAttr caller() const { return child<LocationAttr>(1); }
};

class FusedLoc : public LocationAttr {
 public:
  GRAFT_HANDLE(LocationAttr, FusedLoc);
  // Drops unknowns and duplicates, and flattens fusions with the same metadata. Without metadata,
  // a fusion of one location is that location, and of none is unknown.
  static LocationAttr Get(Context& context, llvm::ArrayRef<LocationAttr> locations,
                          Attribute metadata = {});

  // May be null.
  Attribute metadata() const { return child<Attribute>(0); }
  llvm::ArrayRef<LocationAttr> locations() const { return children<LocationAttr>(1); }
};

// What operations and diagnostics carry: one word, which stays an offset into a source file, or a
// list of locations to fuse, until someone resolves it. The default is the unknown location.
class Location {
 public:
  Location() = default;
  Location(LocationAttr attribute) : bits_(reinterpret_cast<uintptr_t>(attribute.storage())) {}

  static Location Fuse(Context& context, llvm::ArrayRef<Location> locations);

  LocationAttr Resolve(Context& context) const;

  // Equal words; two that differ may still resolve alike.
  friend bool operator==(Location, Location) = default;

  // The rest is internal.

  // Without resolving it. False for a fusion.
  bool IsUnknown() const;
  // Starts to load the node that Resolve will give, if that is at hand.
  void Prefetch() const {
    if (tag() != kWritten) return;
    if (const internal::Storage* node = pointer<Written>()->attribute.storage()) {
      __builtin_prefetch(&node->kinds_within);
      __builtin_prefetch(node + 1);
    }
  }

  // What follows an op in `loc(...)`, together with where the op stands in its file, which is what
  // diagnostics show. The parser sets `attribute` late when it is an alias defined further down.
  struct Written {
    uint64_t source_offset;
    LocationAttr attribute;
  };

  // Offsets count through all the sources of a context; see Source::LocationAt.
  static Location FromSourceOffset(uint64_t offset) { return Location(offset << 2 | kOffset); }
  // Makes a location that refers to a new record, and returns that in `record`.
  static Location FromWritten(Context& context, Location in_source, Written*& record);

  // A FileLineColLoc that is not made yet. Most ops have one of their own, which no one looks at.
  struct Point {
    StringAttr file;
    uint32_t line;
    uint32_t column;
  };
  // As FromWritten.
  static Location FromPoint(Context& context, Location in_source, Point point);
  // Without a file unless it is still such a point, or an offset into a source.
  Point AsPoint(Context& context) const;

  // The place in a loaded source that a diagnostic should show, or 0 if there is none.
  uint64_t SourceOffset() const;

 private:
  friend class internal::LocationFuser;
  enum Tag : uint8_t { kAttribute, kOffset, kWritten, kFusion, kTagMask = 3 };

  explicit Location(uintptr_t bits) : bits_(bits) {}
  Tag tag() const { return static_cast<Tag>(bits_ & kTagMask); }
  template <typename T>
  const T* pointer() const {
    return reinterpret_cast<const T*>(bits_ & ~uintptr_t{kTagMask});
  }
  llvm::ArrayRef<Location> fused() const;

  uintptr_t bits_ = 0;
};

}  // namespace graft

#endif  // GRAFT_IR_LOCATION_H_
