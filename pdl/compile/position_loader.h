// Brings positions into registers.

#ifndef GRAFT_PDL_COMPILE_POSITION_LOADER_H_
#define GRAFT_PDL_COMPILE_POSITION_LOADER_H_

#include <optional>
#include <vector>

#include "interpreter/assembler.h"
#include "pdl/compile/conditions.h"

namespace graft::internal {

// Emits the code that picks a group of values out of the op in register `op`, or its only value.
void EmitGroup(Assembler& out, Word target, Word op, Side side, GroupSelector selector,
               bool is_single);

// The register of an attribute, or of the type or types that `value` holds.
Word EmitConstant(Assembler& out, EntityKind kind, Attribute value);

// Registers are allocated like a stack: those of a scope are free again once it ends.
class PositionLoader {
 public:
  class Scope {
   public:
    explicit Scope(PositionLoader& loader)
        : loader_(loader),
          num_loaded_(loader.loaded_.size()),
          next_register_(loader.next_register_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope();

   private:
    PositionLoader& loader_;
    size_t num_loaded_;
    Word next_register_;
  };

  PositionLoader(Assembler& out, const Vocabulary& vocabulary)
      : out_(out), vocabulary_(vocabulary) {}

  // Nothing may be loaded.
  void StartAt(Word first_register) { next_register_ = first_register; }
  Word NewRegister();
  // A new register, which the caller's next instruction fills with the position.
  Word Define(PositionId id);
  bool IsLoaded(PositionId id) const;
  // Emits whatever code the position needs. Those without a parent, but constants, and users must
  // be defined.
  Word Load(PositionId id);

 private:
  void Set(PositionId id, Word index);

  Assembler& out_;
  const Vocabulary& vocabulary_;
  std::vector<std::optional<Word>> registers_;
  std::vector<std::pair<PositionId, std::optional<Word>>> loaded_;
  Word next_register_ = 0;
};

}  // namespace graft::internal

#endif  // GRAFT_PDL_COMPILE_POSITION_LOADER_H_
