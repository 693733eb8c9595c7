// ARGS: --mlir-print-local-scope
"demo.constants"() {m = affine_map<() -> (1 + 2 * 3, -7 floordiv 2, -7 ceildiv 2, -7 mod 2, 1 floordiv 0, 9223372036854775807 + 1)>} : () -> ()
"demo.order"() {m = affine_map<(i, j)[n] -> (j + i, 2 + i, n + i, 2 * i, n * i, i + 2 + j, i * 2 * n)>} : () -> ()
"demo.identities"() {m = affine_map<(i) -> (i + 0, i * 1, i * 0, i floordiv 1, i mod 1, i - i, i * 2 + i * 3, i + 1 + 2)>} : () -> ()
"demo.division"() {m = affine_map<(i, j) -> (i * 8 floordiv 4, i * 8 ceildiv 4, (i * 8 + j) floordiv 4, (i * 8 + j) mod 4, i mod 8 mod 4)>} : () -> ()
"demo.remainders"() {m = affine_map<(i, j)[n] -> (i - i floordiv 4 * 4, i - i floordiv n * n, j * 2 + i - i floordiv 4 * 4)>} : () -> ()
"demo.signs"() {m = affine_map<(i, j) -> (-i, i - j, i - 2 * j, i - 3, i - (j + 1), -(i mod 2), i * -2, - -i)>} : () -> ()
"demo.sets"() {a = affine_set<(i)[n] : (i >= 1, i <= n, i * 2 == n)>, b = affine_set<() : ()>} : () -> ()
