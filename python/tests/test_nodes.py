"""Types, attributes and locations."""

import math

from support import TestCase

from graft import ir


class TypeTest(TestCase):
    def test_made_types_equal_parsed_ones(self):
        f32, dynamic = ir.F32Type.get(), ir.ShapedType.get_dynamic_size()
        space = ir.IntegerAttr.get(self.i32, 3)
        for made, text in [
            (ir.IntegerType.get_signed(7), "si7"),
            (ir.IntegerType.get_unsigned(8), "ui8"),
            (ir.IndexType.get(), "index"),
            (ir.NoneType.get(), "none"),
            (ir.BF16Type.get(), "bf16"),
            (ir.ComplexType.get(f32), "complex<f32>"),
            (ir.TupleType.get_tuple([]), "tuple<>"),
            (ir.FunctionType.get([f32, self.i32], [f32]), "(f32, i32) -> f32"),
            (ir.VectorType.get([2, 4], f32, scalable=[False, True]), "vector<2x[4]xf32>"),
            (ir.RankedTensorType.get([dynamic, 0], f32), "tensor<?x0xf32>"),
            (ir.UnrankedTensorType.get(f32), "tensor<*xf32>"),
            (ir.MemRefType.get([4], f32, memory_space=space), "memref<4xf32, 3 : i32>"),
            (ir.UnrankedMemRefType.get(f32), "memref<*xf32>"),
        ]:
            parsed = ir.Type.parse(text)
            self.assertEqual((made, hash(made), str(made)), (parsed, hash(parsed), text))
            self.assertIs(type(made), type(parsed))

    def test_parts(self):
        function = ir.Type.parse("(si8, vector<[4]xf16>) -> memref<?x2xf32, strided<[2, 1]>, 1>")
        (integer, vector), (memref,) = function.inputs, function.results
        self.assertEqual((integer.width, integer.is_signed, integer.is_signless), (8, True, False))
        self.assertEqual((vector.scalable_dims, vector.element_type.width), ([True], 16))
        self.assertEqual((memref.rank, memref.is_dynamic_dim(0), memref.shape[1]), (2, True, 2))
        self.assertEqual((memref.layout.strides, memref.memory_space.value), ([2, 1], 1))
        opaque = ir.Type.parse("!demo.box<a.b>")
        self.assertEqual((opaque.dialect_namespace, opaque.data), ("demo", "box<a.b>"))

    def test_bad_types(self):
        with self.refused("complex"):
            ir.ComplexType.get(ir.IndexType.get())
        with self.refused("error"):
            ir.IntegerType.get_signless(2**24)
        with self.assertRaises(ValueError):
            ir.FloatType(self.i32)
        with self.assertRaises(ValueError):
            ir.TupleType.get_tuple([ir.UnitAttr.get()])
        with self.refused("another context"):
            ir.FunctionType.get([self.i32], [ir.F32Type.get(ir.Context())])


class AttributeTest(TestCase):
    def test_integers(self):
        for type, given, read in [
            ("i8", -128, -128),
            ("i8", 255, -1),
            ("ui8", 255, 255),
            ("si1", -1, -1),
            ("i1", 1, True),
            ("i0", 0, 0),
            ("index", -(2**63), -(2**63)),
            ("i200", -(2**150), -(2**150)),
            ("ui128", 2**128 - 1, 2**128 - 1),
        ]:
            made = ir.IntegerAttr.get(ir.Type.parse(type), given)
            self.assertEqual((made.value, made), (read, ir.Attribute.parse(str(made))))
        for type, given in [("i8", 256), ("i8", -129), ("ui8", -1), ("si8", 128)]:
            with self.assertRaises(ValueError):
                ir.IntegerAttr.get(ir.Type.parse(type), given)

    def test_floats(self):
        self.assertEqual(ir.FloatAttr.get(ir.F16Type.get(), 0.1).value, 0.0999755859375)
        self.assertTrue(math.isnan(ir.FloatAttr.get(ir.F32Type.get(), math.nan).value))
        for type, value in [("f4E2M1FN", math.nan), ("f8E4M3FN", math.inf), ("f8E8M0FNU", -1)]:
            with self.assertRaises(ValueError):
                ir.FloatAttr.get(ir.Type.parse(type), value)

    def test_strings_keep_any_bytes(self):
        text = ir.StringAttr.get(b"\xff\0\xc3\xa9")
        self.assertEqual(ir.StringAttr.get(text.value).value_bytes, b"\xff\0\xc3\xa9")

    def test_containers(self):
        parsed = ir.Attribute.parse("{b = [true, i32], a = @x::@y, c = @z, d = array<i64: 1, -2>}")
        made = ir.DictAttr.get(
            {
                "a": ir.SymbolRefAttr.get(["x", "y"]),
                "b": ir.ArrayAttr.get([ir.BoolAttr.get(True), ir.TypeAttr.get(self.i32)]),
                "c": ir.FlatSymbolRefAttr.get("z"),
                "d": ir.DenseI64ArrayAttr.get([1, -2]),
            }
        )
        self.assertEqual((made, list(made)), (parsed, ["a", "b", "c", "d"]))
        self.assertEqual((made["a"].value, made["c"].value), (["x", "y"], "z"))
        self.assertEqual((made["b"][-1].value, list(made["d"])), (self.i32, [1, -2]))
        with self.assertRaises(IndexError):
            made["b"][2]

    def test_dense_elements(self):
        matrix = ir.Type.parse("tensor<2x2xf32>")
        made = ir.DenseElementsAttr.get([1, 2, 3, 4.5], type=matrix)
        self.assertEqual(made, ir.Attribute.parse("dense<[[1., 2.], [3., 4.5]]> : tensor<2x2xf32>"))
        self.assertEqual((list(made), made.is_splat), ([1, 2, 3, 4.5], False))
        two = ir.FloatAttr.get(matrix.element_type, 2)
        self.assertEqual(ir.DenseElementsAttr.get_splat(matrix, two).get_splat_value(), two)
        self.assertEqual(ir.Attribute.parse("dense<(1, 2)> : tensor<3xcomplex<i8>>")[2], (1, 2))
        for values, type in [([1, 2], matrix), ([1], ir.Type.parse("tensor<?xf32>"))]:
            with self.assertRaises(ValueError):
                ir.DenseElementsAttr.get(values, type=type)

    def test_each_parse_of_a_distinct_attribute_is_new(self):
        self.assertNotEqual(*(ir.Attribute.parse("distinct[0]<unit>") for _ in range(2)))


class LocationTest(TestCase):
    def test_a_location_is_an_attribute(self):
        array = ir.Attribute.parse('[loc("a")]')
        self.assertEqual(ir.ArrayAttr.get([ir.Location.name("a")]), array)
        self.assertEqual(array[0].name_str, "a")

    def test_kinds(self):
        a, b = ir.Location.file("a.py", 1, 2), ir.Location.name("b")
        self.assertEqual((a.filename, a.start_line, a.end_col), ("a.py", 1, 2))
        self.assertEqual((b.name_str, b.child_loc), ("b", ir.Location.unknown()))
        self.assertEqual(ir.Location.fused([a, b, a]).locations, [a, b])
        call = ir.Location.callsite(a, [b, a])
        self.assertEqual((call.callee, call.caller.callee, call.caller.caller), (a, b, a))
        with self.assertRaises(ValueError):
            _ = b.filename
        with self.assertRaises(ValueError):
            ir.Location.file("a.py", -1, 0)
