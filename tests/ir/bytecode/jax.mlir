// Each attribute and type that JAX writes in an encoding that MLIR 22 lacks, and each op that
// has gained an attribute since.
module attributes {
  demo.enums = [#stablehlo<comparison_direction LT>, #stablehlo<comparison_type SIGNED>,
    #stablehlo<precision HIGHEST>, #stablehlo<fft_type IRFFT>, #stablehlo<rng_algorithm PHILOX>,
    #stablehlo<rng_distribution NORMAL>, #stablehlo<transpose ADJOINT>,
    #chlo<comparison_direction GE>, #chlo<comparison_type FLOAT>],
  demo.dimensions = [#stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[f, b, 1, 0]>,
    #stablehlo.dot<lhs_batching_dimensions = [1], rhs_batching_dimensions = [2], lhs_contracting_dimensions = [3], rhs_contracting_dimensions = [4]>,
    #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [2], operand_batching_dims = [3], start_indices_batching_dims = [4], start_index_map = [5], index_vector_dim = 6>,
    #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [2], input_batching_dims = [3], scatter_indices_batching_dims = [4], scatter_dims_to_operand_dims = [5], index_vector_dim = 6>,
    #stablehlo.output_operand_alias<output_tuple_indices = [1], operand_index = 2, operand_tuple_indices = [3]>],
  demo.others = [#stablehlo.channel_handle<handle = 3, type = 5>, #stablehlo.bounds<?, 3>,
    #stablehlo.result_accuracy<atol = 1.0, rtol = 0.5, ulps = 3, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>,
    #stablehlo.dot_algorithm<lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>,
    #stablehlo.replica_group_mesh_axes<mesh = #stablehlo.mesh<axes = [<name = "x", size = 4>], device_ids = dense<[1, 0, 2, 3]> : tensor<4xi64>>, axes = [#stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>]>,
    !stablehlo.token, !stablehlo.future<tensor<f32>, tensor<i32>>],
  demo.floats = [tf32, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4,
    f4E2M1FN, f6E2M3FN, f6E3M2FN, f8E8M0FNU],
  demo.shardings = [#sdy.mesh<["x"=2], device_ids=[1, 0]>, #sdy<manual_axes{"x", "y"}>,
    #sdy.sharding_per_value<[<@mesh, [{"x":(2)4, ?}p3, {}], replicated={"y"}>]>,
    #sdy.sharding_per_value<[<@mesh, [{"x"}p0], unreduced={"z"}>]>,
    #sdy.op_sharding_rule<([ij, k])->([l]) {i=2, j=3, k=4, l=5} reduction={i} need_replication={j} permutation={k} blocked_propagation={l}, custom>,
    #sdy<list_of_axis_ref_lists[{"x"}, {}]>, #sdy<all_to_all_param_list[{"x"}: 0->1]>]
} {
  func.func @main(%x: tensor<4xf32>) -> tensor<2xf32> {
    %0 = stablehlo.slice %x [0:4:2] : (tensor<4xf32>) -> tensor<2xf32>
    %1 = stablehlo.custom_call @f(%0) {has_side_effect = true} : (tensor<2xf32>) -> tensor<2xf32>
    %2:2 = chlo.top_k(%1, k = 2) : tensor<2xf32> -> (tensor<2xf32>, tensor<2xi32>)
    %3 = "stablehlo.collective_broadcast"(%2#0) {replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<2xf32>) -> tensor<2xf32>
    return %3 : tensor<2xf32>
  }
}
