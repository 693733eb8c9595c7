// Each attribute that the `llvm` dialect encodes, with a different value in every field.
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, name = "p", baseType = #int, sizeInBits = 64, alignInBits = 8, offsetInBits = 4, dwarfAddressSpace = 0, extraData = #int>
#range = #llvm.di_subrange<count = 4 : i64, lowerBound = 1 : i64, upperBound = 5 : i64, stride = 2 : i64>
#expression = #llvm.di_expression<[DW_OP_deref, DW_OP_LLVM_fragment(0, 32)]>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#array = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_array_type, name = "a", file = #file, line = 3, scope = #unit, baseType = #self, flags = Vector, sizeInBits = 128, alignInBits = 16, dataLocation = #expression, elements = #range, #pointer>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #array>
#space = #llvm.di_namespace<name = "n", scope = #unit, exportSymbols = true>
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #unit, entity = #space, file = #file, line = 6, name = "i", elements = #int>
#function = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #space, name = "f", linkageName = "_f", file = #file, line = 7, scopeLine = 8, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #import>
#block = #llvm.di_lexical_block<scope = #function, file = #file, line = 9, column = 10>
#global = #llvm.di_global_variable<scope = #unit, name = "g", linkageName = "_g", file = #file, line = 11, type = #int, isLocalToUnit = true, alignInBits = 32>
"demo.holds"() {
  block = #llvm.di_lexical_block_file<scope = #block, file = #file, discriminator = 12>,
  empty = [#llvm.di_expression<>, #llvm.di_derived_type<tag = DW_TAG_pointer_type>, #llvm.di_subroutine_type<>],
  global = #llvm.di_global_variable_expression<var = #global, expr = #expression>,
  label = #llvm.di_label<scope = #block, name = "l", file = #file, line = 13>,
  local = #llvm.di_local_variable<scope = #block, name = "v", file = #file, line = 14, arg = 2, alignInBits = 64, type = #int, flags = Artificial>,
  loop = #llvm.loop_annotation<disableNonforced = false, unroll = <count = 2 : i32>, mustProgress = true, startLoc = loc(fused<#block>["a.c":1:2]), parallelAccesses = #llvm.access_group<id = distinct[3]<>>>
} : () -> () loc(fused<#function>["a.c":7:1])
