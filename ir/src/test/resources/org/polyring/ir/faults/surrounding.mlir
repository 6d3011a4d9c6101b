// -----
func.func @f(%x: i32 {secret.secret}) -> !pphlo.pub<i32> {
  return %x : i32 // error: is returned as a public result
}
// -----
"func.func"() <{sym_name = "f", function_type = (i32) -> !pphlo.pub<i32>, arg_attrs = [{secret.secret}]}> ({
^bb0(%x: i32):
  return %x : i32 // error: is returned as a public result
}) : () -> ()
// -----
func.func private @key() -> (i32 {secret.secret})
func.func @f() -> !pphlo.pub<i32> {
  %x = call @key() : () -> i32
  return %x : i32 // error: is returned as a public result
}
// -----
func.func private @f(!pphlo.pub<i32> {secret.secret}) // error: marks a public type
// -----
func.func @f(%n: !pphlo.sec<index>) {
  affine.for %i = 0 to %n {} // error: a loop bound
  return
}
// -----
func.func @f(%x: f32) -> f32 attributes {some.key = 1, other.key} {
  %0 = math.sqrt %x : f32 // error: 'math.sqrt' is not supported
  %1 = math.sqrt %0 : f32
  %2 = "math.exp"(%1) : (f32) -> f32 // error: 'math.exp' is not supported
  scf.parallel (%i) = (%a) to (%b) step (%c) { // error: 'scf.parallel' is not supported
    %3 = arith.negf %x : f32
    scf.reduce // error: 'scf.reduce' is not supported
  }
  return %2 : f32
}
// -----
func.func @f(%t: tensor<2x3xi8>) {
  %0 = tensor.collapse_shape %t [[0], [1]] : tensor<2x3xi8> into tensor<3x2xi8> // error: groups of axes
  return
}
// -----
func.func @f() {
  %0 = memref.get_global @none : memref<2xi32> // error: no global memref
  return
}
// -----
func.func @f() {
  %w = arith.constant dense_resource<w> : tensor<3xi32> // error: does not hold the bytes
  return
}
{-# dialect_resources: { builtin: { w: "0x040000000500000007000000" } } #-}
