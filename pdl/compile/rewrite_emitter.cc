#include "pdl/compile/rewrite_emitter.h"

#include "ir/support/str_cat.h"

namespace graft::internal {
namespace {

using Handle = Rule::Handle;
using TypeSource = Rule::Op::TypeSource;

class RewriteEmitter {
 public:
  RewriteEmitter(const Rule& rule, PositionLoader& loader, Assembler& out, RuleReport& report)
      : rule_(rule), loader_(loader), out_(out), report_(report), registers_(rule.num_handles) {}

  void Run(const MatchPlan& plan) {
    const PositionLoader::Scope scope(loader_);
    out_.SetLocation(rule_.rewrite_location);
    if (!rule_.is_clause) {
      for (const PositionId id : plan.recorded) loader_.Define(id);
    }
    // All that the rewrite needs of the match is read before it changes anything.
    for (const auto [handle, id] : llvm::zip(rule_.exports, plan.exports)) {
      registers_[handle->id] = loader_.Load(id);
    }
    for (const Rule::Statement* statement : rule_.rewrite) {
      statement_ = statement;
      Emit(*statement);
    }
    if (!rule_.is_clause) out_.Emit<Opcode::kFinish>();
  }

 private:
  Word Define(const Handle* handle) {
    return registers_[handle->id].emplace(loader_.NewRegister());
  }

  Word RegisterOf(const Handle* handle) {
    if (const std::optional<Word> known = registers_[handle->id]) return *known;
    report_.Error(statement_->location, "uses a type before any new op has given it a value")
        .AddNote(handle->definition->location, "the type is declared here");
    return 0;
  }

  llvm::SmallVector<Word, 4> RegistersOf(Rule::Handles handles) {
    llvm::SmallVector<Word, 4> words;
    for (const Handle* handle : handles) words.push_back(RegisterOf(handle));
    return words;
  }

  llvm::SmallVector<GroupEntry, 8> EntriesOf(Rule::Handles handles) {
    llvm::SmallVector<GroupEntry, 8> entries;
    for (const Handle* handle : handles)
      entries.push_back({RegisterOf(handle), handle->is_range()});
    return entries;
  }

  GroupEntry AllResultsOf(const Handle* op) {
    const Word results = loader_.NewRegister();
    out_.Emit<Opcode::kGetAll>(results, RegisterOf(op), kResults);
    return {results, true};
  }

  void Emit(const Rule::Statement& statement) {
    if (!statement.As<Rule::Constant>()) out_.SetLocation(statement.location);
    switch (statement.kind) {
      case Rule::Statement::kVariable:
        return;
      case Rule::Statement::kConstant: {
        const Handle* handle = statement.result();
        registers_[handle->id] = EmitConstant(out_, handle->kind, handle->constant());
        return;
      }
      case Rule::Statement::kOp:
        return EmitCreate(*statement.As<Rule::Op>());
      case Rule::Statement::kPick:
        return EmitPick(*statement.As<Rule::Pick>());
      case Rule::Statement::kRange: {
        const auto entries = EntriesOf(statement.arguments);
        return out_.Emit<Opcode::kMakeRange>(Define(statement.result()),
                                             statement.result()->kind == EntityKind::kValueRange,
                                             entries);
      }
      case Rule::Statement::kCall:
        return EmitCall(*statement.As<Rule::Call>());
      case Rule::Statement::kReplace:
        return EmitReplace(*statement.As<Rule::Replace>());
      case Rule::Statement::kErase:
        return out_.Emit<Opcode::kErase>(RegisterOf(statement.As<Rule::Erase>()->op()));
      case Rule::Statement::kReturn:
        return out_.Emit<Opcode::kReturn>(RegistersOf(statement.arguments));
      case Rule::Statement::kMatch:
        llvm_unreachable("the verifier keeps it out of rewrites");
    }
  }

  void EmitCall(const Rule::Call& call) {
    const auto arguments = RegistersOf(call.arguments);
    llvm::SmallVector<Word, 2> results;
    for (const Handle* result : call.results) results.push_back(Define(result));
    out_.Emit<Opcode::kCallNative>(out_.AddCall(call.Site(rule_.name)), arguments, results);
  }

  void EmitPick(const Rule::Pick& pick) {
    const Handle* handle = pick.result();
    if (!handle->user_in_rewrite) return;
    const Word parent = RegisterOf(pick.op()), target = Define(handle);
    if (pick.extent == Rule::Pick::Extent::kAll) {
      return out_.Emit<Opcode::kGetAll>(target, parent, kResults);
    }
    if (pick.extent == Rule::Pick::Extent::kGroup) {
      EmitGroup(out_, target, parent, kResults, pick.group, !handle->is_range());
      return Require(target, StrCat("the op has no result group ", pick.index,
                                    handle->is_range() ? "" : " of exactly one value"));
    }
    out_.Emit<Opcode::kGetResult>(target, parent, pick.index);
    const auto* op = pick.op()->DefinedBy<Rule::Op>();
    const bool is_certain = op && !op->in_match && op->type_source == TypeSource::kWritten &&
                            pick.index < op->types.num_singles();
    if (!is_certain) {
      Require(target, StrCat("result index ", pick.index, " is past the end of the op's results"));
    }
  }

  void Require(Word index, std::string message) {
    out_.Emit<Opcode::kRequire>(index, out_.AddMessage(std::move(message)));
  }

  void EmitCreate(const Rule::Op& op) {
    Creation creation = {.name = op.name,
                         .infers_types = op.type_source == TypeSource::kDefinition};
    llvm::append_range(creation.attribute_names, op.attribute_names);
    llvm::SmallVector<GroupEntry, 8> types;
    if (op.type_source == TypeSource::kWritten) types = EntriesOf(op.types);
    if (op.type_source == TypeSource::kReplacedOp) types = {AllResultsOf(op.replaced)};
    const auto operands = EntriesOf(op.operands);
    const auto attributes = RegistersOf(op.attributes);
    const Word created = Define(op.result());
    out_.Emit<Opcode::kCreate>(created, out_.AddCreation(std::move(creation)), operands, attributes,
                               types);
    if (op.type_source != TypeSource::kWritten) BindOpenTypes(op.types, created);
  }

  void BindOpenTypes(const Rule::List& types, Word op) {
    for (uint32_t i = 0; i < types.size(); ++i) {
      if (registers_[types[i]->id]) continue;
      const Word target = Define(types[i]);
      const bool is_single = !types[i]->is_range();
      if (types.is_lone_range()) {
        out_.Emit<Opcode::kGetAll>(target, op, kResults);
      } else if (types.IsFlat(i)) {
        out_.Emit<Opcode::kGetResult>(target, op, i);
      } else {
        EmitGroup(out_, target, op, kResults, types.SelectorOf(i, is_single), is_single);
      }
      if (is_single) out_.Emit<Opcode::kGetValueType>(target, target);
    }
  }

  void EmitReplace(const Rule::Replace& replace) {
    const Word replaced = RegisterOf(replace.op());
    llvm::SmallVector<GroupEntry, 8> values = EntriesOf(replace.values);
    // An op that is matched as having no results is just erased, whatever the new one has.
    const auto* declared = replace.op()->DefinedBy<Rule::Op>();
    const bool has_no_results = declared && declared->in_match && declared->types.empty();
    if (replace.new_op && !has_no_results) values = {AllResultsOf(replace.new_op)};
    if (values.empty()) return out_.Emit<Opcode::kErase>(replaced);
    out_.Emit<Opcode::kReplace>(replaced, values);
  }

  const Rule& rule_;
  PositionLoader& loader_;
  Assembler& out_;
  RuleReport& report_;
  const Rule::Statement* statement_ = nullptr;
  // By the id of a handle.
  llvm::SmallVector<std::optional<Word>, 64> registers_;
};

}  // namespace

void EmitRewrite(const Rule& rule, const MatchPlan& plan, PositionLoader& loader, Assembler& out,
                 RuleReport& report) {
  RewriteEmitter(rule, loader, out, report).Run(plan);
}

}  // namespace graft::internal
