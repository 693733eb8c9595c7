// A namespace of operations, types and attributes.

#ifndef GRAFT_IR_DIALECT_H_
#define GRAFT_IR_DIALECT_H_

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "ir/op_definition.h"

namespace graft {

struct Directive;

// Filled by the functions given to Context::RegisterDialect.
class Dialect {
 public:
  // Rewrites the text that follows a mnemonic, such as "< nnan >", into its one normal spelling.
  // If it is malformed, returns false and replaces it with the reason.
  using Normalizer = std::function<bool(std::string& text)>;

  Dialect(Context& context, std::string_view name) : context_(context), name_(name) {}

  Context& context() const { return context_; }
  std::string_view name() const { return name_; }

  // Does nothing if the dialect has an op of that name already.
  void AddOp(OpDefinition definition);
  // Changes the named op, as to give it hooks: now, or when it is added.
  void AmendOp(std::string_view op_name, std::function<void(OpDefinition&)> amend);
  const std::deque<OpDefinition>& ops() const { return ops_; }
  // By its full name. Null if there is none.
  const OpDefinition* FindOp(std::string_view op_name) const;

  // Whether ops() lists every op of the dialect, so that another name is likely a mistake.
  bool is_complete() const { return is_complete_; }
  void set_complete(bool is_complete) { is_complete_ = is_complete; }

  // Supplies `custom<name>` to the formats of this dialect's ops.
  void AddDirective(std::string_view directive_name, Directive directive);
  const Directive* FindDirective(std::string_view directive_name) const;

  void AddType(std::string_view mnemonic, Normalizer normalize);
  void AddAttribute(std::string_view mnemonic, Normalizer normalize);
  // Each takes a body as OpaqueType and OpaqueAttr hold it, such as "range< value >", and
  // normalises it if its mnemonic was added. Null, with `error` set, if it is malformed.
  Type ParseTypeBody(std::string_view body, std::string& error) const;
  Attribute ParseAttributeBody(std::string_view body, Type type, std::string& error) const;

 private:
  template <typename T>
  using ByName = std::map<std::string, T, std::less<>>;

  Context& context_;
  std::string_view name_;
  bool is_complete_ = false;
  std::deque<OpDefinition> ops_;
  std::map<std::string_view, OpDefinition*> ops_by_name_;
  std::multimap<std::string, std::function<void(OpDefinition&)>, std::less<>> amendments_;
  ByName<std::shared_ptr<const Directive>> directives_;
  ByName<Normalizer> types_;
  ByName<Normalizer> attributes_;
};

}  // namespace graft

#endif  // GRAFT_IR_DIALECT_H_
