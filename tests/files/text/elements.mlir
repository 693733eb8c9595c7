"demo.dense"() {a = dense<1> : tensor<2x2xi8>, b = dense<[[1, 1], [1, 1]]> : tensor<2x2xi8>, c = dense<[[1, 2], [3, -4]]> : vector<2x2xi3>,
                d = dense<[true, 0]> : tensor<2xi1>, e = dense<[1.5, 0x7C00]> : tensor<2xf16>, f = dense<7> : tensor<index>,
                g = dense<[1, -1]> : tensor<2xi128>, h = dense<2.0> : vector<[4]xf32>} : () -> ()
"demo.empty"() {a = dense<> : tensor<0xf32>, b = dense<[[], []]> : tensor<2x0xi8>} : () -> ()
"demo.complex"() {a = dense<(1.0, -2.0)> : tensor<2xcomplex<f32>>, b = dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>>} : () -> ()
"demo.strings"() {a = dense<"0x00"> : tensor<2x!demo.string>, b = dense<["a>", "b"]> : tensor<2x!demo.string>} : () -> ()
"demo.hex"() {a = dense<"0x0100ff00"> : tensor<2xi16>, b = dense<"0x0000803F"> : tensor<3xf32>, c = dense<"0x0501"> : tensor<9xi1>,
              d = dense<"0xFF"> : tensor<20xi1>} : () -> ()
"demo.comment"() {a = dense<[1,  // Not the end: >
                             2]> : tensor<2xi8>} : () -> ()
// More than 100 elements print as hexadecimal.
"demo.listed"() {a = dense<"0x01000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"> : tensor<100xi8>} : () -> ()
"demo.long"() {a = dense<"0x0100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000"> : tensor<101xi8>, b = dense<"0x49494949494949494949494909"> : tensor<101xi1>} : () -> ()
"demo.sparse"() {a = sparse<> : tensor<2xf32>, b = sparse<1, 2.0> : tensor<2x2xf32>, c = sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>,
                 d = sparse<[0, 2], 1> : tensor<3xi8>, e = sparse<[[0]], ["s"]> : tensor<1x!demo.string>} : () -> ()
"demo.resources"() {a = dense_resource<second> : tensor<1xi8>, b = dense_resource<"first one"> : tensor<1xi8>,
                    c = dense_resource<elided> : tensor<1xi8>} : () -> ()
{-#
  external_resources: { tool: { flag: true, text: "kept" } },
  dialect_resources: { builtin: { "first one": "0x01000000aa", second: "0x04000000BB", unused: "0x01000000CC" } }
#-}
