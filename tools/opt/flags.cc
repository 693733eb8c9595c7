#include "tools/opt/flags.h"

#include <vector>

#include "ir/definition/spelling.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "tools/opt/passes.h"

namespace graft::opt {
namespace {

using internal::StrCat;
using llvm::StringRef;

constexpr size_t kHelpColumn = 32;

std::string Spelled(const Flag& flag) {
  return StrCat(flag.name.size() == 1 ? "-" : "--", flag.name);
}

// Empty if the value is free.
llvm::SmallVector<StringRef, 4> ChoicesOf(const Flag& flag) {
  llvm::SmallVector<StringRef, 4> choices;
  if (StringRef(flag.value).contains('|')) StringRef(flag.value).trim("[=]").split(choices, '|');
  return choices;
}

std::string DescribeUnknown(llvm::ArrayRef<Flag> flags, StringRef name) {
  if (const std::string_view advice = AdviseOnPass(name); !advice.empty()) {
    return StrCat("graft has no '--", name, "'; ", advice);
  }
  std::vector<std::string> known;
  for (const Flag& flag : flags) {
    if (flag.name.size() > 1) known.push_back(Spelled(flag));
  }
  const std::string spelled = StrCat(name.size() == 1 ? "-" : "--", name);
  const std::string suggestion = internal::DidYouMean(spelled, known);
  return StrCat("unknown flag '", spelled, "'", suggestion.empty() ? "; see --help" : suggestion);
}

std::string Set(const Flag& flag, StringRef value, Options& options) {
  const auto choices = ChoicesOf(flag);
  if ((choices.empty() || llvm::is_contained(choices, value)) && flag.set(options, value))
    return "";
  const std::string wanted = !choices.empty()        ? "one of " + llvm::join(choices, ", ")
                             : flag.value.empty()    ? "no value"
                             : flag.value == "=N"    ? "a whole number"
                             : flag.value == "=LINE" ? "the number of a line"
                                                     : std::string(flag.value.substr(1));
  return StrCat(Spelled(flag), " takes ", wanted, ", not '", value, "'");
}

}  // namespace

std::string ParseFlags(llvm::ArrayRef<Flag> flags, llvm::ArrayRef<const char*> words,
                       Options& options) {
  std::vector<size_t> given_in(flags.size(), SIZE_MAX);
  while (!words.empty()) {
    StringRef word = words.consume_front();
    if (word == "--") {
      llvm::append_range(options.inputs, words);
      break;
    }
    if (word.size() < 2 || !word.consume_front("-")) {
      options.inputs.push_back(word.str());
      continue;
    }
    word.consume_front("-");
    auto [name, value] = word.split('=');
    bool has_value = name.size() < word.size();
    if (name.starts_with("I") && name.size() > 1) {
      std::tie(name, value, has_value) = std::tuple("I", word.drop_front(), true);
    }
    const Flag* flag = llvm::find_if(
        flags, [&](const Flag& entry) { return entry.set && StringRef(entry.name) == name; });
    if (flag == flags.end()) return DescribeUnknown(flags, name);
    const size_t stage = flag->repeats == Repeats::kOncePerStage ? options.stages.size() : 0;
    if (std::exchange(given_in[flag - flags.begin()], stage) == stage &&
        flag->repeats != Repeats::kFreely && !flag->value.empty()) {
      return Spelled(*flag) + " is given twice";
    }
    if (!has_value && flag->value.empty()) {
      value = "true";
    } else if (!has_value && flag->value.starts_with('[')) {
      if (!ChoicesOf(*flag).empty()) value = ChoicesOf(*flag).front();
    } else if (!has_value) {
      if (words.empty())
        return StrCat(Spelled(*flag), " needs a value: ", Spelled(*flag), flag->value);
      value = words.consume_front();
    }
    if (std::string problem = Set(*flag, value, options); !problem.empty()) return problem;
  }
  return "";
}

void WriteFlags(llvm::ArrayRef<Flag> flags, llvm::raw_ostream& out) {
  for (const Flag& flag : flags) {
    if (flag.name.empty()) {
      out << '\n' << flag.help << ":\n";
      continue;
    }
    if (flag.help.empty()) continue;
    const std::string usage = StrCat("  ", Spelled(flag), flag.value);
    out << llvm::left_justify(usage, kHelpColumn);
    if (usage.size() + 2 > kHelpColumn) (out << '\n').indent(kHelpColumn);
    out << flag.help << '\n';
  }
}

}  // namespace graft::opt
