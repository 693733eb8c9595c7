#include "rewrite/prove/smt.h"

#include <set>

#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal::prove {
namespace {

using enum Operator;

// "8 24", for f32.
std::string SizesOf(Format format) {
  const uint32_t precision = llvm::APFloat::semanticsPrecision(*format);
  return StrCat(llvm::APFloat::getSizeInBits(*format) - precision, " ", precision);
}

std::string SortOf(Term term) {
  if (term->format) return StrCat("(_ FloatingPoint ", SizesOf(term->format), ")");
  return term->width == 1 ? "Bool" : StrCat("(_ BitVec ", term->width, ")");
}

std::string_view ModeOf(Term term) {
  switch (static_cast<Rounding>(term->parameter)) {
    case Rounding::TowardZero:
      return "RTZ";
    case Rounding::TowardPositive:
      return "RTP";
    case Rounding::TowardNegative:
      return "RTN";
    case Rounding::NearestTiesToAway:
      return "RNA";
    default:
      return "RNE";
  }
}

// What precedes the inputs, if those and the result are no truth values.
std::string HeadOf(Term term) {
  switch (term->op) {
    case kIf:
      return "ite";
    case kEqual:
      return "=";
    case kNot:
      return "bvnot";
    case kAnd:
      return "bvand";
    case kOr:
      return "bvor";
    case kXor:
      return "bvxor";
    case kAdd:
      return "bvadd";
    case kSubtract:
      return "bvsub";
    case kMultiply:
      return "bvmul";
    case kDivideUnsigned:
      return "bvudiv";
    case kDivideSigned:
      return "bvsdiv";
    case kRemainderUnsigned:
      return "bvurem";
    case kRemainderSigned:
      return "bvsrem";
    case kShiftLeft:
      return "bvshl";
    case kShiftRightUnsigned:
      return "bvlshr";
    case kShiftRightSigned:
      return "bvashr";
    case kLessUnsigned:
      return "bvult";
    case kLessSigned:
      return "bvslt";
    case kExtract:
      return StrCat("(_ extract ", term->parameter + term->width - 1, " ", term->parameter, ")");
    case kConcat:
      return "concat";
    case kExtendSigned:
      return StrCat("(_ sign_extend ", term->width - term->inputs[0]->width, ")");
    case kFromBits:
      return StrCat("(_ to_fp ", SizesOf(term->format), ")");
    case kFromSigned:
      return StrCat("(_ to_fp ", SizesOf(term->format), ") RNE");
    case kToSigned:
      return StrCat("(_ fp.to_sbv ", term->width, ") RTZ");
    case kConvert:
      return StrCat("(_ to_fp ", SizesOf(term->format), ") ", ModeOf(term));
    case kFloatNegate:
      return "fp.neg";
    case kFloatAbs:
      return "fp.abs";
    case kFloatAdd:
      return "fp.add RNE";
    case kFloatMultiply:
      return "fp.mul RNE";
    case kFloatDivide:
      return "fp.div RNE";
    case kFloatRemainder:
      return StrCat("fmod", llvm::APFloat::semanticsPrecision(*term->format));
    case kFusedMultiplyAdd:
      return "fp.fma RNE";
    case kSquareRoot:
      return "fp.sqrt RNE";
    case kRound:
      return StrCat("fp.roundToIntegral ", ModeOf(term));
    case kFloatLess:
      return "fp.lt";
    case kFloatEqual:
      return "fp.eq";
    case kIsNan:
      return "fp.isNaN";
    case kConstant:
    case kVariable:
    case kToBits:
      break;
  }
  llvm_unreachable("it has no head");
}

// Solvers do better with Bool than with vectors of one bit, so each term of one bit is a Bool.
class Writer {
 public:
  const std::string& Name(Term term, std::string name) {
    return names_[term.node()] = std::move(name);
  }

  std::string Spell(Term term) const {
    if (term->is_constant()) {
      if (term->width == 1) return term->is_zero() ? "false" : "true";
      const std::string bits =
          StrCat("(_ bv", llvm::toString(term->value, 10, false), " ", term->width, ")");
      return term->format ? StrCat("((_ to_fp ", SizesOf(term->format), ") ", bits, ")") : bits;
    }
    return names_.at(term.node());
  }

  std::string Define(Term term) const {
    if (term->op == kToBits) {
      const std::string number = Spell(term->inputs[0]);
      return StrCat("(ite (fp.isNaN ", number, ") ", Spell(term->inputs[1]), " (fp.to_ieee_bv ",
                    number, "))");
    }
    const bool is_logic = term->width == 1 && llvm::is_contained({kNot, kAnd, kOr, kXor}, term->op);
    const bool takes_any = is_logic || term->op == kIf || term->op == kEqual;
    std::string text = "(" + HeadOf(term).substr(is_logic ? 2 : 0);
    for (const Term input : term->inputs) {
      text += input->width == 1 && !takes_any ? StrCat(" (ite ", Spell(input), " #b1 #b0)")
                                              : " " + Spell(input);
    }
    text += ')';
    const bool is_test =
        llvm::is_contained({kLessUnsigned, kLessSigned, kFloatLess, kFloatEqual, kIsNan}, term->op);
    return term->width == 1 && !takes_any && !is_test ? StrCat("(= ", text, " #b1)") : text;
  }

 private:
  llvm::DenseMap<const Node*, std::string> names_;
};

}  // namespace

Query::Query(Term term, llvm::ArrayRef<Term> for_all) {
  Writer writer;
  std::string declarations, bound, definitions, wanted;
  std::set<std::string> functions;
  size_t num_bound = 0, num_definitions = 0;
  bool has_floats = false;
  for (const Term part : PartsOf(term)) {
    has_floats |= part->format != nullptr;
    if (part->is_constant()) continue;
    const std::string sort = SortOf(part);
    if (part->op == kFloatRemainder) {
      functions.insert(
          StrCat("(declare-fun ", HeadOf(part), " (", sort, " ", sort, ") ", sort, ")\n"));
    }
    if (part->op != kVariable) {
      const std::string definition = writer.Define(part);
      definitions += StrCat("  (let ((", writer.Name(part, StrCat("t", num_definitions++)), " ",
                            definition, "))\n");
    } else if (llvm::is_contained(for_all, part)) {
      bound += StrCat("(", writer.Name(part, StrCat("c", num_bound++)), " ", sort, ")");
    } else {
      const std::string name = writer.Name(part, StrCat("v", variables.size()));
      declarations += StrCat("(declare-const ", name, " ", sort, ")\n");
      wanted += StrCat(variables.empty() ? "" : " ", name);
      variables.push_back(part);
    }
  }
  text = StrCat(has_floats  ? ""
                : num_bound ? "(set-logic BV)\n"
                            : "(set-logic QF_BV)\n",
                llvm::join(functions, ""), declarations, "(assert",
                num_bound ? " (forall (" + bound + ")" : "", "\n", definitions, "  ",
                writer.Spell(term), std::string(num_definitions + (num_bound ? 2 : 1), ')'),
                "\n(check-sat)\n", variables.empty() ? "" : "(get-value (" + wanted + "))\n");
}

std::optional<Model> Query::ReadModel(llvm::StringRef answer) const {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(answer, words, "() \t\r\n");
  if (words.size() != 2 * variables.size()) return std::nullopt;
  Model model;
  for (const auto [i, variable] : llvm::enumerate(variables)) {
    llvm::StringRef word = words[2 * i + 1];
    llvm::APInt value(1, word == "true");
    const unsigned radix = word.consume_front("#x") ? 16 : word.consume_front("#b") ? 2 : 0;
    const bool is_read =
        radix ? !word.getAsInteger(radix, value) : word == "true" || word == "false";
    if (!is_read || words[2 * i] != StrCat("v", i)) return std::nullopt;
    model[variable.node()] = value.zextOrTrunc(variable->width);
  }
  return model;
}

}  // namespace graft::internal::prove
