!p = !polynomial.polynomial<ring=<coefficientType=i32, coefficientModulus=17, polynomialModulus=<1 + x**4>>>
!big = !polynomial.polynomial<ring=<coefficientType=i128, polynomialModulus=<1 + x**4>>>
polyring.data @Ciphertext<T> { Fresh(T, T), Product(T, T, T) }
polyring.data @PublicKey<T> { Fresh(T, T), Product(T, T, T) }
!ct = !polyring.data<@Ciphertext<!p>>
func.func private @printMemrefI32(memref<*xi32>)
func.func private @first(%a: index, %b: index) -> index {
  return %a : index
}
// -----
func.func @leak(%s: !pphlo.sec<!p>, %a: !p) -> (!pphlo.pub<!p>, !pphlo.pub<!p>) {
  %masked = polynomial.add %s, %a : !p
  %open = polyring.declassify %masked : !p
  return %open, %masked : !p, !p // error: %masked, is returned as a public result
}
// -----
func.func @unwrap(%s: !pphlo.sec<!p>, %a: !p) -> !pphlo.pub<!p> {
  %c = polyring.construct Fresh(%a, %s) : !ct
  %r = polyring.match %c : !ct -> !p
  case Fresh(%x: !p, %y: !p) { polyring.yield %y : !p }
  case Product(%x: !p, %y: !p, %z: !p) { polyring.yield %a : !p }
  return %r : !p // error: a public result
}
// -----
func.func @map(%s: !pphlo.sec<i32>, %a: !p) -> !pphlo.pub<!p> {
  %r = polynomial.apply_coefficientwise(%a : !p) {
  ^body(%v: i32, %i: index):
    polynomial.yield %s : i32
  } -> !p
  return %r : !p // error: a public result
}
// -----
func.func private @draw() -> !pphlo.sec<i8>
func.func private @relay() -> !pphlo.unst<i8> {
  %s = call @draw() : () -> !pphlo.sec<i8>
  return %s : i8
}
func.func @show(%x: !pphlo.pub<i8>) {
  %s = call @relay() : () -> i8
  call @show(%s) : (i8) -> () // error: a public parameter of @show
  return
}
// -----
func.func @swap(%a: i1, %b: i1) {
  scf.if %a { // error: a branch condition
    func.call @swap(%b, %a) : (i1, i1) -> ()
  }
  return
}
func.func @start(%p: i1, %s: !pphlo.sec<i1>) {
  call @swap(%p, %s) : (i1, i1) -> ()
  return
}
// -----
func.func private @decrypt(!ct)
func.func @mix_up(%k: !polyring.data<@PublicKey<!p>>) {
  call @decrypt(%k) : (!polyring.data<@PublicKey<!p>>) -> () // error: @Ciphertext
  return
}
// -----
func.func private @g(!polyring.data<@Ciphertext<i8, i8>>) // error: 2 type arguments, but it takes 1
// -----
func.func private @g(!polyring.data<@Plaintext>) // error: which is no data type
// -----
polyring.data @Ciphertext<T> { Product(T, T, T), Fresh(T, T) } // error: conflicts with an earlier definition
// -----
polyring.data @Twice { A, A } // error: two constructors named A
// -----
polyring.data @Never {} // error: at least one constructor
// -----
polyring.data @Free<T> { A(U) } // error: 'U' is not supported
// -----
polyring.data @Same<T, T> { A } // error: must differ
// -----
!t = !pphlo.sec<tensor<2xi8>> // error: put it on the elements
// -----
func.func @f(%s: !pphlo.sec<index>, %t: tensor<4xi8>) {
  %0 = tensor.extract %t[%s] : tensor<4xi8> // error: %s, is used as an index
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>, %t: tensor<4xi8>) {
  %0 = tensor.extract_slice %t[%s] [1] [1] : tensor<4xi8> to tensor<1xi8> // error: an index
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>, %i: index) {
  scf.for %k = %i to %s step %i { // error: a loop bound
  }
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>) {
  %c = arith.cmpi eq, %s, %s : index
  scf.if %c { // error: %c, is used as a branch condition
  }
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>, %a: !p) {
  %c = arith.cmpi eq, %s, %s : index
  %word = arith.select %c, %s, %s : index
  %0 = arith.select %c, %a, %a : !p // error: the condition of a select
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>, %a: !p) {
  %0 = polynomial.monic_monomial_mul %a, %s : (!p, index) -> !p // error: a monomial's degree
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>, %i: index) {
  %fine = arith.divui %s, %i : index
  %0 = arith.divui %i, %s : index // error: a divisor
  return
}
// -----
func.func @f(%s: !pphlo.sec<!p>) {
  %0:2 = polynomial.leading_term %s : !p -> (index, i32) // error: leading_term
  return
}
// -----
func.func @f(%s: tensor<4x!pphlo.sec<i32>>) {
  %m = bufferization.to_memref %s : memref<4xi32>
  %u = memref.cast %m : memref<4xi32> to memref<*xi32>
  call @printMemrefI32(%u) : (memref<*xi32>) -> () // error: may print it
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>, %m: memref<index>) {
  memref.store %s, %m[] : memref<index> // error: stored in a memref
  return
}
// -----
func.func @f(%s: !pphlo.sec<!big> // error: the BigInteger path
) {
  return
}
// -----
func.func @f(%s: tensor<4x!pphlo.sec<i32>>) {
  %0 = polynomial.from_tensor %s : tensor<4xi32> -> !big // error: the BigInteger path
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>, %i: index, %t: tensor<4xi8>) {
  %open = call @first(%i, %s) : (index, index) -> index
  %hidden = call @first(%s, %i) : (index, index) -> index
  %0 = tensor.extract %t[%open] : tensor<4xi8>
  %1 = tensor.extract %t[%hidden] : tensor<4xi8> // error: %hidden
  return
}
// -----
func.func @f(%s: !pphlo.sec<index>, %i: index, %t: tensor<4xi8>) {
  %r:2 = scf.for %k = %i to %i step %i iter_args(%a = %i, %b = %i) -> (index, index) {
    %0 = tensor.extract %t[%a] : tensor<4xi8> // error: %a, is used as an index
    scf.yield %b, %s : index, index
  }
  return
}
// -----
func.func @f() {
  %0 = tensor.empty() : tensor<2x!pphlo.sec<i8>> // error: only in function signatures
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polyring.construct Fresh(%a) : !ct // error: the fields of Fresh
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polyring.construct Stale(%a) : !ct // error: has no constructor Stale; it has Fresh, Product
  return
}
// -----
func.func @f(%c: !ct) {
  polyring.match %c : !ct // error: has no case for Product
  case Fresh(%a: !p, %b: !p) {}
  return
}
// -----
func.func @f(%c: !ct) {
  polyring.match %c : !ct // error: has two cases for Fresh
  case Fresh(%a: !p, %b: !p) {}
  case Fresh(%a: !p, %b: !p) {}
  return
}
// -----
func.func @f(%c: !ct) {
  polyring.match %c : !ct // error: the fields of Fresh
  case Fresh(%a: i8, %b: !p) {}
  return
}
// -----
func.func @f(%t: tensor<5xi8>) {
  %0 = polyring.encode %t : tensor<5xi8> -> !p // error: at most 4 slots
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %0 = polyring.encode %t : tensor<2xf32> -> !p // error: the attribute 'scale'
  return
}
// -----
func.func @f(%t: tensor<2xf32>) {
  %0 = polyring.encode %t {scale = 0} : tensor<2xf32> -> !p // error: a positive, finite scale
  return
}
// -----
func.func @f(%t: tensor<2xi8>) {
  %0 = polyring.encode %t {scale = 2} : tensor<2xi8> -> !p // error: only for floats
  return
}
// -----
func.func @f(%t: tensor<2xi8>) {
  %0 = polyring.encode %t : tensor<2xi8> -> !big // error: one prime modulus
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polyring.decode %a : !p -> tensor<2xi4> // error: at least 5 bits
  return
}
// -----
func.func @f(%s: tensor<2x!pphlo.sec<f32>>) -> tensor<2x!pphlo.pub<f32>> {
  %p = polyring.encode %s {scale = 2} : tensor<2xf32> -> !p
  %t = polyring.decode %p {scale = 2} : !p -> tensor<2xf32>
  return %t : tensor<2xf32> // error: a public result
}
