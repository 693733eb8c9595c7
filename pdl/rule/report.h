// Collects what is found wrong with one rule.

#ifndef GRAFT_PDL_RULE_REPORT_H_
#define GRAFT_PDL_RULE_REPORT_H_

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ir/diagnostics.h"
#include "ir/support/str_cat.h"
#include "pdl/rule/rule.h"

namespace graft::internal {

// Only the first error and the first warning are kept, since later ones tend to follow from them.
class RuleReport {
 public:
  RuleReport(const Rule& rule, std::vector<Diagnostic>& diagnostics)
      : name_(rule.name), is_clause_(rule.is_clause), diagnostics_(diagnostics) {}

  Diagnostic& Error(Location at, std::string_view problem) {
    if (std::exchange(has_error_, true)) return dropped_;
    return diagnostics_.emplace_back(Diagnostic::Error(at, Attributed(problem)));
  }
  void Warn(Location at, std::string_view problem) {
    if (has_error_ || std::exchange(has_warning_, true)) return;
    diagnostics_.push_back(Diagnostic::Warning(at, Attributed(problem)));
  }

  bool has_error() const { return has_error_; }
  bool has_warning() const { return has_warning_; }

 private:
  // A function may serve many patterns, and its location tells which it is.
  std::string Attributed(std::string_view problem) const {
    return is_clause_ ? std::string(problem) : StrCat(Describe(name_), ": ", problem);
  }

  StringAttr name_;
  bool is_clause_;
  std::vector<Diagnostic>& diagnostics_;
  Diagnostic dropped_;
  bool has_error_ = false;
  bool has_warning_ = false;
};

}  // namespace graft::internal

#endif  // GRAFT_PDL_RULE_REPORT_H_
