// Types, attributes and locations. They never change, and live as long as their context.

#ifndef GRAFT_PYTHON_CORE_NODE_H_
#define GRAFT_PYTHON_CORE_NODE_H_

#include <optional>
#include <string>
#include <vector>

#include "python/core/session.h"

namespace graft::python {

struct Node {
  // Throws unless it is a `T` of that session.
  template <typename T>
  T As(const Session& owner) const {
    if (session.get() != &owner) Refuse("the type, attribute or location is of another context");
    const T handle = T(storage).template As<T>();
    if (!handle) throw std::invalid_argument("this cannot take " + std::string(ClassName()));
    return handle;
  }

  // That of the C++ class: "IntegerType".
  std::string_view ClassName() const;
  std::string Print() const;

  SessionPtr session;
  const internal::Storage* storage;
};

template <typename T>
std::vector<T> AllAs(const Session& owner, const std::vector<Node>& nodes) {
  std::vector<T> handles;
  handles.reserve(nodes.size());
  for (const Node& node : nodes) handles.push_back(node.As<T>(owner));
  return handles;
}

// Empty for a null handle.
template <typename T>
std::optional<Node> NodeOf(const SessionPtr& session, T handle) {
  return handle ? std::optional(Node{session, handle.storage()}) : std::nullopt;
}

// What a node is made of. node.cc gives the order for each class, and the Python class the names.
struct Parts {
  std::vector<std::optional<Node>> nodes;
  std::vector<int64_t> numbers;
  std::string bytes;
};

Parts PartsOf(const Node& node);
// For the classes that Python does not make by parsing their text. Checks all that the parser
// would.
Node MakeNode(const SessionPtr& session, std::string_view class_name,
              const std::vector<Node>& nodes, const std::vector<int64_t>& numbers,
              std::string_view bytes);
Node ParseNode(const SessionPtr& session, std::string_view text, bool is_type);

// Of an array, a dense array or dense elements.
int64_t NumElements(const Node& node);
Node ElementOf(const Node& node, int64_t index);

}  // namespace graft::python

#endif  // GRAFT_PYTHON_CORE_NODE_H_
