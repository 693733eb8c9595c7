"demo.integers"() {a = 1, b = 255 : i8, c = 255 : ui8, d = -128 : si8, e = 0xFF : index, f = 1 : i1, g = 1 : ui1, h = 0 : i0,
                   i = -170141183460469231731687303715884105728 : i128, j = 18446744073709551615, k = 007} : () -> ()
"demo.floats"() {a = 1.0, b = 0.1 : f32, c = 3.14159265358979 : f32, d = -0.0 : f16, e = 1.e300, f = 1.0e400, g = 0x7FC00000 : f32,
                 h = 123456789.0 : f32, i = 0.1 : f128, j = 0.1 : f80, k = 5.0 : f4E2M1FN, l = 4.0 : f8E8M0FNU, m = 4.9e-324,
                 n = 1.0e39 : f32, o = 1.0e9 : f8E4M3FN} : () -> ()
"demo.strings"() {a = "", b = "\"\\\n\t\00\ff é", c = "typed" : i32, "not a keyword" = unit} : () -> ()
"demo.containers"() {a = [], b = [1, 1 : i32, 1.0, 0x7FF0000000000000 : f64, true, unit, [i1]], c = {}, d = {z, a = {b = 1}}} : () -> ()
"demo.symbols"() {a = @f, b = @"with space"::@g::@"1"} : () -> ()
"demo.arrays"() {a = array<i8>, b = array<i1: true, false>, c = array<i64: -1, 0x10>, d = array<f32: 1.5, 0x7F800000>} : () -> ()
"demo.distinct"() {a = distinct[9]<>, b = distinct[4]<"x">, c = [distinct[9]<unit>, distinct[2]<"x">]} : () -> ()
"demo.dialects"() {a = #demo.plain, b = #demo.box<{a = [1]}> : i32, c = #demo<two words>, d = #demo<>} : () -> ()
"demo.properties"() <[1, "not a dictionary"]> : () -> ()
"demo.properties"() <{}> {} : () -> ()
"demo.a name with\20escapes, and longer than most"() : () -> ()
