// The hand-written syntax of the `linalg` dialect.

#include "ir/affine.h"
#include "ir/definition/shapes.h"
#include "ir/dialects/built_in.h"
#include "ir/dialects/common/functions.h"
#include "ir/dialects/common/iterators.h"
#include "ir/dialects/common/loops.h"
#include "ir/dialects/common/op_table.h"
#include "ir/dialects/linalg/linalg_bodies.h"
#include "ir/dialects/linalg/linalg_shapes.h"
#include "ir/support/str_cat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace graft::internal {
namespace {

constexpr std::string_view kNamedOps =
    "abs add batch_matmul batch_matvec batch_mmt4d batch_reduce_matmul batch_vecmat ceil contract "
    "conv_1d conv_1d_ncw_fcw conv_1d_nwc_wcf conv_2d conv_2d_nchw_fchw conv_2d_nchw_fchw_q "
    "conv_2d_ngchw_fgchw conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc "
    "conv_2d_nhwc_fhwc_q conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q conv_2d_nhwgc_gfhwc "
    "conv_2d_nhwgc_gfhwc_q conv_3d conv_3d_ncdhw_fcdhw conv_3d_ndhwc_dhwcf conv_3d_ndhwc_dhwcf_q "
    "copy depthwise_conv_1d_ncw_cw depthwise_conv_1d_nwc_wc depthwise_conv_1d_nwc_wcm "
    "depthwise_conv_2d_nchw_chw depthwise_conv_2d_nhwc_hwc depthwise_conv_2d_nhwc_hwc_q "
    "depthwise_conv_2d_nhwc_hwcm depthwise_conv_2d_nhwc_hwcm_q depthwise_conv_3d_ncdhw_cdhw "
    "depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm div div_unsigned dot elementwise "
    "erf exp fill fill_rng_2d floor log matmul matvec max min mmt4d mul negf pooling_nchw_max "
    "pooling_nchw_sum pooling_ncw_max pooling_ncw_sum pooling_ndhwc_max pooling_ndhwc_min "
    "pooling_ndhwc_sum pooling_nhwc_max pooling_nhwc_max_unsigned pooling_nhwc_min "
    "pooling_nhwc_min_unsigned pooling_nhwc_sum pooling_nwc_max pooling_nwc_max_unsigned "
    "pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum powf quantized_batch_matmul "
    "quantized_matmul reciprocal round rsqrt select sqrt square sub tanh vecmat";

ValueRange Inputs(const Operation& op) { return OperandGroup(op, 0); }
ValueRange Outputs(const Operation& op) { return OperandGroup(op, 1); }

// `ins(...) outs(...)`, each optional.
bool ParseOperands(OpParser& parser, ParsedOp& op, size_t& num_inputs) {
  const auto parse_list = [&](std::string_view keyword) {
    return !parser.ConsumeKeyword(keyword) ||
           (parser.Expect('(') && ParseTypedOperands(parser, op.operands) && parser.Expect(')'));
  };
  if (!parser.ParseOptionalAttributeDict(op.attributes) || !parse_list("ins")) return false;
  num_inputs = op.operands.size();
  if (!parse_list("outs")) return false;
  if (op.name.HasTrait(Trait::kOperandSegments)) {
    AddOperandSegments(op, {num_inputs, op.operands.size() - num_inputs});
  }
  return true;
}

void PrintOperands(const Operation& op, OpPrinter& printer) {
  if (!Inputs(op).empty()) printer << " ins(" << Inputs(op) << " : " << Inputs(op).types() << ')';
  if (!Outputs(op).empty())
    printer << " outs(" << Outputs(op) << " : " << Outputs(op).types() << ')';
}

bool ParseImpliedBody(OpParser& parser, ParsedOp& op) {
  return BuildLinalgBody(
             {ShortName(op.name), parser.LocationAt(op.position), ValueRange(op.operands).types(),
              FindAttribute(op, "cast"), FindAttribute(op, "kind")},
             op.AddRegion()) ||
         parser.Error(op.position, StrCat("'", op.name, "' cannot be computed on these operands"));
}

LinalgOp Describe(const Operation& op) {
  return {ShortName(op.name()), op.location(), op.operands().types(), op.GetAttribute("cast"),
          op.GetAttribute("kind")};
}

void BuildImpliedBody(Operation& op) {
  if (op.regions().size() == 1 && op.region(0).empty()) BuildLinalgBody(Describe(op), op.region(0));
}

// In generic form a named op can have any body, which its custom syntax would lose.
bool HasImpliedBody(const Operation& op) {
  Region implied;
  if (!BuildLinalgBody(Describe(op), implied)) return false;
  const Block* body = op.region(0).front();
  llvm::SmallVector<std::pair<Value, Value>, 16> twins;
  const auto pair_up = [&](ValueRange ours, ValueRange theirs) {
    for (const auto [a, b] : llvm::zip(ours, theirs)) twins.emplace_back(a, b);
    return ours.types() == theirs.types();
  };
  const auto are_twins = [&](Value a, Value b) {
    return llvm::is_contained(twins, std::pair(a, b));
  };
  const auto is_same = [&](const Operation* a, const Operation* b) {
    return a->name() == b->name() && a->properties() == b->properties() &&
           !a->discardable_attributes() && llvm::equal(a->operands(), b->operands(), are_twins) &&
           pair_up(a->results(), b->results());
  };
  return pair_up(body->arguments(), implied.front()->arguments()) &&
         llvm::equal(body->ops(), implied.front()->ops(), is_same);
}

bool ParseNamed(OpParser& parser, ParsedOp& op) {
  for (const std::string_view name : {"kind", "indexing_maps"}) {
    Attribute value;
    if (parser.ConsumeKeyword(name) && !(parser.Expect('=') && parser.ParseAttribute(value)))
      return false;
    AddAttribute(op, name, value);
  }
  size_t num_inputs = 0;
  if ((parser.Consume('<') && !(parser.ParseAttributeDict(op.attributes) && parser.Expect('>'))) ||
      !ParseOperands(parser, op, num_inputs) || !parser.ParseOptionalAttributeDict(op.attributes) ||
      !ParseOptionalArrowTypes(parser, op.result_types)) {
    return false;
  }
  if (!FindAttribute(op, "indexing_maps")) {
    AddAttribute(op, "indexing_maps",
                 DefaultIndexingMaps(op.name, ValueRange(op.operands).types()));
  }
  return ParseImpliedBody(parser, op);
}

void PrintNamed(const Operation& op, OpPrinter& printer) {
  const auto inherent = op.properties().As<DictionaryAttr>();
  // Upstream caches a named op's maps in this attribute, which its generic form then shows.
  llvm::SmallVector<std::string_view, 3> elided = {"linalg.memoized_indexing_maps"};
  if (const Attribute kind = inherent.Find("kind")) {
    printer << " kind=" << kind;
    elided.push_back("kind");
  }
  if (const Attribute maps = inherent.Find("indexing_maps")) {
    if (maps != DefaultIndexingMaps(op.name(), op.operands().types()))
      printer << " indexing_maps = " << maps;
    elided.push_back("indexing_maps");
  }
  PrintAttributes(printer, op, elided);
  PrintOperands(op, printer);
  PrintOptionalArrowTypes(printer, op.results().types());
}

bool ParseGeneric(OpParser& parser, ParsedOp& op) {
  size_t num_inputs = 0;
  return ParseIteratorDictionary(parser, op) && ParseOperands(parser, op, num_inputs) &&
         (!parser.ConsumeKeyword("attrs") ||
          (parser.Expect('=') && parser.ParseAttributeDict(op.attributes))) &&
         parser.ParseRegion(op.AddRegion()) && ParseOptionalArrowTypes(parser, op.result_types);
}

void PrintGeneric(const Operation& op, OpPrinter& printer) {
  PrintIteratorDictionary(op, printer);
  PrintOperands(op, printer);
  if (op.discardable_attributes()) {
    (printer << " attrs = ").PrintOptionalAttributeDict(op.discardable_attributes().entries());
  }
  (printer << ' ').PrintRegion(op.region(0));
  PrintOptionalArrowTypes(printer, op.results().types());
}

void NameArguments(const Operation& op, const Region& region, ValueNamer set_name) {
  for (const Value argument : region.front()->arguments()) {
    const bool is_input = argument.index() < Inputs(op).size();
    set_name(argument, is_input ? "in" : ShortName(op.name()) == "generic" ? "out" : "init");
  }
}

// What the one op in the short form of a body takes: for a map the inputs' elements, and for a
// reduction the last argument and then the others.
llvm::SmallVector<Value, 4> PayloadOperands(OperationName name, const Block& block) {
  llvm::SmallVector<Value, 4> operands(block.arguments().begin(), block.arguments().end());
  const Value last = operands.pop_back_val();
  if (ShortName(name) == "reduce") operands.insert(operands.begin(), last);
  return operands;
}

// The op that a body can be abbreviated to, or null.
const Operation* FindPayload(const Operation& op) {
  const Block& block = *op.region(0).front();
  const Operation* payload = block.front();
  if (Outputs(op).size() != 1 || payload->next() != block.back() || payload->num_results() != 1)
    return nullptr;
  const bool is_plain = payload->regions().empty() && payload->num_operands() > 0 &&
                        payload->operands() == ValueRange(PayloadOperands(op.name(), block)) &&
                        block.back()->operands() == payload->results() &&
                        !block.back()->discardable_attributes();
  return is_plain ? payload : nullptr;
}

// `map`, `reduce`, `transpose` and `broadcast`, whose results follow from their outputs.
bool ParseDestinationStyle(OpParser& parser, ParsedOp& op) {
  const bool has_body = ShortName(op.name) == "map" || ShortName(op.name) == "reduce";
  std::string_view payload;
  llvm::SmallVector<NamedAttribute, 2> payload_attributes;
  if (has_body && parser.Consume('{') &&
      !(parser.ParseKeyword(payload) && parser.ParseOptionalAttributeDict(payload_attributes) &&
        parser.Expect('}'))) {
    return false;
  }
  size_t num_inputs = 0;
  if (!ParseOperands(parser, op, num_inputs)) return false;
  if (num_inputs == op.operands.size()) return parser.Expected("'outs'");
  for (const Value output : llvm::drop_begin(op.operands, num_inputs)) {
    if (output.type().Is<RankedTensorType>()) op.result_types.push_back(output.type());
  }
  for (const AttributeDefinition& declared : op.name.definition()->attributes) {
    Attribute list;
    if (!parser.ExpectKeyword(declared.name) || !parser.Expect('=') ||
        !ParseDeclaredAttribute(parser, declared, list)) {
      return false;
    }
    AddAttribute(op, declared.name, list);
  }
  if (!parser.ParseOptionalAttributeDict(op.attributes)) return false;
  if (!has_body) return ParseImpliedBody(parser, op);
  if (payload.empty()) {
    const auto parse_argument = [&] {
      return parser.ParseArgument(op.arguments.emplace_back(), true, true);
    };
    return parser.ParseList('(', ')', parse_argument) &&
           parser.ParseRegion(op.AddRegion(), op.arguments);
  }
  const Location location = parser.LocationAt(op.position);
  Block* block = AddElementBlock(op.AddRegion(), ValueRange(op.operands).types(), location);
  const Operation* computed = AppendOp(block,
                                       {OperationName::Get(parser.context(), payload),
                                        location,
                                        PayloadOperands(op.name, *block),
                                        {block->arguments().back().type()}},
                                       payload_attributes);
  AppendYield(block, computed->results(), location);
  return true;
}

void PrintDestinationStyle(const Operation& op, OpPrinter& printer) {
  const bool has_body = ShortName(op.name()) == "map" || ShortName(op.name()) == "reduce";
  const Operation* payload = has_body ? FindPayload(op) : nullptr;
  if (payload) {
    llvm::SmallVector<NamedAttribute, 8> entries = AllAttributes(*payload);
    llvm::erase_if(entries, [&](const NamedAttribute& entry) {
      const DialectNode flags(entry.value);
      const OpDefinition* definition = payload->name().definition();
      return flags.Is("arith", "fastmath") && flags.Case() == "none" && definition &&
             definition->FindAttribute(entry.name.value());
    });
    (printer << " { " << payload->name().str()).PrintOptionalAttributeDict(entries);
    printer << " }";
  }
  PrintOperands(op, printer);
  for (const AttributeDefinition& declared : op.name().definition()->attributes) {
    PrintDeclaredAttribute(printer << ' ' << declared.name << " = ", declared,
                           op.GetAttribute(declared.name));
    printer << ' ';
  }
  printer.PrintOptionalAttributeDict(op.discardable_attributes().entries());
  if (!has_body || payload) return;
  printer.IncreaseIndent();
  printer.PrintNewline();
  printer << '(';
  printer.WriteList(op.region(0).front()->arguments(),
                    [&](Value argument) { printer.PrintArgument(argument); });
  (printer << ") ").PrintRegion(op.region(0), {.entry_arguments = false});
  printer.DecreaseIndent();
}

std::string VerifyStructured(const Operation& op) {
  if (op.regions().size() != 1 || !op.region(0).HasOneBlock() || op.region(0).front()->empty()) {
    return "needs a body of one block; a named op has one only for operands that it can work on";
  }
  if (llvm::any_of(op.operands().types(), IsTensor) &&
      llvm::any_of(op.operands().types(), IsMemRef)) {
    return "cannot mix tensors and memrefs";
  }
  llvm::SmallVector<Type, 4> types;
  for (const Type type : op.operands().types()) {
    types.push_back(IsTensor(type) || IsMemRef(type) ? type.ElementTypeOrSelf() : type);
  }
  std::string problem = CompareTypes(op.region(0).front()->arguments().types(), "block argument",
                                     types, "its operands give");
  if (!problem.empty()) return problem;
  types.clear();
  llvm::copy_if(Outputs(op).types(), std::back_inserter(types), IsTensor);
  return CompareTypes(op.results().types(), "result", types, "its tensor outputs are");
}

bool ParseYield(OpParser& parser, ParsedOp& op) {
  return parser.ParseOperandList(op.unresolved) &&
         parser.ParseOptionalAttributeDict(op.attributes) &&
         (op.unresolved.empty() || (parser.Expect(':') && parser.ParseTypeList(op.types))) &&
         parser.Resolve(op.unresolved, op.types, op.operands);
}

void PrintYield(const Operation& op, OpPrinter& printer) {
  if (op.num_operands() > 0) printer << ' ' << op.operands();
  PrintAttributes(printer, op);
  if (op.num_operands() > 0) printer << " : " << op.operands().types();
}

// The outputs' elements are the last arguments of the block.
std::string VerifyYield(const Operation& op) {
  if (!op.block() || op.block()->arguments().size() < op.num_operands())
    return "yields more values than there are outputs";
  const uint32_t first = op.block()->arguments().size() - op.num_operands();
  return CompareTypes(op.operands().types(), "operand", ArgumentsAfter(*op.block(), first).types(),
                      "the output holds");
}

bool WritesMemory(const Operation& op) { return llvm::any_of(Outputs(op).types(), IsMemRef); }

OpEntry& Structured(OpEntry& entry) {
  return entry.Verify(VerifyStructured)
      .HasEffectsIf(WritesMemory)
      .AddTraits(Trait::kRecursiveEffects);
}

OpEntry& DestinationStyle(OpEntry& entry) {
  return Structured(entry).Syntax(ParseDestinationStyle, PrintDestinationStyle);
}

}  // namespace

void DefineLinalg(Dialect& dialect) {
  OpTable table(dialect);
  Structured(table.Amend(kNamedOps, "**"))
      .Verify(VerifyIndexingMaps)
      .Syntax(ParseNamed, PrintNamed)
      .CanPrint(HasImpliedBody)
      .BuildRegions(BuildImpliedBody);
  table
      .Amend(
          "batch_matmul batch_matvec batch_mmt4d batch_reduce_matmul batch_vecmat contract dot "
          "matmul matvec mmt4d vecmat",
          "**")
      .VerifyRegions(VerifyContractionBody);
  Structured(table.Amend("generic", "**"))
      .Verify(VerifyIndexingMaps)
      .BlockArguments(1)
      .Syntax(ParseGeneric, PrintGeneric)
      .NameBlockArguments(NameArguments);
  DestinationStyle(table.Amend("map", "*1")).NameResult("mapped").NameBlockArguments(NameArguments);
  DestinationStyle(table.Amend("reduce", "**"))
      .BlockArguments(1)
      .NameResult("reduced")
      .NameBlockArguments(NameArguments);
  DestinationStyle(table.Amend("transpose", "11"))
      .NameResult("transposed")
      .CanPrint(HasImpliedBody)
      .BuildRegions(BuildImpliedBody);
  DestinationStyle(table.Amend("broadcast", "11"))
      .NameResult("broadcasted")
      .CanPrint(HasImpliedBody)
      .BuildRegions(BuildImpliedBody);
  table.Amend("yield").Syntax(ParseYield, PrintYield).Verify(VerifyYield);
  table.Amend("softmax", "11").HasEffectsIf(WritesMemory);
  table.Amend("pack").NameResult("pack");
  table.Amend("unpack").NameResult("unpack");
  DefineLinalgShapes(table);
}

}  // namespace graft::internal
