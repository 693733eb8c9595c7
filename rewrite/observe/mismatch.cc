#include "rewrite/observe/mismatch.h"

#include "ir/definition/enum_definition.h"
#include "ir/definition/spelling.h"
#include "ir/op_definition.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

constexpr uint32_t kMaxElementsShown = 8;
constexpr uint32_t kMaxUsesCounted = 1000;

std::string_view NounOf(Side side) { return side == kOperands ? "operand" : "result"; }

// An attribute's text without the ` : type` at its end.
std::string WithoutType(Attribute attribute) {
  const std::string text = BriefText(attribute);
  llvm::StringRef rest = text;
  if (const auto typed = attribute.As<TypedAttr>()) {
    rest.consume_back(" : " + BriefText(typed.type()));
  }
  return rest.str();
}

class Describer {
 public:
  Describer(PlanRunner& runner, const PlanRunner::Result& result, OpText& text)
      : runner_(runner),
        result_(result),
        text_(text),
        vocabulary_(runner.vocabulary()),
        question_(vocabulary_.questions[result.failed->question]),
        answer_(result.failed->answer) {}

  Mismatch Run() && {
    out_.in_pattern = result_.failed->origin->location;
    out_.in_input = LocationOf(question_.position);
    out_.num_met = result_.num_met + 1;
    out_.num_conditions = result_.plan->conditions.size() + 1;
    Describe();
    if (result_.is_cut_short) {
      out_.message += StrCat(" (only ", kMaxUsersTried, " users were looked at)");
    }
    return std::move(out_);
  }

 private:
  const Position& At(PositionId id) const { return vocabulary_.positions[id]; }
  Operation* OpAt(PositionId id) { return FromWord<Operation*>(runner_.At(id).base); }

  EntityKind KindAt(PositionId id) const {
    const Position& position = At(id);
    switch (position.kind) {
      case Position::kRoot:
      case Position::kDefiningOp:
      case Position::kUser:
        return EntityKind::kOperation;
      case Position::kAll:
      case Position::kGroup:
        return EntityKind::kValueRange;
      case Position::kTypes:
        return EntityKind::kTypeRange;
      case Position::kAttribute:
        return EntityKind::kAttribute;
      case Position::kValueType:
      case Position::kAttributeType:
        return EntityKind::kType;
      case Position::kNativeResult:
        return vocabulary_.calls[position.from_end].site.results[position.index];
      case Position::kConstant:
        return static_cast<EntityKind>(position.index);
      case Position::kParameter:
        return static_cast<EntityKind>(position.from_end);
      default:
        return EntityKind::kValue;
    }
  }

  // Of the op that the position is or belongs to. A native's result belongs to its first argument.
  Location LocationOf(PositionId id) {
    while (KindAt(id) != EntityKind::kOperation || !OpAt(id)) {
      id = At(id).kind == Position::kNativeResult ? FirstArgument(At(id).from_end) : At(id).parent;
    }
    return OpAt(id)->location();
  }

  PositionId FirstArgument(uint32_t call) const {
    for (const PositionId argument : vocabulary_.calls[call].arguments) {
      if (At(argument).kind != Position::kConstant) return argument;
    }
    return PositionId::kRoot;
  }

  std::string TextOf(const Entity& entity) {
    if (!entity.content().base) return "missing";
    if (const auto op = entity.As<Operation*>()) {
      return StrCat((*op)->name(),
                    (*op)->num_results() ? " " + text_.NameOf((*op)->result(0)) : "");
    }
    if (const auto value = entity.As<Value>()) return text_.NameOf(*value);
    const auto within = [&](std::string_view what, const Operation* owner) {
      return StrCat(what, " of ", TextOf({EntityKind::kOperation, {owner}}));
    };
    if (const auto block = entity.As<Block*>()) return within("a block", (*block)->parent_op());
    if (const auto region = entity.As<Region*>()) return within("a region", (*region)->parent_op());
    if (const auto type = entity.As<Type>()) return BriefText(*type);
    if (const auto attribute = entity.As<Attribute>()) return BriefText(*attribute);
    std::vector<std::string> elements;
    for (uint32_t i = 0; i < std::min(entity.size(), kMaxElementsShown); ++i) {
      elements.push_back(TextOf(entity[i]));
    }
    if (entity.size() > kMaxElementsShown) elements.emplace_back("...");
    return StrCat("(", llvm::join(elements, ", "), ")");
  }
  std::string TextAt(PositionId id) { return TextOf({KindAt(id), runner_.At(id)}); }

  std::string Of(PositionId op) { return op == PositionId::kRoot ? "" : " of " + TextAt(op); }

  // Such as "operand 1 of arith.muli %m".
  std::string Subject(PositionId id) {
    const Position& position = At(id);
    switch (position.kind) {
      case Position::kRoot:
        return "the op";
      case Position::kOperand:
        return StrCat("operand ", position.index, Of(position.parent));
      case Position::kResult:
        return StrCat("result ", position.index, Of(position.parent));
      case Position::kAll:
        return StrCat("the ", NounOf(position.side), " list", Of(position.parent));
      case Position::kGroup:
        return GroupSubject(position);
      case Position::kAttribute:
        return StrCat("the attribute '", position.attribute.As<StringAttr>().value(), "'",
                      Of(position.parent));
      case Position::kSole:
      case Position::kFirst:
        return Subject(position.parent);
      case Position::kTypes:
      case Position::kValueType:
      case Position::kAttributeType:
        return "the type of " + Subject(position.parent);
      case Position::kNativeResult:
        return ResultSubject(id);
      default:
        return TextAt(id);
    }
  }

  std::string ResultSubject(PositionId id) {
    const ConstraintCall& call = vocabulary_.calls[At(id).from_end];
    const std::string_view name = call.site.name.value();
    const bool is_field = name == "field.get" || name == "field.attribute" || name == "field.part";
    const auto field = is_field && call.arguments.size() == 2
                           ? At(call.arguments[1]).attribute.As<StringAttr>()
                           : StringAttr();
    if (field && field.value() == "sinks")
      return "the ops without uses in " + TextAt(call.arguments[0]);
    if (field && name == "field.part") {
      return StrCat("the ", field.value(), " of ", TextAt(call.arguments[0]));
    }
    if (field) return StrCat("'", field.value(), "' of ", TextAt(call.arguments[0]));
    if (name == "list.unpack")
      return StrCat("entry ", At(id).index, " of ", Subject(call.arguments[0]));
    if (name == "data.as") return Subject(call.arguments[0]);
    if (name == "list.size") return "the length of " + Subject(call.arguments[0]);
    if (name == "list.get" && call.arguments.size() == 2) {
      const auto index = FromWord<Attribute>(runner_.At(call.arguments[1]).base);
      if (index && KindAt(call.arguments[1]) == EntityKind::kAttribute) {
        return StrCat("element ", WithoutType(index), " of ", Subject(call.arguments[0]));
      }
    }
    if (const std::string form = FormOf(call); !form.empty()) return "the result of " + form;
    const std::string_view keyword = KeywordOfFunction(name);
    return StrCat("the result of '", keyword.empty() ? name : keyword, "'");
  }

  std::string FormOf(const ConstraintCall& call) const {
    const bool has_constant =
        !call.arguments.empty() && At(call.arguments[0]).kind == Position::kConstant;
    return FormOfNative(call.site.name.value(),
                        has_constant ? At(call.arguments[0]).attribute : Attribute());
  }

  // Without segments, an entry of the pattern that starts at a fixed index is best known by that.
  std::string GroupSubject(const Position& group) {
    const Operation* op = OpAt(group.parent);
    const bool is_indexed =
        op && !group.from_end && !op->GetAttribute(SegmentSizesName(group.side));
    return StrCat(NounOf(group.side), is_indexed ? " " : " group ", group.index, Of(group.parent));
  }

  // "SUBJECT VERB FOUND, not EXPECTED".
  void Contrast(const std::string& start, std::string found, std::string expected) {
    out_.message = StrCat(start, " ", found, ", not ", expected);
    out_.found = std::move(found);
    out_.expected = std::move(expected);
  }

  void Lack(std::string message, std::string expected) {
    out_.message = std::move(message);
    out_.found = "nothing";
    out_.expected = std::move(expected);
  }

  void Describe() {
    switch (question_.kind) {
      case Question::kSearch:
        return DescribeNoUser(result_.failed->origin->As<Rule::Op>()->name);
      case Question::kNative:
        return DescribeNative();
      case Question::kIdentity:
        return DescribeIdentity();
      case Question::kEqual:
      case Question::kEqualValues:
      case Question::kEqualTypes:
        return DescribeEquality();
      default:
        if (KindAt(question_.position) == EntityKind::kOperation) return DescribeOp();
        return DescribeMissing(question_.position);
    }
  }

  void DescribeNoUser(OperationName name) {
    const PositionId used = At(question_.position).parent;
    const std::string expected = name ? StrCat(name) : "any op";
    Lack(StrCat(Subject(used), ", ", TextAt(used), ", is not used by ", name ? "any " : "",
                expected),
         expected);
    out_.in_input = LocationOf(used);
  }

  void DescribeOp() {
    const Position& position = At(question_.position);
    const Operation* op = OpAt(question_.position);
    const OperationName name(static_cast<const OperationNameStorage*>(answer_.word));
    if (op && (!name || op->name() == name)) return DescribeCounts(op);
    if (op && position.kind >= Position::kNativeResult) {
      const bool is_given = position.kind == Position::kParameter;
      return Contrast((is_given ? "the op" : Subject(question_.position)) + " is",
                      StrCat(op->name()), StrCat(name));
    }
    if (position.kind == Position::kUser) return DescribeNoUser(name);
    const std::string subject = Subject(position.parent);
    if (op) return Contrast(subject + " comes from", StrCat(op->name()), StrCat(name));
    const std::string expected = name ? StrCat(name) : "an op";
    const auto value = FromWord<Value>(runner_.At(position.parent).base);
    if (!value) return Lack(StrCat(subject, " is missing; it must come from ", expected), expected);
    Contrast(subject + " is", "the block argument " + text_.NameOf(value),
             "a result of " + expected);
  }

  void DescribeCounts(const Operation* op) {
    Side side = question_.side;
    uint32_t wanted = question_.kind == Question::kMinCount ? question_.number : answer_.number;
    if (question_.kind == Question::kShape || question_.kind == Question::kArity) {
      side = op->num_operands() == wanted ? kResults : kOperands;
      if (side == kResults) wanted = answer_.number >> 32;
    }
    Contrast(Subject(question_.position) + " has", Count(ValuesOf(op, side).size(), NounOf(side)),
             StrCat(wanted, question_.kind == Question::kMinCount ? " or more" : ""));
    if (wanted == 0) out_.message += "; a pattern that lists none matches only an op with none";
  }

  void DescribeMissing(PositionId id) {
    while (At(id).kind < Position::kNativeResult && !runner_.At(At(id).parent).base) {
      id = At(id).parent;
    }
    const Position& position = At(id);
    if (position.kind == Position::kAttribute) return DescribeMissingAttribute(position);
    if (position.kind == Position::kSole) {
      return Contrast(Subject(id) + " is", TextAt(position.parent), "a single value");
    }
    if (position.kind == Position::kAttributeType) {
      return Contrast(Subject(position.parent) + " is", TextAt(position.parent),
                      "an attribute with a type");
    }
    Lack(Subject(id) + " does not exist", Subject(id));
  }

  void DescribeMissingAttribute(const Position& position) {
    const std::string_view name = position.attribute.As<StringAttr>().value();
    const Operation* op = OpAt(position.parent);
    std::vector<std::string_view> present;
    for (const auto dictionary :
         {op->properties().As<DictionaryAttr>(), op->discardable_attributes()}) {
      for (const NamedAttribute& entry : dictionary.entries())
        present.push_back(entry.name.value());
    }
    Lack(StrCat(Subject(position.parent), " has no attribute '", name, "'",
                DidYouMean(name, present)),
         StrCat("the attribute '", name, "'"));
  }

  void DescribeIdentity() {
    const PositionId id = question_.position;
    if (!runner_.At(id).base) return DescribeMissing(id);
    const Position& position = At(id);
    if (position.kind != Position::kAttribute) {
      return Contrast(Subject(id) + " is", TextAt(id), TextOf({KindAt(id), {answer_.word}}));
    }
    const Operation* op = OpAt(position.parent);
    const auto found = FromWord<Attribute>(runner_.At(id).base);
    const auto expected = FromWord<Attribute>(answer_.word);
    const std::string_view name = position.attribute.As<StringAttr>().value();
    if (name != "value" || !op->HasTrait(Trait::kConstantLike) ||
        At(position.parent).kind != Position::kDefiningOp) {
      return Contrast(Subject(id) + " is", WithCase(op, name, found), WithCase(op, name, expected));
    }
    const bool are_alike = found.Is<TypedAttr>() && expected.Is<TypedAttr>() &&
                           found.As<TypedAttr>().type() == expected.As<TypedAttr>().type();
    const auto text = [&](Attribute value) {
      return are_alike ? WithoutType(value) : BriefText(value);
    };
    Contrast(StrCat(Subject(At(position.parent).parent), " comes from ", op->name()), text(found),
             text(expected));
  }

  // Adds the keyword by which custom syntax shows a number, if it is a case of an enum.
  static std::string WithCase(const Operation* op, std::string_view name, Attribute value) {
    const OpDefinition* definition = op->name().definition();
    const AttributeDefinition* declared = definition ? definition->FindAttribute(name) : nullptr;
    if (declared && declared->enumeration && value.Is<IntegerAttr>()) {
      for (const auto& [keyword, number] : declared->enumeration->cases) {
        if (EnumAttribute(op->context(), *declared, number) != value) continue;
        return StrCat(BriefText(value), " (", keyword, ")");
      }
    }
    return BriefText(value);
  }

  void DescribeEquality() {
    const PositionId id = question_.position, other = question_.other;
    if (!runner_.At(id).base) return DescribeMissing(id);
    if (At(other).kind == Position::kConstant) {
      return Contrast(Subject(id) + " is", TextAt(id), TextAt(other));
    }
    out_.found = TextAt(id);
    out_.expected = TextAt(other);
    out_.message = StrCat(Subject(id), " is ", out_.found, ", but must be the same as ",
                          Subject(other), ", which is ", out_.expected);
  }

  // For the natives and functions that stand for PDLL's own syntax, and any that PDLL supplies.
  bool DescribeLanguageCall(const ConstraintCall& call, llvm::ArrayRef<std::string> arguments) {
    const std::string_view name = call.site.name.value(), keyword = KeywordOfFunction(name);
    const auto say = [&](const auto&... parts) { return out_.message = StrCat(parts...), true; };
    if (name == "data.eq" && arguments.size() == 2) {
      const bool is_named = At(call.arguments[0]).kind != Position::kConstant &&
                            At(call.arguments[0]).kind != Position::kParameter;
      if (call.is_negated || !is_named) {
        return say("the comparison ", arguments[0], call.is_negated ? " != " : " == ", arguments[1],
                   " does not hold");
      }
      Contrast(Subject(call.arguments[0]) + " is", arguments[0], arguments[1]);
      return true;
    }
    if (name == "symbol.is_outlined") return say("the op is in a function that the rule outlined");
    if (keyword == "not") return say("the condition holds, but must not");
    if (call.is_negated) return false;
    if (name == "list.unpack" && IsRange(KindAt(call.arguments[0]))) {
      const size_t num_single = llvm::count_if(call.site.results, std::not_fn(IsRange));
      const Position& list = At(call.arguments[0]);
      const uint32_t size = runner_.At(call.arguments[0]).size;
      const bool is_group = list.kind == Position::kGroup;
      Contrast(Subject(call.arguments[0]) + (is_group ? " has" : " number"),
               is_group ? Count(size, NounOf(list.side)) : StrCat(size),
               StrCat(num_single, num_single < call.site.results.size() ? " or more" : ""));
      return true;
    }
    if (name == "list.any") return say("the condition holds for no element");
    if (name == "list.contains" && arguments.size() == 2) {
      return say(arguments[1], " is not in ", arguments[0]);
    }
    if (name == "field.is_class" && arguments.size() == 3) {
      return say(Subject(call.arguments[0]), ", ", arguments[0], ", is not of the class ",
                 arguments[1]);
    }
    if (llvm::is_contained({"data.as", "block.holds_only", "field.get", "field.attribute"}, name)) {
      return say(runner_.ReasonOf(question_.number));
    }
    const std::optional<PlanRunner::Result> inner = runner_.Enter(question_.number);
    if (!inner) return false;
    const Mismatch cause = Describer(runner_, *inner, text_).Run();
    out_.in_pattern = cause.in_pattern;
    out_.in_input = cause.in_input;
    out_.found = cause.found;
    out_.expected = cause.expected;
    return say(keyword == "or" || keyword == "else" ? "no alternative holds; in the closest, "
               : keyword.empty()                    ? StrCat("in '", name, "', ")
                                                    : "",
               cause.message);
  }

  void DescribeNative() {
    const ConstraintCall& call = vocabulary_.calls[question_.number];
    llvm::SmallVector<std::string, 4> arguments;
    for (const PositionId argument : call.arguments) arguments.push_back(TextAt(argument));
    const PositionId first = FirstArgument(question_.number);
    out_.in_input = LocationOf(first);
    out_.found = llvm::join(arguments, ", ");
    llvm::StringRef name = call.site.name.value();
    out_.expected = StrCat(call.is_negated ? "not " : "", name);
    name.consume_front("c++ ");
    if (DescribeLanguageCall(call, arguments)) return;
    if (call.site.name.value() == kApplyOperator &&
        At(call.arguments[0]).attribute.Is<StringAttr>()) {
      name = At(call.arguments[0]).attribute.As<StringAttr>().value();
      arguments.erase(arguments.begin());
    }
    const std::string_view sign = SignOfNative(name);
    if (!sign.empty() && arguments.size() == 2 && call.site.results.empty() && !call.is_negated) {
      out_.message =
          StrCat("the comparison ", arguments[0], " ", sign, " ", arguments[1], " does not hold");
      return;
    }
    const std::string form = FormOf(call), reason = runner_.ReasonOf(question_.number);
    if (!form.empty() && !reason.empty() && !call.is_negated) {
      out_.message = StrCat(form, " fails: ", reason);
      return;
    }
    out_.message = StrCat(form.empty() ? StrCat("the constraint '", name, "'") : form, " ",
                          call.is_negated             ? "must not hold, but does"
                          : call.site.results.empty() ? "does not hold"
                                                      : "gives no result",
                          arguments.empty() ? "" : " for ", out_.found);
    if (!reason.empty() && !call.is_negated) {
      out_.message += ": " + reason;
      return;
    }
    if (arguments.size() != 1 || !runner_.At(first).base || first == PositionId::kRoot) return;
    if (name == "value.has_one_use" || name == "value.is_unused") {
      uint32_t count = 0;
      for (const Use* use = FromWord<Value>(runner_.At(first).base).storage()->first_use;
           use && count < kMaxUsesCounted; use = use->next()) {
        ++count;
      }
      out_.message +=
          StrCat(", which has ", count == kMaxUsesCounted ? "at least " : "", Count(count, "use"));
    } else if (KindAt(first) != EntityKind::kOperation &&
               At(first).kind != Position::kNativeResult) {
      out_.message += ", which is " + Subject(first);
    }
  }

  PlanRunner& runner_;
  const PlanRunner::Result& result_;
  OpText& text_;
  const Vocabulary& vocabulary_;
  const Question& question_;
  const SwitchKey answer_;
  Mismatch out_;
};

}  // namespace

Mismatch DescribeMismatch(PlanRunner& runner, const PlanRunner::Result& result, OpText& text) {
  return Describer(runner, result, text).Run();
}

Mismatch DescribeWrongRoot(const Catalog& catalog, const PatternSummary& pattern,
                           const Operation* op) {
  const MatchPlan& plan = catalog.separate.plans[catalog.variants[pattern.index].front()];
  return {.message = StrCat("the op is ", op->name(), ", not ", pattern.root),
          .expected = pattern.root,
          .found = StrCat(op->name()),
          .in_pattern = plan.root->location,
          .in_input = op->location(),
          .num_conditions = static_cast<uint32_t>(plan.conditions.size() + 1)};
}

}  // namespace graft::internal
