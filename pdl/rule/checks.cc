#include "pdl/rule/checks.h"

#include "ir/support/str_cat.h"
#include "llvm/ADT/DenseMap.h"
#include "pdl/rule/op_checks.h"

namespace graft::internal {
namespace {

using Handle = Rule::Handle;
using TypeSource = Rule::Op::TypeSource;

// "'demo.foo'", or "the op" if the rule does not know its name.
std::string NameOf(const Handle* handle) {
  const auto* op = handle->DefinedBy<Rule::Op>();
  return op && op->name ? StrCat("'", op->name, "'") : "the op";
}

// The op whose results a handle stands for, or else the handle itself.
const Handle* OwnerOf(const Handle* handle) {
  const auto* pick = handle->DefinedBy<Rule::Pick>();
  return pick ? pick->op() : handle;
}

std::optional<uint32_t> NumResults(const Handle* handle) {
  const auto* op = handle->DefinedBy<Rule::Op>();
  return op ? op->num_results() : std::nullopt;
}

// The op that a statement replaces or erases, or null.
const Handle* RemovedBy(const Rule::Statement& statement) {
  const bool removes = statement.As<Rule::Replace>() || statement.As<Rule::Erase>();
  return removes ? statement.arguments.front() : nullptr;
}

std::string DescribeBadIndex(const Rule::Pick& pick) {
  const std::optional<uint32_t> count = NumResults(pick.op());
  if (pick.extent != Rule::Pick::Extent::kOne || !count || pick.index < *count) return "";
  const bool is_untyped = *count == 0 && !pick.op()->definition->in_match;
  return StrCat("takes result ", pick.index, " of ", NameOf(pick.op()), ", which has ",
                Count(*count, "result"),
                is_untyped ? ": it is given no result types, and they cannot be inferred" : "");
}

class RuleChecker {
 public:
  explicit RuleChecker(RuleReport& report) : report_(report) {}

  void Run(const Rule& rule) {
    for (const Rule::Statement* statement : rule.match) CheckMatched(*statement);
    bool has_effect = false;
    for (const Rule::Statement* statement : rule.rewrite) {
      if (const auto* pick = statement->As<Rule::Pick>()) {
        CheckPick(*pick);
        continue;
      }
      CheckArgumentsAlive(*statement);
      if (const auto* op = statement->As<Rule::Op>()) CheckCreated(*op);
      if (const auto* replace = statement->As<Rule::Replace>()) CheckReplace(*replace);
      if (const Handle* removed = RemovedBy(*statement)) removals_.try_emplace(removed, statement);
      has_effect |= statement->As<Rule::Op>() || statement->As<Rule::Call>();
    }
    if (!has_effect && removals_.empty() && !rule.is_clause) {
      report_.Warn(rule.rewrite_location, "the rewrite changes nothing");
    }
  }

 private:
  void CheckMatched(const Rule::Statement& statement) {
    std::string problem;
    if (const auto* op = statement.As<Rule::Op>()) {
      CheckSpelling(*op, report_);
      problem = DescribeBadCounts(*op, /*with_results=*/true);
      if (problem.empty()) problem = DescribeBadConstants(*op);
    } else if (const auto* pick = statement.As<Rule::Pick>()) {
      problem = DescribeBadIndex(*pick);
    }
    if (!problem.empty()) report_.Warn(statement.location, "can never match: " + problem);
  }

  void CheckPick(const Rule::Pick& pick) {
    const std::string problem = DescribeBadIndex(pick);
    if (problem.empty()) return;
    if (pick.result()->user_in_rewrite) report_.Error(pick.location, problem);
    report_.Warn(pick.location, problem);
  }

  void CheckCreated(const Rule::Op& op) {
    CheckSpelling(op, report_);
    const bool lacks_results = op.type_source == TypeSource::kNone &&
                               DescribeBadCounts(op, false).empty() &&
                               !DescribeBadCounts(op, true).empty();
    if (op.type_source == TypeSource::kUnknown || lacks_results) {
      report_.Error(op.location, StrCat("the result types of the new '", op.name,
                                        "' are not given, and cannot be inferred"));
    }
    const std::string bad_names = DescribeBadNames(op.name, op.attribute_names);
    if (!bad_names.empty()) report_.Error(op.location, bad_names);
    if (op.goes_to_native) return;
    std::string problem = DescribeBadCounts(op, op.type_source == TypeSource::kWritten);
    if (problem.empty()) problem = DescribeMissingParts(op);
    if (problem.empty()) problem = DescribeBadConstants(op);
    if (!problem.empty()) report_.Error(op.location, problem);
  }

  void CheckArgumentsAlive(const Rule::Statement& statement) {
    for (const Handle* argument : statement.arguments) {
      const Handle* owner = OwnerOf(argument);
      const Rule::Statement* removal = removals_.lookup(owner);
      // A range of results may be empty, and so use nothing.
      if (!removal || (argument->is_range() && NumResults(owner).value_or(0) == 0)) continue;
      const char* verb = argument == RemovedBy(statement) ? "removes "
                         : argument == owner              ? "uses "
                                                          : "uses a result of ";
      const char* fate = removal->As<Rule::Erase>() ? "erased" : "replaced";
      report_.Error(statement.location, StrCat(verb, NameOf(owner), ", which is already ", fate))
          .AddNote(removal->location, StrCat("it is ", fate, " here"));
    }
  }

  void CheckReplace(const Rule::Replace& replace) {
    const Handle* replaced = replace.op();
    for (const Handle* replacement : replace.arguments.drop_front()) {
      if (OwnerOf(replacement) != replaced) continue;
      report_.Error(replace.location, StrCat(NameOf(replaced), " is replaced with its own result"));
    }
    const std::optional<uint32_t> wanted = NumResults(replaced);
    std::optional<uint32_t> given;
    if (replace.new_op && wanted != 0) given = NumResults(replace.new_op);
    if (!replace.values.empty() && replace.values.is_exact()) given = replace.values.size();
    if (!wanted || !given || wanted == given) return;
    report_.Error(replace.location, StrCat(NameOf(replaced), " has ", Count(*wanted, "result"),
                                           " but is replaced with ", Count(*given, "value")));
  }

  RuleReport& report_;
  llvm::SmallDenseMap<const Handle*, const Rule::Statement*, 8> removals_;
};

}  // namespace

void CheckRule(const Rule& rule, RuleReport& report) { RuleChecker(report).Run(rule); }

bool LeavesInPlace(const Rule& rule, const Rule::Op& op) {
  return llvm::none_of(rule.rewrite, [&](const Rule::Statement* statement) {
    return statement->As<Rule::Call>() || RemovedBy(*statement) == op.result();
  });
}

}  // namespace graft::internal
