#half = affine_map<(d0)[s0] -> ((d0 + s0 * 2 - 1) floordiv 2 + d0 mod 3)>
#both = affine_map<(d0) -> (d0 ceildiv 2, 3)>

// @affine [4] gives [6,12,3]
// @affine [-3] gives [0,12,0]
// @affine [2000] gives [1999000,12,1002]
func.func @affine(%n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = affine.for %i = 0 to %n iter_args(%s = %c0) -> (index) {
    %t = arith.addi %s, %i : index
    affine.yield %t : index
  }
  %even = affine.for %i = 0 to 8 step 2 iter_args(%s = %c0) -> (index) {
    %t = arith.addi %s, %i : index
    affine.yield %t : index
  }
  %some = affine.for %i = max #both(%c0) to min affine_map<()[s0] -> (s0, 4)>()[%n] iter_args(%s = %c0) -> index {
    %t = affine.apply #half(%n)[%c1]
    affine.yield %t : index
  }
  return %sum, %even, %some : index, index, index
}

// @swap [3] gives [2,1]
// @swap [4] gives [1,2]
func.func @swap(%n: i8) -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c2 = arith.constant 2 : i8
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c1, %b = %c2) -> (i8, i8) : i8 {
    scf.yield %b, %a : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}

// @last [9223372036854775800,9223372036854775807,5] gives [9223372036854775805]
func.func @last(%from: index, %to: index, %step: index) -> index {
  %r = scf.for %i = %from to %to step %step iter_args(%a = %from) -> index {
    scf.yield %i : index
  }
  return %r : index
}

// @floats [[1.0,-0.0,2.5],[2.0,0.0,0.0]] gives [[1,0,0],[0,1,1],[2.0,0.0,2.5],[1.0,-0.0,0.0],[1.0,NaN,NaN],[1.0,-0.0,2.5],[0,1,1]]
func.func @floats(%a: tensor<3xf32>, %b: tensor<3xf32>) -> (tensor<3xi1>, tensor<3xi1>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xi1>) {
  %less = arith.cmpf olt, %a, %b : tensor<3xf32>
  %rest = arith.cmpf uge, %a, %b fastmath<none> : tensor<3xf32>
  %max = arith.maximumf %a, %b : tensor<3xf32>
  %min = arith.minimumf %a, %b : tensor<3xf32>
  %rem = arith.remf %a, %b : tensor<3xf32>
  %num = arith.maxnumf %a, %rem : tensor<3xf32>
  %nan = arith.cmpf uno, %rem, %a : tensor<3xf32>
  return %less, %rest, %max, %min, %rem, %num, %nan : tensor<3xi1>, tensor<3xi1>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xi1>
}

// @bits [-2.0,15360] gives [-16384,1.0]
func.func @bits(%x: f16, %n: i16) -> (i16, f16) {
  %0 = arith.bitcast %x : f16 to i16
  %1 = arith.bitcast %n : i16 to f16
  return %0, %1 : i16, f16
}

// @shapes [[[1,2,3],[4,5,6]]] gives [[1,2,3,4,5,6],[[1,2],[3,4],[5,6]],[[1,2,3,4,5,6]],3]
func.func @shapes(%t: tensor<2x3xi8>) -> (tensor<6xi8>, tensor<3x2xi8>, tensor<1x6xi8>, index) {
  %c1 = arith.constant 1 : index
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi8> into tensor<6xi8>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [3, 2] : tensor<6xi8> into tensor<3x2xi8>
  %shape = arith.constant dense<[1, 6]> : tensor<2xi64>
  %wide = tensor.reshape %tall(%shape) : (tensor<3x2xi8>, tensor<2xi64>) -> tensor<1x6xi8>
  %n = tensor.dim %t, %c1 : tensor<2x3xi8>
  return %flat, %tall, %wide, %n : tensor<6xi8>, tensor<3x2xi8>, tensor<1x6xi8>, index
}

// @globals [1] gives [[5,14],[5,7]]
// @globals [2] fails outside [0, 2)
memref.global "private" @table : memref<2xi32> = dense<[5, 7]> {alignment = 64 : i64}
func.func @globals(%i: index) -> (tensor<2xi32>, memref<2xi32>) {
  %table = memref.get_global @table : memref<2xi32>
  %old = memref.alloc() : memref<2xi32>
  memref.copy %table, %old : memref<2xi32> to memref<2xi32>
  %x = memref.load %table[%i] : memref<2xi32>
  %y = arith.addi %x, %x : i32
  memref.store %y, %table[%i] : memref<2xi32>
  %again = memref.get_global @table : memref<2xi32>
  %t = bufferization.to_tensor %again : memref<2xi32> to tensor<2xi32>
  return %t, %old : tensor<2xi32>, memref<2xi32>
}

// @truth [1] gives [[1,0],[1,0]]
func.func @truth(%bit: i1) -> (tensor<2xi32>, tensor<2xi32>) {
  %false = arith.constant false
  %bits = tensor.from_elements %bit, %false : tensor<2xi1>
  %p = polyring.encode %bits : tensor<2xi1> -> <ring = <coefficientType = i32, coefficientModulus = 65537 : i32, polynomialModulus = <1 + x**2>>>
  %slots = polyring.decode %p : <ring = <coefficientType = i32, coefficientModulus = 65537 : i32, polynomialModulus = <1 + x**2>>> -> tensor<2xi32>
  %q = polynomial.from_tensor %bits : tensor<2xi1> -> <ring = <coefficientType = i32, coefficientModulus = 65537 : i32, polynomialModulus = <1 + x**2>>>
  %entries = polynomial.to_tensor %q : <ring = <coefficientType = i32, coefficientModulus = 65537 : i32, polynomialModulus = <1 + x**2>>> -> tensor<2xi32>
  return %slots, %entries : tensor<2xi32>, tensor<2xi32>
}

// @turn [[[1,2,3],[4,5,6]],-1] gives [[[3,1,2],[6,4,5]]]
// @turn [[[1,2,3],[4,5,6]],4] gives [[[2,3,1],[5,6,4]]]
func.func @turn(%t: tensor<2x3xi8>, %k: index) -> tensor<2x3xi8> {
  %turned = tensor_ext.rotate %t, %k : tensor<2x3xi8>, index
  return %turned : tensor<2x3xi8>
}
