// Parses and checks PDLL in one pass.

#ifndef GRAFT_PDL_PDLL_PARSER_H_
#define GRAFT_PDL_PDLL_PARSER_H_

#include <string>
#include <string_view>
#include <vector>

#include "ir/source.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "pdl/front_end/environment.h"
#include "pdl/pdll/ast.h"
#include "pdl/pdll/index.h"
#include "pdl/pdll/lexer.h"

namespace graft::internal {
class OdsConverter;
struct Record;
}  // namespace graft::internal

namespace graft::internal::pdll {

// After an error the input seems to have ended and every method gives some harmless node, so
// callers need not check. Parsing resumes at the next statement or declaration; see recovery.cc.
class Parser {
 public:
  // `index` may be null.
  Parser(const Source& source, const Environment& environment, Module& module, Index* index)
      : context_(source.context()),
        environment_(environment),
        module_(module),
        index_(index),
        source_(&source) {}

  // Gives the errors, and with any, the warnings that the compiler would have had. The module gets
  // only the rules that have none.
  std::vector<Diagnostic> Run();

 private:
  // It is converted when a pattern first names it.
  struct IncludedOp {
    TableGenFile* file;
    const Record* record;
    std::shared_ptr<OdsConverter> converter;
    const OpDefinition* definition = nullptr;
  };

  // A pattern's match counts as a constraint, but may end with a rewrite.
  enum class Section : uint8_t { kPattern, kConstraint, kRewrite };

  // Neither is set for a pattern.
  struct Symbol {
    Location location;
    const Variable* variable = nullptr;
    const Callable* callable = nullptr;
    // What the match has shown the variable to be, if that is more than it declares.
    std::optional<ExprType> narrowed;
    // Whether its declaration has an error, but not in its type.
    bool is_faulty = false;
  };

  // Forgets the names that are declared while it lives, and what is learnt of others.
  class Scope {
   public:
    explicit Scope(Parser& parser)
        : parser_(parser), size_(parser.declared_.size()), num_narrowed_(parser.narrowed_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { parser_.Forget(size_, num_narrowed_); }

   private:
    Parser& parser_;
    size_t size_;
    size_t num_narrowed_;
  };

  // parser.cc: tokens, errors and names.
  void Advance();
  Token Peek() const;
  bool At(std::string_view text) const { return token_.text == text; }
  bool Accept(std::string_view text);
  // The words that upstream does not reserve are keywords only where they name nothing else.
  bool AtWord(std::string_view word) const;
  bool AcceptWord(std::string_view word);
  Token After(const Token& token) const;
  void Expect(std::string_view text, std::string_view purpose);
  void Expected(std::string_view what);
  // Empty on an error.
  std::string_view ExpectIdentifier(std::string_view what);
  std::string ExpectString(std::string_view what);
  Location Here() const { return source_->LocationAt(token_.text.data()); }
  Diagnostic& Fail(Location location, std::string message);
  // Counts one level of nesting. The caller restores `depth_`.
  void Deepen();
  std::string_view Intern(std::string_view text) const;
  Expr* NewExpr(Expr::Kind kind, Location location, ExprType type = {},
                std::vector<const Expr*> operands = {});
  void Declare(std::string_view name, const Symbol& symbol);
  void Forget(size_t num_declared, size_t num_narrowed);
  Expr* NewNative(std::string_view native, Location location, ExprType type,
                  std::vector<const Expr*> operands);
  Expr* NewLiteral(Attribute constant, Location location);
  Expr* NewString(std::string_view text, Location location);
  Expr* NewUse(const Variable* variable, Location location);
  // A variable without a name, so that `value` is computed once however often it is used.
  Expr* Share(const Expr* value);
  // If `expr` is a variable, it has this type for the rest of the scope.
  void Narrow(const Expr* expr, const ExprType& type);
  const Symbol* Find(std::string_view name) const;
  // Fails if there is none.
  Symbol Resolve(std::string_view name, Location location);

  // recovery.cc
  // Fails without a word, since the cause has been reported.
  void Abandon();
  // After a failure in the statement or declaration that begins at `start`, moves to the next one.
  // What it would have declared becomes lost.
  void Recover(const Token& start, size_t num_declared, bool is_declaration);
  bool StartsDeclaration(const Token& token) const;
  void NoteSpelling(Location location, const ExprType& op, std::string_view attribute = {});

  // editor.cc
  void NoteName(Occurrence occurrence);
  void NoteSymbol(std::string_view text, const Symbol& symbol);
  // Whether the cursor is in the token or just before it. The caller then offers, and calls Stop.
  bool AtCursor() const;
  void Offer(Candidate::Kind kind, std::string label, std::string detail = {});
  void Stop();
  // Each does all that.
  void CompleteWords(std::initializer_list<std::string_view> words);
  void CompleteExpression();
  void CompleteConstraint();
  void CompleteOpName();
  void CompleteClass(const ExprType& type);
  void CompleteEntry(const ExprType& owner);
  void CompleteMember(const Expr* parent);
  void CompleteNative(bool is_constraint);
  void OfferBuiltIns();

  // includes.cc
  void ParseFile(const Source& source);
  void ParseInclude();

  // tablegen.cc
  void IncludeTableGen(const Source& source);
  // Lets the declaration supply its own native, if graft can evaluate that body.
  void OfferCode(Callable& callable, std::string body);
  // Null unless an included file defines the op.
  const OpDefinition* DefinitionOf(std::string_view op_name);
  Location WhereDefined(const OpDefinition& definition) const;

  // declarations.cc: these and statements.
  void ParseDeclaration();
  void ParsePattern();
  void ParseMetadata(Pattern& pattern);
  const Callable* ParseCallable(bool is_inline);
  void ParseParameters(Callable& callable);
  void ParseResults(Callable& callable);
  void ParseBody(Callable& callable, bool is_inline);
  void ParseNativeBinding(Callable& callable, bool is_inline);
  Variable* NewVariable(std::string_view name, Location location);
  void ParseConstraints(Variable& variable);
  void ParseConstraint(Variable& variable, bool is_first, bool in_signature);
  ExprType ParseCoreConstraint(Variable& variable, bool in_signature);
  // Empty unless the token is `Block`, `Region` or the name of a range that upstream lacks.
  std::optional<ExprType::Kind> FurtherKindHere() const;
  std::vector<const Expr*> ParseBlock();
  // Leaves its names declared. `gap` learns how many statements come before a `...`.
  std::vector<const Expr*> ParseStatements(uint32_t* gap = nullptr);
  void RejectReturns(llvm::ArrayRef<const Expr*> statements);
  const Expr* ParseStatement();
  const Expr* ParseLet();
  const Expr* ParseRewriteStatement();
  void ParseReplacements(Expr& statement);

  // clauses.cc: functions that others call by name.
  void ParseExport();
  Clause ParseClauseHead(std::string_view function, ExprType::Kind kind);
  void ParseTypeConversion();
  void ParseLegality();
  void ParseCast();

  // control.cc: conditions, alternatives and loops.
  const Expr* ParseExpr();
  const Expr* ParseOr();
  const Expr* ParseAnd();
  const Expr* ParseNot();
  const Expr* Negate(const Expr* condition, Location location);
  // After `is` or `in`, and any `not`.
  const Expr* ParseIs(const Expr* subject, Location location);
  // Parses as in a match, even in a rewrite.
  const Expr* ParseCondition();
  const Expr* AsCondition(const Expr* expr);
  // Brings the alternatives to one type, and gives that.
  ExprType Unify(llvm::MutableArrayRef<const Expr*> alternatives, std::string_view keyword);
  const Expr* ParseIf(bool is_statement);
  const Expr* ParseBranch();
  // Null unless a `for`, `if`, `at` or `after` starts here.
  const Expr* ParseCompoundStatement();
  // Whether `ELEMENT for NAME` follows, before any closing bracket; gives the `for`.
  std::optional<Token> FindFor() const;
  // `ELEMENT for NAME in LIST if CONDITION`, whose `for` is given.
  Expr* ParseComprehension(const Token& keyword, bool is_test);
  Expr* ParseLoopHeader();

  // expressions.cc
  // Without operators, so a `>` ends it.
  const Expr* ParsePostfix();
  const Expr* ParseOperators(int least_precedence = 0);
  const Expr* ParseUnary();
  const Expr* ParsePrimary();
  const Expr* ParseName();
  const Expr* ParseTuple();
  Expr* ParseCall(const Expr* callee);
  // Up to and with `close`.
  std::vector<const Expr*> ParseList(std::string_view close, std::string_view purpose);
  bool AtAssignment(const Token& token) const;

  // literals.cc
  const Expr* ParseLiteral();
  // Null unless a number, a string or a named constant is here.
  const Expr* ParseScalar(bool is_negative);
  const Expr* ParseListLiteral();
  // Whether a `{` here starts `name = value` entries, rather than the block of a statement.
  bool AtEntries() const;
  bool StartsEntries(const Token& brace) const;
  std::vector<AttributeEntry> ParseEntries(const ExprType& owner = {});
  const Expr* DictionaryOf(llvm::ArrayRef<AttributeEntry> entries, Location location);
  // `attr<CLASS>` or `type<CLASS>`.
  bool AtClass() const;
  ExprType ParseClass();
  const Expr* ParseInstance();
  // A list of such elements.
  ExprType ListType(llvm::ArrayRef<const Expr*> elements, Location location);

  // fields.cc
  const Expr* ParseMember(const Expr* parent);
  const Expr* ParseSubscript(const Expr* list);
  const Expr* ParseWith(const Expr* parent, Location location);
  const Expr* Field(const Expr* parent, std::string_view name, Location location);
  // Null if there is none. `names` gains those that are passed over.
  const Expr* FindField(const Expr* parent, std::string_view name, Location location,
                        std::vector<std::string>& names);
  // Null if the op's definition has no part of that name. `names` gains those that it has.
  const Expr* DeclaredField(const Expr* op, std::string_view name, Location location,
                            std::vector<std::string>& names);
  // Those that a type or an attribute is known to have, and those that any may have.
  std::vector<std::string> FieldNames(const ExprType& type) const;
  std::string Suggest(std::string_view field, const ExprType& type) const;
  void CheckFields(const ExprType& type, llvm::ArrayRef<AttributeEntry> entries);
  // From an included file, or else built in. Null if there is none.
  const OpDefinition* KnownDefinition(const ExprType& op) const;
  ExprType TypeOfAttribute(const AttributeDefinition* declared) const;

  // built_ins.cc
  // Null unless a built-in function is called here.
  const Expr* ParseBuiltIn();
  static std::vector<std::string_view> BuiltInNames();
  // `all`, `any` or `exists`.
  const Expr* ParseTest();
  const Expr* ConvertedValues(const Expr* given, Location location);
  // `code` is a letter of its signature.
  const Expr* BuiltInArgument(const Expr* argument, char code, std::string_view role);

  // operations.cc
  const Expr* ParseOperation();
  void ParseOperands(Expr& op);
  void ParseAttributeEntry(Expr& op);
  // After the `<`, and with the `>`.
  ExprType ParseOpName();
  const Expr* ParseRegion(const Expr& op);
  void ParseBlockArguments(Expr& region);
  void CheckBlockArguments(const Expr& op, const Expr& region);

  // typing.cc
  // Empty if no entity is of both types.
  static std::optional<ExprType> Refine(const ExprType& a, const ExprType& b);
  // `role` completes "... must be".
  const Expr* Convert(const Expr* expr, const ExprType& wanted, std::string_view role);
  bool CanConvert(const ExprType& from, const ExprType& to, std::string& reason) const;
  void Require(const Expr* expr, ExprType::Kind kind, std::string_view role);
  // As Require, but a loose expression may be converted.
  const Expr* Coerce(const Expr* expr, ExprType::Kind kind, std::string_view role);
  // An integer becomes an attribute, and a tuple its only element or a range.
  const Expr* AsEntity(const Expr* expr, std::string_view role);
  const Expr* AsList(const Expr* expr, std::string_view role);
  // Also takes a type or a list of types, and an op for its symbol.
  const Expr* AsAttribute(const Expr* expr, std::string_view role);
  // Fails if `value` is a literal that the attribute cannot hold.
  void CheckFit(const AttributeDefinition* declared, const Expr* value);
  void CheckComparable(const Expr& a, const Expr& b, Location location);
  // `other`, with the names of cases in the form that the attribute `subject` is stored in.
  const Expr* FitCases(const Expr& subject, const Expr* other);
  const Expr* Member(const Expr* parent, std::string_view name, Location location);
  // Fits the operands or result types of an op to its groups.
  void CheckEntries(const Expr& op, std::vector<const Expr*>& entries, bool are_operands);
  // `right` is null for a unary operator.
  const Expr* Operator(std::string_view spelling, std::string_view native, bool is_comparison,
                       Location location, const Expr* left, const Expr* right);

  Context& context_;
  const Environment& environment_;
  Module& module_;
  Index* index_;

  const Source* source_;
  Token token_;
  const char* previous_end_ = nullptr;
  // Set from an error until the recovery, with the token that it was met at.
  bool fault_ = false;
  Token failed_at_;
  bool is_stopped_ = false;
  std::vector<Diagnostic> errors_;
  Diagnostic dropped_;
  // Counts the silent ones too, and the uses of what is faulty.
  uint32_t num_failures_ = 0;
  uint32_t num_dropped_ = 0;
  // Names whose declarations have failed. A use of one is no new error.
  llvm::DenseSet<llvm::StringRef> lost_globals_;
  llvm::DenseSet<llvm::StringRef> lost_locals_;
  bool has_lost_include_ = false;
  // Whether a recovery has run into the next declaration, so that a `}` is missing or was skipped.
  bool has_overrun_ = false;
  struct Spelling {
    Location location;
    std::string_view op;
    std::string_view attribute;
  };
  std::vector<Spelling> spellings_;
  // The attribute whose value is being parsed, or compared with.
  const AttributeDefinition* expected_attribute_ = nullptr;
  Section section_ = Section::kPattern;
  uint32_t depth_ = 0;
  uint32_t num_anonymous_ = 0;
  // In the head of a statement, whose block a `{` may start.
  bool in_header_ = false;
  // Where a `:` after a declared name is that of a slice.
  bool in_subscript_ = false;

  // No name may hide another, so one table serves all scopes.
  llvm::DenseMap<llvm::StringRef, Symbol> symbols_;
  std::vector<std::string_view> declared_;
  std::vector<std::pair<std::string_view, std::optional<ExprType>>> narrowed_;
  llvm::StringMap<IncludedOp> ops_;
  // Of the latest included file, whose classes C++ may name.
  std::shared_ptr<OdsConverter> converter_;
  // By real path: whether the file is still being read.
  llvm::StringMap<bool> included_;
};

}  // namespace graft::internal::pdll

#endif  // GRAFT_PDL_PDLL_PARSER_H_
