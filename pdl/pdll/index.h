#ifndef GRAFT_PDL_PDLL_INDEX_H_
#define GRAFT_PDL_PDLL_INDEX_H_

// What an editor asks of a PDLL file. The parser fills it in as it goes, whatever errors there are.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pdl/pdll/ast.h"

namespace graft::internal::pdll {

// A name in some source, with what it stands for.
struct Occurrence {
  enum class Kind : uint8_t { kVariable, kCallable, kPattern, kOp, kField, kBuiltIn, kInclude };

  Kind kind;
  // It lies in the source.
  std::string_view text;
  // Of the name that declares it. Unknown for what is built in.
  Location definition;
  // Of a variable, a field or an op.
  ExprType type;
  const Callable* callable = nullptr;
  const OpDefinition* op = nullptr;
};

// Of the main file, at the top level.
struct Declaration {
  // Each lies in the source. The name may be empty.
  std::string_view keyword;
  std::string_view name;
  std::string_view text;
};

struct Candidate {
  enum class Kind : uint8_t { kKeyword, kVariable, kFunction, kOp, kField, kCase, kClass };

  Kind kind;
  std::string label;
  std::string detail;
};

struct Index {
  // Given by the editor. The text of a file that has unsaved changes.
  std::function<std::optional<std::string_view>(std::string_view path)> read_unsaved;
  // Likewise. If set, parsing ends at this place of the main file, with what may be written there.
  const char* cursor = nullptr;

  // Owns what the rest points to.
  Module module;
  std::vector<Occurrence> occurrences;
  std::vector<Declaration> outline;
  std::vector<Candidate> candidates;
  // A candidate replaces the text from here to the cursor.
  const char* candidate_start = nullptr;
};

// One line for each form of a built-in function, such as "compose(List, Attr) -> List".
std::vector<std::string> SignaturesOfBuiltIn(std::string_view name);

}  // namespace graft::internal::pdll

#endif  // GRAFT_PDL_PDLL_INDEX_H_
