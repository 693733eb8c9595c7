// The bodies of other dialects' types and attributes are text, but what they refer to survives.
#map = affine_map<(d0) -> (d0 + 1)>
#id = distinct[5]<>
#inner = #demo.inner<#id, "#map stays in a string">
!element = tensor<2xf32>
"demo.op"() {a = #demo.outer<#inner, #map, !element, #undefined, #demo.map>,
             b = distinct[3]<>,
             c = !demo.box<distinct[3]<>, distinct[5]<>, not_distinct[5]<>>,
             d = #demo.weights<dense_resource<blob> : tensor<1xi8>>,
             e = #demo<a<1>, b<2>>} : () -> ()
{-# dialect_resources: { builtin: { blob: "0x0100000007" }, demo: { own: "0x0100000008" } } #-}
