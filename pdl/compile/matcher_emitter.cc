#include "pdl/compile/matcher_emitter.h"

#include <algorithm>

namespace graft::internal {
namespace {

using Branch = MatchTree::Branch;
using NodeId = MatchTree::NodeId;

// A subtree with fewer patterns, and no native or search, costs less than a test to skip it.
constexpr uint32_t kMinPatternsToSkip = 8;

class MatcherEmitter {
 public:
  MatcherEmitter(const MatchTree& tree, llvm::ArrayRef<MatchPlan> plans, Vocabulary& vocabulary,
                 PositionLoader& loader, Assembler& out)
      : tree_(tree), plans_(plans), vocabulary_(vocabulary), out_(out), loader_(loader) {}

  void RunClause(Label otherwise, llvm::function_ref<void()> emit_rest) {
    emit_rest_ = emit_rest;
    EmitNode(tree_.roots().front().second, {otherwise});
  }

  void Run(Continuation after) {
    loader_.Define(PositionId::kRoot);
    const auto any_op = tree_.roots().find(nullptr);
    Continuation after_named = after;
    if (any_op != tree_.roots().end()) {
      after_named = {out_.NewLabel(), std::min(after.best_rank, tree_[any_op->second].best_rank)};
    }
    out_.SetDefaultEntry(after_named.label);
    for (const auto& [name, node] : tree_.roots()) {
      if (!name) continue;
      const Label entry = out_.NewLabel();
      out_.SetEntry(OperationName(name), entry);
      out_.Bind(entry);
      may_hold_match_ = false;
      EmitNode(node, after_named);
    }
    if (any_op == tree_.roots().end()) return;
    out_.Bind(after_named.label);
    may_hold_match_ = tree_.roots().size() > 1;
    EmitNode(any_op->second, after);
  }

 private:
  const Position& At(PositionId id) const { return vocabulary_.positions[id]; }
  uint32_t BestRank(const Branch& branch) const { return tree_[branch.edges[0].node].best_rank; }

  // The last way down is a loop, not a call, so that a long pattern needs no deep stack.
  void EmitNode(NodeId id, Continuation after) {
    const PositionLoader::Scope scope(loader_);
    while (true) {
      const MatchTree::Node& node = tree_[id];
      const bool has_pattern = node.pattern != MatchTree::kNone;
      for (size_t i = 0; i + !has_pattern < node.branches.size(); ++i) {
        const uint32_t next_rank = i + 1 < node.branches.size() ? BestRank(node.branches[i + 1])
                                                                : out_.pattern(node.pattern).rank;
        const Label next = out_.NewLabel();
        Continuation inner = {next, std::min(after.best_rank, next_rank)};
        EmitRankCheck(node.branches[i], after.label);
        {
          const PositionLoader::Scope branch_scope(loader_);
          const NodeId last = EmitBranch(node.branches[i], inner);
          EmitNode(last, inner);
        }
        out_.Bind(next);
      }
      if (has_pattern) return emit_rest_ ? emit_rest_() : EmitRecord(node.pattern, after);
      EmitRankCheck(node.branches.back(), after.label);
      id = EmitBranch(node.branches.back(), after);
    }
  }

  void EmitRankCheck(const Branch& branch, Label skip) {
    const Question::Kind kind = vocabulary_.questions[branch.question].kind;
    uint32_t num_patterns = 0;
    for (const MatchTree::Edge& edge : branch.edges) num_patterns += tree_[edge.node].num_patterns;
    const bool is_costly = kind == Question::kNative || kind == Question::kSearch ||
                           num_patterns >= kMinPatternsToSkip;
    if (may_hold_match_ && is_costly) out_.Emit<Opcode::kCheckRank>(BestRank(branch), skip);
  }

  void EmitRecord(uint32_t pattern, Continuation after) {
    llvm::SmallVector<Word, 16> recorded;
    for (const PositionId id : plans_[pattern].recorded) recorded.push_back(loader_.Load(id));
    const bool is_unbeatable = out_.pattern(pattern).rank <= after.best_rank;
    may_hold_match_ |= !is_unbeatable;
    out_.EmitRecord(pattern, recorded, is_unbeatable ? Label() : after.label, after.label);
  }

  // Emits the question and the nodes of all its answers but the last, which it returns. A loop
  // makes itself the continuation.
  NodeId EmitBranch(const Branch& branch, Continuation& after) {
    const Question question = vocabulary_.questions[branch.question];
    const bool has_many_answers =
        question.kind == Question::kAttributeNames || question.kind == Question::kNearIntegers;
    if (question.kind == Question::kSearch || has_many_answers) {
      after.best_rank = std::min(after.best_rank, BestRank(branch));
    }
    if (question.kind == Question::kSearch) {
      after.label = EmitSearch(question.position, tree_[branch.edges[0].node], after.label);
    } else if (branch.edges.size() == 1 && !has_many_answers) {
      EmitCheck(question, branch.edges[0].answer, after.label);
    } else {
      std::vector<Assembler::Case> cases;
      for (const MatchTree::Edge& edge : branch.edges)
        cases.push_back({edge.answer, out_.NewLabel()});
      EmitSwitch(question, cases, after.label);
      for (size_t i = 0; i < cases.size(); ++i) {
        out_.Bind(cases[i].target);
        if (i + 1 < cases.size()) EmitNode(branch.edges[i].node, after);
      }
    }
    return branch.edges.back().node;
  }

  // Returns the head of the loop.
  Label EmitSearch(PositionId user, const MatchTree::Node& body, Label done) {
    const Word value = loader_.Load(At(user).parent), cursor = loader_.NewRegister();
    out_.Emit<Opcode::kFirstUse>(cursor, value);
    const Label head = out_.NewLabel();
    out_.Bind(head);
    if (const OperationName name = OnlyName(body)) {
      out_.Emit<Opcode::kNextUserNamed>(loader_.Define(user), cursor, value,
                                        out_.ConstantName(name), done);
    } else {
      out_.Emit<Opcode::kNextUser>(loader_.Define(user), cursor, done);
    }
    return head;
  }

  // The name that all patterns in the body of a search want the user to have, or null.
  OperationName OnlyName(const MatchTree::Node& body) const {
    if (body.pattern != MatchTree::kNone) return {};
    const void* name = body.branches[0].edges[0].answer.word;
    for (const Branch& branch : body.branches) {
      const Question& question = vocabulary_.questions[branch.question];
      const bool asks_name = question.kind == Question::kShape || question.kind == Question::kName;
      if (!asks_name || At(question.position).kind != Position::kUser ||
          llvm::any_of(branch.edges, [&](const auto& edge) { return edge.answer.word != name; })) {
        return {};
      }
    }
    return NameIn({name});
  }

  static OperationName NameIn(SwitchKey key) {
    return OperationName(static_cast<const OperationNameStorage*>(key.word));
  }

  // The operand whose defining op the position is, if one fused instruction can reach and test it.
  const Position* ProducedOperand(PositionId id) const {
    const Position& parent = At(At(id).parent);
    return At(id).kind == Position::kDefiningOp && parent.kind == Position::kOperand ? &parent
                                                                                     : nullptr;
  }

  // The result whose type the position is, unless that type is at hand.
  const Position* TypedResult(PositionId id) const {
    const Position& parent = At(At(id).parent);
    const bool is_type = At(id).kind == Position::kValueType && parent.kind == Position::kResult;
    return is_type && !loader_.IsLoaded(id) ? &parent : nullptr;
  }

  // `otherwise` becomes the head of the loop if the switch is in one.
  void EmitSwitch(const Question& question, llvm::ArrayRef<Assembler::Case> cases,
                  Label& otherwise) {
    const Position* operand = ProducedOperand(question.position);
    if (question.kind == Question::kShape && operand) {
      const Word op = loader_.Load(operand->parent);
      return out_.Emit<Opcode::kSwitchProducer>(loader_.Define(question.position), op,
                                                operand->index, otherwise, cases);
    }
    Word subject = loader_.Load(question.position);
    switch (question.kind) {
      case Question::kShape:
        return out_.Emit<Opcode::kSwitchShape>(subject, otherwise, cases);
      case Question::kName:
        return out_.Emit<Opcode::kSwitchName>(subject, otherwise, cases);
      case Question::kArity:
        return out_.Emit<Opcode::kSwitchArity>(subject, otherwise, cases);
      case Question::kCount:
        return out_.Emit<Opcode::kSwitchCount>(subject, question.side, otherwise, cases);
      case Question::kAttributeNames:
      case Question::kNearIntegers: {
        const Word answers = loader_.NewRegister();
        question.kind == Question::kAttributeNames
            ? out_.Emit<Opcode::kAttributeNames>(answers, subject)
            : out_.Emit<Opcode::kNearIntegers>(answers, subject, SortedLiterals(cases));
        const Label done = std::exchange(otherwise, out_.NewLabel());
        out_.Bind(otherwise);
        subject = loader_.NewRegister();
        out_.Emit<Opcode::kNextElement>(subject, answers, false, done);
        [[fallthrough]];
      }
      default:
        return out_.Emit<Opcode::kSwitchEntity>(subject, otherwise, cases);
    }
  }

  Word SortedLiterals(llvm::ArrayRef<Assembler::Case> cases) {
    std::vector<Attribute> literals;
    for (const auto& [key, target] : cases) literals.push_back(FromWord<Attribute>(key.word));
    std::ranges::sort(literals, {},
                      [](Attribute each) { return each.As<IntegerAttr>().ToInt64(); });
    return out_.ConstantAttribute(ArrayAttr::Get(literals[0].context(), literals));
  }

  void EmitCheck(const Question& question, SwitchKey answer, Label fail) {
    const Word operands = static_cast<uint32_t>(answer.number), results = answer.number >> 32;
    const auto subject = [&] { return loader_.Load(question.position); };
    switch (question.kind) {
      case Question::kShape: {
        const Word name = out_.ConstantName(NameIn(answer));
        const Position* operand = ProducedOperand(question.position);
        if (!operand)
          return out_.Emit<Opcode::kCheckShape>(subject(), name, operands, results, fail);
        const Word op = loader_.Load(operand->parent);
        return out_.Emit<Opcode::kCheckProducer>(loader_.Define(question.position), op,
                                                 operand->index, name, operands, results, fail);
      }
      case Question::kName:
        return out_.Emit<Opcode::kCheckName>(subject(), out_.ConstantName(NameIn(answer)), fail);
      case Question::kArity:
        return out_.Emit<Opcode::kCheckArity>(subject(), operands, results, fail);
      case Question::kCount:
        return out_.Emit<Opcode::kCheckCount>(subject(), question.side, operands, fail);
      case Question::kMinCount:
        return out_.Emit<Opcode::kCheckMinCount>(subject(), question.side, question.number, fail);
      case Question::kExists:
        return EmitExists(question.position, fail);
      case Question::kIdentity: {
        const auto type = FromWord<Type>(answer.word);
        return EmitEquals(question.position,
                          type ? out_.ConstantType(type)
                               : out_.ConstantAttribute(FromWord<Attribute>(answer.word)),
                          fail);
      }
      case Question::kEqual:
        return EmitEquality(question.position, question.other, fail);
      case Question::kEqualValues:
      case Question::kEqualTypes: {
        const Word other = loader_.Load(question.other);
        return out_.Emit<Opcode::kCheckEqualRanges>(subject(), other,
                                                    question.kind == Question::kEqualValues, fail);
      }
      default:
        return EmitNative(question.number, fail);
    }
  }

  void EmitExists(PositionId id, Label fail) {
    if (At(id).kind != Position::kAttribute || loader_.IsLoaded(id)) {
      return out_.Emit<Opcode::kCheckNotNull>(loader_.Load(id), fail);
    }
    const Word op = loader_.Load(At(id).parent);
    out_.Emit<Opcode::kCheckAttribute>(loader_.Define(id), op,
                                       out_.ConstantAttribute(At(id).attribute), fail);
  }

  void EmitEquality(PositionId a, PositionId b, Label fail) {
    if (At(a).kind != Position::kOperand || At(b).kind != Position::kOperand) {
      return EmitEquals(a, loader_.Load(b), fail);
    }
    const Word op = loader_.Load(At(a).parent);
    out_.Emit<Opcode::kCheckSameOperand>(op, At(a).index, loader_.Load(At(b).parent), At(b).index,
                                         fail);
  }

  void EmitEquals(PositionId id, Word expected, Label fail) {
    if (const Position* result = TypedResult(id)) {
      out_.EmitCheckResultType(expected, result->index, loader_.Load(result->parent), fail);
    } else {
      out_.Emit<Opcode::kCheckEqual>(loader_.Load(id), expected, fail);
    }
  }

  void EmitNative(uint32_t id, Label fail) {
    const ConstraintCall& call = vocabulary_.calls[id];
    llvm::SmallVector<Word, 4> arguments, results;
    for (const PositionId argument : call.arguments) arguments.push_back(loader_.Load(argument));
    for (uint32_t i = 0; i < call.site.results.size(); ++i) {
      results.push_back(loader_.Define(vocabulary_.NativeResult(id, i)));
    }
    out_.Emit<Opcode::kCheckNative>(id, arguments, results, call.is_negated, fail);
  }

  const MatchTree& tree_;
  llvm::ArrayRef<MatchPlan> plans_;
  Vocabulary& vocabulary_;
  Assembler& out_;
  PositionLoader& loader_;
  // Set for a clause, which records nothing.
  llvm::function_ref<void()> emit_rest_;
  // Whether code emitted so far may go on after recording a match.
  bool may_hold_match_ = false;
};

}  // namespace

void EmitMatcher(const MatchTree& tree, llvm::ArrayRef<MatchPlan> plans, Vocabulary& vocabulary,
                 Continuation after, Assembler& out) {
  PositionLoader loader(out, vocabulary);
  MatcherEmitter(tree, plans, vocabulary, loader, out).Run(after);
}

void EmitClause(const MatchPlan& plan, Vocabulary& vocabulary, PositionLoader& loader,
                Label otherwise, llvm::function_ref<void()> emit_rest, Assembler& out) {
  MatchTree tree(plan);
  tree.Add(plan, /*pattern=*/0, /*rank=*/0);
  MatcherEmitter(tree, plan, vocabulary, loader, out).RunClause(otherwise, emit_rest);
}

}  // namespace graft::internal
