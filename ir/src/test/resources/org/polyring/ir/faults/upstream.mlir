// Faults in LLVM's spelling. MlirOptTest checks each line against mlir-opt.
#f = #polynomial.int_polynomial<1 + x**4>
#r = #polynomial.ring<coefficientType=i32, coefficientModulus=17 : i32, polynomialModulus=#f>
!p = !polynomial.polynomial<ring=#r>
// -----
#g = #polynomial.int_polynomial<x + y>

#h = 1 // error: more than one variable
// -----
#g = #polynomial.float_polynomial<1.0x + 2.0x>
#h = 1 // error: two terms of degree 1
// -----
#f = 1 // error: #f is already defined
// -----
#a.b = 1 // error: cannot contain a dot
// -----
#g = #missing // error: is not defined
// -----
!q = tensor<2x!missing> // error: is not defined
// -----
!q = !polynomial.polynomial<#r> // error: takes form, ring
// -----
!q = !polynomial.polynomial<ring=#f> // error: is none
// -----
#g = #polynomial.unheard_of<1> // error: is unknown
// -----
#g = #polynomial.primitive_root<value=1> // error: a root needs
// -----
func.func @g() // error: must be private
// -----
func.func @g() {} // error: must end with
// -----
func.func @g() {
  %0 = arith.constant 1 // error: must end with 'func.return'
}
// -----
func.func @g() -> i8 {
  return // error: to be [i8]
}
// -----
func.func private @g()
func.func private @g() // error: defines @g a second time
// -----
func.func @f(%a: i32) {
  %0 = arith.addi %a, %b : i32 // error: %b is not defined
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a // error: %a is used as i64, but its type is i32
    : i64
  return
}
// -----
func.func @f(%a: i32) {
  %a = arith.constant 1 : i32 // error: %a is already defined
  return
}
// -----
func.func @f(%a: i32) {
  %0, %1 = arith.addi %a, %a : i32 // error: has 1 results, but 2 are named
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.addi %a#1, %a : i32 // error: has only 1 results
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a // error: expected ':'
  return
}
// -----
func.func @f(%a: i32) {
  %0 = arith.addi %a, %a {k, k} : i32 // error: given twice
  return
}
// -----
func.func @f(%a: i32) {
  %0 = "arith.addi"(%a) : (i32) -> i32 // error: needs 2 operands, but has 1
  return
}
// -----
func.func @f(%a: i32) {
  %0 = "arith.addi"(%a, %a) : (i32) -> i32 // error: 2 operands but 1 types
  return
}
// -----
func.func @f(%a: i32) {
  %0 = "arith.addi"(%a, %a) : (i32, i32) -> i8 // error: needs each operand to be i8
  return
}
// -----
func.func @f(%a: i32) {
  %0 = polynomial.rotate %a : i32 // error: the op 'polynomial.rotate' is not supported
  return
}
// -----
func.func @f(%a: ui8) {
  %0 = arith.muli %a, %a : ui8 // error: needs signless integers
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.addf %a, %a : i8 // error: needs floats
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.extsi %a : i8 to i8 // error: cannot cast i8 to i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.cmpi less, %a, %a : i8 // error: one of eq, ne
  return
}
// -----
func.func @f() {
  %0 = arith.constant 256 : i8 // error: does not fit in i8
  return
}
// -----
func.func @f() {
  %0 = arith.constant 1 : si8 // error: needs signless
  return
}
// -----
func.func @f() {
  %0 = arith.constant 1.5 : i8
  return // error: needs a float type
}
// -----
func.func @f() {
  %0 = arith.constant 1 : f32 // error: a float with a decimal point
  return
}
// -----
func.func @f() {
  %0 = arith.constant dense<[1, 2]> : tensor<3xi8> // error: axis 0 has 2 elements
  return
}
// -----
func.func @f() {
  %0 = arith.constant dense<[1, 300]> : tensor<2xi8> // error: element 1 does not fit
  return
}
// -----
func.func @f() {
  %0 = arith.constant dense<"0x01"> : tensor<2xi16> // error: does not hold the bytes
  return
}
// -----
func.func @f(%a: i8) {
  %0 = tensor.from_elements %a : tensor<2xi8> // error: needs 2 elements
  return
}
// -----
func.func @f(%t: tensor<2xi8>) {
  %0 = tensor.extract %t[] : tensor<2xi8> // error: needs 1 indices
  return
}
// -----
func.func @f(%t: tensor<2xi8>) {
  %0 = tensor.cast %t : tensor<2xi8> to tensor<3xi8> // error: needs one shape
  return
}
// -----
func.func @f(%t: tensor<2xi8>) {
  %0 = tensor.concat dim(0) %t, %t : (tensor<2xi8>, tensor<2xi8>) -> tensor<5xi8> // error: joins 4 slices
  return
}
// -----
func.func @f(%t: tensor<2xi8>) {
  %0 = tensor.concat dim(1) %t : (tensor<2xi8>) -> tensor<2xi8> // error: from 0 to 0
  return
}
// -----
func.func @f(%t: tensor<4xi8>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xi8> to tensor<3xi8> // error: has sizes [2]
  return
}
// -----
func.func @f(%t: tensor<4xi8>) {
  %0 = tensor.insert_slice %t into %t[0, 0] [4] [1] : tensor<4xi8> into tensor<4xi8> // error: needs 1 offsets
  return
}
// -----
func.func @f(%t: tensor<4xi8>) {
  %0 = bufferization.to_memref %t : tensor<4xi8> to memref<3xi8> // error: the memref's contents
  return
}
// -----
func.func @f(%m: memref<4xi8>) {
  %0 = memref.cast %m : memref<4xi8> to memref<*xi32> // error: cannot cast
  return
}
// -----
func.func @f(%m: memref<4xi8>, %i: index) {
  memref.store %i, %m[%i] : memref<4xi8> // error: needs the element to be i8
  return
}
// -----
func.func @f(%c: i1) {
  %0 = scf.if %c -> i1 { // error: needs 'else'
    scf.yield %c : i1
  }
  return
}
// -----
func.func @f(%i: index, %c: i1) {
  %0 = scf.for %k = %i to %i step %i iter_args(%x = %c) -> i1 { // error: what its region yields
    scf.yield %k : index
  }
  return
}
// -----
func.func @f() {
  scf.yield // error: belongs directly in
  return
}
// -----
func.func @f() {
  return // error: must be the last op
  return
}
// -----
func.func @f() {
  call @nowhere() : () -> () // error: @nowhere, which is no function
  return
}
// -----
func.func @f(%a: i8) {
  call @f() : () -> () // error: needs its operands to be [i8]
  return
}
// -----
func.func @f(%a: i32) {
  %0 = polynomial.add %a, %a : i32 // error: needs a polynomial
  return
}
// -----
func.func @f(%a: !p, %s: i8) {
  %0 = polynomial.mul_scalar %a, %s : !p, i8 // error: needs the scalar to be i32
  return
}
// -----
func.func @f(%s: f32, %d: index) {
  %0 = polynomial.monomial %s, %d : (f32, index) -> !p // error: the scalar type
  return
}
// -----
func.func @f(%a: !p, %d: i32) {
  %0 = polynomial.monic_monomial_mul %a, %d : (!p, i32) -> !p // error: the degree to be index
  return
}
// -----
func.func @f(%t: tensor<5xi32>) {
  %0 = polynomial.from_tensor %t : tensor<5xi32> -> !p // error: at most 4 entries
  return
}
// -----
func.func @f(%t: tensor<4xi64>) {
  %0 = polynomial.from_tensor %t : tensor<4xi64> -> !p // error: wider than the coefficient type
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.to_tensor %a : !p -> tensor<3xi32> // error: exactly 4 entries
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.ntt %a : !p -> tensor<4xi32> // error: but found none
  return
}
// -----
func.func @f(%t: tensor<4xi32, #f>) {
  %0 = polynomial.intt %t : tensor<4xi32, #f> -> !p // error: but found #f
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.ntt %a : !p -> tensor<8xi32, #r> // error: shape to be [4]
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.ntt %a {root=#polynomial.primitive_root<value=4 : i32, degree=8 : i32>} : !p -> tensor<4xi32, #r> // error: no primitive root of unity of degree 8 modulo 17
  return
}
// -----
func.func @f() {
  %0 = polynomial.constant int<1> : i32 // error: needs a polynomial
  return
}
// -----
func.func @f() {
  %0 = polynomial.constant #f // error: a typed polynomial
  return
}
// -----
func.func @f(%m: memref<2x4xi8>) {
  %0 = memref.subview %m[1, 0] [1, 4] [1, 1] : memref<2x4xi8> to memref<4xi8> // error: the layout strided<[1], offset: 4>
  return
}
// -----
func.func @f(%m: memref<2x4xi8>) {
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<2x4xi8> to memref<4xi8> // error: which are not [4]
  return
}
// -----
func.func @f(%m: memref<2x4xi8>) {
  %0 = affine.load %m[0] : memref<2x4xi8> // error: needs 2 indices
  return
}
// -----
func.func @f(%t: tensor<4xi8>, %n: index) {
  %0 = tensor.extract_slice %t[0] [%n] [1] : tensor<4xi8> to tensor<4xi8> // error: has sizes [?]
  return
}
// -----
func.func @f(%n: index) {
  %0 = tensor.empty(%n) : tensor<?x?xi8> // error: needs 2 operands
  return
}
