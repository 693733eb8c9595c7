"""Bytecode, and raw data as NumPy sees it."""

import gc
import io

import numpy as np
import support

import graft

WEIGHTS = """
"demo.weights"() {{
  dense = dense<"0x{digits}"> : tensor<32x16xf32>,
  blob = dense_resource<w> : tensor<512xf32>,
  absent = dense_resource<none> : tensor<1xf32>,
  short = dense_resource<w> : tensor<513xf32>
}} : () -> ()
{{-# dialect_resources: {{builtin: {{w: "0x40000000{digits}"}}}} #-}}
"""


class BytecodeTest(support.TestCase):
    def test_round_trip(self):
        module = graft.Module.parse(support.SAMPLE)
        text = module.operation.get_asm(enable_debug_info=True)
        for version in (None, 0, 5):
            file = io.BytesIO()
            module.operation.write_bytecode(file, version)
            self.assertEqual(file.getvalue()[:4], b"ML\xefR")
            self.assertEqual(file.getvalue()[4] >> 1, 6 if version is None else version)
            again = graft.Module.parse(file.getvalue())
            self.assertEqual(again.operation.get_asm(enable_debug_info=True), text)

    def test_weights_are_written_in_pieces(self):
        digits = "01020304" * (1 << 20)
        module = graft.Module.parse(
            f'"t.w"() {{w = dense<"0x{digits}"> : tensor<{4 << 20}xi8>}} : () -> ()'
        )
        expected, pieces = module.operation.get_bytecode(), []

        class Sink:
            def write(self, piece):
                for op in module.body.operations:
                    op.erase()
                pieces.append(piece)

        module.operation.write_bytecode(Sink())
        self.assertEqual(b"".join(pieces), expected)
        self.assertLessEqual(max(map(len, pieces)), 1 << 20)
        with open("/dev/full", "wb", buffering=0) as full, self.assertRaises(OSError):
            module.operation.write_bytecode(full)

    def test_rewrite(self):
        rule = "Pattern => replace op<demo.old> with op<demo.new>;"
        before = graft.rewrite('"demo.old"() : () -> ()', emit_bytecode=True)
        after = graft.rewrite(before, rule, language="pdll", emit_bytecode=True)
        self.assertIn("demo.new", graft.rewrite(after))

    def test_refusals(self):
        module = graft.Module.parse(support.SAMPLE)
        with self.refused("cut short"):
            graft.Module.parse(module.operation.get_bytecode()[:30])
        with self.refused("up to version 6"):
            module.operation.get_bytecode(7)
        with self.refused("tied to the IR"):
            support.find(module, "arith.addi").get_bytecode()
        support.find(module, "func.return").erase()
        with self.refused("terminator"):
            module.operation.get_bytecode()

    def test_weights_are_not_copied(self):
        values = np.arange(512, dtype=np.float32)
        source = WEIGHTS.format(digits=values.tobytes().hex())
        for _ in ("text", "bytecode"):
            module = graft.Module.parse(source, graft.Context())
            attributes = support.find(module, "demo.weights").attributes
            dense, blob = np.asarray(attributes["dense"]), np.asarray(attributes["blob"])
            self.assertTrue(np.shares_memory(dense, np.asarray(attributes["dense"])))
            self.assertTrue(np.shares_memory(blob, np.asarray(attributes["blob"])))
            self.assertFalse(dense.flags.writeable)
            self.assertEqual(attributes["absent"].key, "none")
            for name in ("absent", "short"):
                self.assertRaises(ValueError, np.asarray, attributes[name])
            source = module.operation.get_bytecode()
            del module, attributes
            gc.collect()
            np.testing.assert_array_equal(dense, values.reshape(32, 16))
            np.testing.assert_array_equal(blob, values)

    def test_element_types(self):
        for text, dtype, values in (
            ("dense<7> : tensor<2x2xui8>", "uint8", [[7, 7], [7, 7]]),
            ("dense<[true, false]> : vector<2xi1>", "bool", [True, False]),
            ("dense<-3> : tensor<index>", "int64", -3),
            ("dense<> : tensor<0xf16>", "float16", []),
            ("dense<[(1.0, 2.0)]> : tensor<1xcomplex<f32>>", "complex64", [1 + 2j]),
            ("dense<[1.0, 2.0]> : tensor<2xbf16>", "V2", [b"\x80\x3f", b"\x00\x40"]),
            ("array<i16: 1, -2>", "int16", [1, -2]),
        ):
            array = np.asarray(graft.Attribute.parse(text))
            self.assertEqual((array.dtype, array.tolist()), (np.dtype(dtype), values))
