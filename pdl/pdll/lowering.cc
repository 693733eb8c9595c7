#include "pdl/pdll/lowering.h"

#include "interpreter/natives.h"
#include "ir/support/str_cat.h"
#include "llvm/Support/SaveAndRestore.h"
#include "pdl/dialect/handles.h"
#include "pdl/pdll/lowerer.h"
#include "pdl/rule/marks.h"

namespace graft::internal::pdll {
namespace {

size_t SizeOf(const Term& term) {
  size_t size = term.parts.size();
  for (const Term& part : term.parts) size += part.parts.size();
  return size;
}

}  // namespace

std::vector<Diagnostic> Lowerer::Run(const Module& module) {
  std::vector<Diagnostic> errors;
  const auto attempt = [&](auto lower) {
    if (expansion_ > kMaxExpansion || errors.size() == kMaxErrors) return;
    const Operation* last = out_.last();
    lower();
    if (!fault_) return;
    errors.push_back(*std::exchange(fault_, std::nullopt));
    out_.EraseAfter(last);
  };
  for (const Clause& clause : module.clauses) attempt([&] { LowerClause(clause); });
  for (const Pattern& pattern : module.patterns) attempt([&] { LowerPattern(pattern); });
  return errors;
}

void Lowerer::LowerPattern(const Pattern& pattern) {
  pattern_ = &pattern;
  is_extended_.reset();
  out_.set_location(pattern.location);
  ForEachVariant([&](bool is_first) {
    // A module that verifies holds a name once, so the others get theirs afterwards.
    Operation* op = out_.BeginPattern(is_first ? pattern.name : "", pattern.benefit);
    if (!is_first) out_.Mark(op, kVariantMark);
    if (pattern.is_commutative) out_.Mark(op, kCommutativeMark);
    outlined_names_.clear();
    for (const Expr* statement : pattern.body) Evaluate(*statement);
    Unbind(0);
    if (fault_) return;
    // It would match again in the function that it made, without end.
    const PdlBuilder::InMatch in_match(out_);
    for (const Storage* name : outlined_names_) {
      out_.Call("symbol.is_outlined", {root_, out_.Constant(Attribute(name))}, {},
                /*is_negated=*/true);
    }
  });
}

void Lowerer::Fail(Location location, std::string message) {
  if (!fault_) fault_ = Diagnostic::Error(location, std::move(message));
}

void Lowerer::Charge(size_t steps) {
  expansion_ += steps;
  if (expansion_ <= kMaxExpansion) return;
  Fail(out_.location(),
       StrCat("the calls in this file expand past the limit of ", kMaxExpansion, " expressions"));
}

void Lowerer::Bind(const Variable* variable, Term term) {
  terms_[variable] = std::move(term);
  bound_.push_back(variable);
}
void Lowerer::Unbind(size_t keep) {
  for (; bound_.size() > keep; bound_.pop_back()) terms_.erase(bound_.back());
}

Term Lowerer::Evaluate(const Expr& expr) {
  const llvm::SaveAndRestore nesting(depth_, depth_ + 1);
  const Location outer = out_.location();
  out_.set_location(expr.location);
  if (depth_ > 4 * kMaxDepth) {
    Fail(expr.location,
         StrCat("with its calls written out, this nests past the limit of ", 4 * kMaxDepth));
  }
  Term term = fault_ ? Term() : Dispatch(expr);
  Charge(SizeOf(term) + (call_depth_ > 0 || is_repeated_));
  term.is_loose |= expr.type.is_loose;
  out_.set_location(outer);
  return term;
}

std::vector<Term> Lowerer::EvaluateAll(llvm::ArrayRef<const Expr*> exprs) {
  std::vector<Term> terms;
  for (const Expr* expr : exprs) terms.push_back(Evaluate(*expr));
  return terms;
}

Term Lowerer::Dispatch(const Expr& expr) {
  switch (expr.kind) {
    case Expr::kLiteral:
      if (expr.type.kind != ExprType::kType) return {out_.Constant(expr.constant)};
      return {out_.Constant(expr.constant.As<TypeAttr>().value())};
    case Expr::kVariable:
      return Read(*expr.variable);
    case Expr::kCallable:
      return {};
    case Expr::kOperation:
      return Operate(expr);
    case Expr::kErase:
    case Expr::kReplace:
    case Expr::kRewrite:
      Rewrite(expr);
      return {};
    case Expr::kNot:
      Negate(*expr.operands[0]);
      return {};
    case Expr::kOr:
      return Choose(expr);
    case Expr::kIf:
    case Expr::kElse:
      return Branch(expr);
    case Expr::kLoop:
      return Loop(expr);
    case Expr::kIs:
      if (const Term subject = Evaluate(*expr.operands[0]); !fault_) {
        MatchAt(HandleOf(subject), *expr.operands[1]);
      }
      return {};
    default:
      std::vector<Term> operands = EvaluateAll(expr.operands);
      return fault_ ? Term() : Combine(expr, std::move(operands));
  }
}

Term Lowerer::Combine(const Expr& expr, std::vector<Term> operands) {
  switch (expr.kind) {
    case Expr::kTuple:
      return {.parts = std::move(operands)};
    case Expr::kCall:
      return Call(*expr.callable, operands, expr.is_negated);
    case Expr::kOperator:
      return Calculate(expr, operands);
    case Expr::kNative:
      return CallBuiltIn(expr, operands);
    case Expr::kSequence:
      return expr.type.is_entity() ? operands.back() : Term();
    case Expr::kElement:
      return operands[0].parts[expr.index];
    case Expr::kRange:
      return Join(operands[0], expr.type.entity_kind());
    case Expr::kConversion:
      for (auto [part, element] : llvm::zip(operands[0].parts, expr.type.elements())) {
        part = Coerce(part, element.type.entity_kind());
      }
      return operands[0];
    case Expr::kResult:
      return {out_.Result(operands[0].handle, expr.index)};
    case Expr::kResultGroup:
      return {out_.ResultGroup(operands[0].handle, expr.index, expr.type.entity_kind())};
    case Expr::kAllResults:
      return {out_.AllResults(operands[0].handle)};
    default:
      return operands[0];
  }
}

// Takes an op for its results where values are wanted.
Term Lowerer::Coerce(const Term& term, EntityKind wanted) {
  if (!term.handle || KindOf(term.handle) != EntityKind::kOperation ||
      wanted == EntityKind::kOperation) {
    return term;
  }
  return {IsRange(wanted) ? out_.AllResults(term.handle) : out_.Result(term.handle, 0)};
}

Term Lowerer::Join(const Term& tuple, EntityKind kind) {
  Term range = {.kind = kind};
  for (const Term& element : tuple.parts) {
    const Term piece = Coerce(element, kind);
    llvm::append_range(range.parts,
                       piece.handle ? llvm::ArrayRef(piece) : llvm::ArrayRef(piece.parts));
  }
  return out_.in_rewrite() ? Term{HandleOf(range)} : range;
}

Value Lowerer::HandleOf(const Term& term) {
  if (term.handle) return term.handle;
  llvm::SmallVector<Value, 4> pieces;
  for (const Term& part : term.parts) pieces.push_back(part.handle);
  return out_.Range(term.kind, pieces);
}

Value Lowerer::HandleAs(const Term& term, EntityKind kind) {
  const Value handle = HandleOf(Coerce(term, kind));
  return KindOf(handle) == kind ? handle : out_.Compute("data.as", {handle}, kind);
}

Term Lowerer::Read(const Variable& variable) {
  if (const auto found = terms_.find(&variable); found != terms_.end()) return found->second;
  const Term term = variable.initializer ? Evaluate(*variable.initializer) : Introduce(variable);
  Constrain(variable, term);
  Bind(&variable, term);
  return term;
}

Term Lowerer::Introduce(const Variable& variable) {
  const EntityKind kind = variable.type.entity_kind();
  if (out_.in_rewrite() && ElementOf(kind) != EntityKind::kType) {
    Fail(variable.location,
         StrCat("'", variable.name, "' needs a value, since a rewrite matches nothing"));
  }
  if (kind == EntityKind::kOperationRange || kind >= EntityKind::kBlock) {
    Fail(variable.location, StrCat("'", variable.name, "' needs a value"));
  }
  if (kind == EntityKind::kOperation) return {out_.AnyOp(variable.type.op_name)};
  const Term type = variable.entity_type ? Evaluate(*variable.entity_type) : Term();
  if (fault_) return {};
  return {out_.Wildcard(kind, variable.entity_type ? HandleOf(type) : Value())};
}

void Lowerer::Constrain(const Variable& variable, const Term& term) {
  const Location outer = out_.location();
  for (const auto& [callable, location] : variable.constraints) {
    if (out_.in_rewrite()) Fail(location, "a rewrite cannot apply a constraint");
    if (fault_) break;
    out_.set_location(location);
    Call(*callable, term, /*is_negated=*/false);
  }
  out_.set_location(outer);
}

Term Lowerer::Call(const Callable& callable, llvm::ArrayRef<Term> arguments, bool is_negated) {
  if (callable.is_constraint && callable.body && out_.in_rewrite()) {
    return CallClauses(callable.name, callable.result_type, 1,
                       [&](size_t) { return Call(callable, arguments, is_negated); });
  }
  const llvm::SaveAndRestore nesting(call_depth_, call_depth_ + 1);
  if (call_depth_ > kMaxDepth) {
    Fail(out_.location(), StrCat("calls nest past the limit of ", kMaxDepth));
  }
  Charge(1 + arguments.size() + callable.results.size());
  const size_t num_bound = bound_.size();
  // As upstream, only a constraint applies the constraints of its signature.
  const bool checks = callable.is_constraint && !out_.in_rewrite();
  for (const auto [parameter, argument] : llvm::zip(callable.parameters, arguments)) {
    Bind(parameter, argument);
    if (checks) Constrain(*parameter, argument);
  }
  Term result;
  if (callable.body) {
    for (const Expr* statement : *callable.body) {
      Term term = Evaluate(*statement);
      if (statement->kind == Expr::kReturn) result = std::move(term);
    }
  } else if (!fault_) {
    result = CallNative(callable, arguments, is_negated);
  }
  Unbind(num_bound);
  for (size_t i = 0; checks && !fault_ && i < callable.results.size(); ++i) {
    Constrain(*callable.results[i], callable.results.size() == 1 ? result : result.parts[i]);
  }
  return result;
}

Term Lowerer::CallNative(const Callable& callable, llvm::ArrayRef<Term> arguments,
                         bool is_negated) {
  const bool is_supplied = environment_.natives.Find(callable.native, !out_.in_rewrite()) ||
                           (callable.supply && callable.supply(environment_.natives));
  if (callable.has_code && !is_supplied) {
    environment_.notes.try_emplace(
        std::string(callable.native),
        Diagnostic{Severity::kNote, callable.location,
                   "graft cannot evaluate this C++; it calls a native of the same name instead"});
  }
  llvm::SmallVector<Value, 4> handles;
  for (const auto [parameter, argument] : llvm::zip(callable.parameters, arguments)) {
    // Upstream hands a native a single entity even where it declares a range.
    const EntityKind kind = parameter->type.entity_kind();
    const Value handle = HandleOf(argument);
    const bool widens = callable.is_bound && IsRange(kind) && !IsRange(handle);
    handles.push_back(widens ? out_.Range(kind, {handle}) : handle);
  }
  llvm::SmallVector<EntityKind, 2> kinds;
  for (const Variable* result : callable.results) kinds.push_back(result->type.entity_kind());
  Term results;
  for (const Value result :
       out_.Call(callable.native, handles, kinds, is_negated, /*may_find=*/false)) {
    results.parts.push_back({result});
  }
  return kinds.size() == 1 ? results.parts[0] : results;
}

Term Lowerer::CallBuiltIn(const Expr& expr, llvm::ArrayRef<Term> operands) {
  Handles handles;
  for (const Term& operand : operands) handles.push_back(HandleOf(operand));
  if (expr.native == "symbol.outline") {
    const auto name = PdlBuilder::ConstantOf(handles[0]).As<StringAttr>();
    if (!name) Fail(expr.operands[0]->location, "the name must be a string literal");
    outlined_names_.insert(name.storage());
  }
  if (expr.type.is_entity()) return {out_.Compute(expr.native, handles, expr.type.entity_kind())};
  out_.Call(expr.native, handles);
  return {};
}

// Arithmetic on what the match has bound is done in the match, so that where it has no result, as
// for a division by zero, the pattern does not apply.
Term Lowerer::Calculate(const Expr& expr, llvm::ArrayRef<Term> operands) {
  llvm::SmallVector<Value, 2> handles;
  for (const Term& operand : operands) handles.push_back(HandleOf(operand));
  if (expr.type.is_loose || llvm::any_of(operands, std::mem_fn(&Term::is_loose))) {
    const bool is_equality = expr.native == "any.eq";
    if (!is_equality) handles.insert(handles.begin(), out_.String(expr.native));
    const std::string_view native = is_equality ? "data.eq" : "data.apply";
    if (expr.type.is_entity()) {
      return {.handle = out_.Compute(native, handles, EntityKind::kAttribute), .is_loose = true};
    }
    out_.Call(native, handles, {}, expr.is_negated);
    return {};
  }
  const auto is_early = [&](Value v) { return out_.IsInMatch(v) || PdlBuilder::ConstantOf(v); };
  std::optional<PdlBuilder::InMatch> hoisted;
  if (!out_.in_function() && llvm::all_of(handles, is_early)) {
    hoisted.emplace(out_);
    for (Value& handle : handles) {
      if (!out_.IsInMatch(handle)) handle = out_.Constant(PdlBuilder::ConstantOf(handle));
    }
  }
  for (size_t i = 0; i < handles.size(); ++i) {
    if (expr.operands[i]->type.kind != ExprType::kInteger) continue;
    handles[i] = out_.Compute("num.like", {handles[i], handles[1 - i]}, EntityKind::kAttribute);
  }
  if (expr.type.is_entity()) return {out_.Compute(expr.native, handles, EntityKind::kAttribute)};
  out_.Call(expr.native, handles, {}, expr.is_negated);
  return {};
}

void Lowerer::Rewrite(const Expr& statement) {
  const Value root = Evaluate(*statement.operands[0]).handle;
  if (fault_) return;
  if (!out_.in_rewrite()) out_.BeginRewrite(root_ = root);
  const std::vector<Term> rest = EvaluateAll(llvm::ArrayRef(statement.operands).drop_front());
  if (fault_ || statement.kind == Expr::kRewrite) return;
  if (statement.kind == Expr::kErase) return out_.Erase(root);
  llvm::SmallVector<Value, 4> replacements;
  for (const Term& term : rest) replacements.push_back(HandleOf(term));
  out_.Replace(root, replacements);
}

std::vector<Diagnostic> Lower(const Module& module, const Environment& environment,
                              PdlBuilder& out) {
  return Lowerer(environment, out).Run(module);
}

}  // namespace graft::internal::pdll
