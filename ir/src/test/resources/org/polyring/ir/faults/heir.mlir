#f = #polynomial.int_polynomial<1 + x**2>
!z = !mod_arith.int<17 : i8>
!y = !mod_arith.int<13 : i8>
!zy = !rns.rns<!z, !y>
!p = !polynomial.polynomial<ring=<coefficientType=!z, polynomialModulus=#f>>
!e = !polynomial.polynomial<ring=<coefficientType=!z, polynomialModulus=#f>, form=eval>
!r = !polynomial.polynomial<ring=<coefficientType=!zy, polynomialModulus=#f>>
// -----
#c = #polynomial.rns_polynomial<dense<1> : tensor<3x2xi8>> : !r // error: 2 rows of at most 2
// -----
#c = #polynomial.rns_polynomial<dense<1> : tensor<1x2xi8>> : !p // error: with RNS coefficients
// -----
#c = #polynomial.rns_polynomial<dense<1> : tensor<2x2xi8>> : !polynomial.polynomial<ring=<coefficientType=!zy>> // error: x**N + 1
// -----
#c = #polynomial.float_polynomial<x> // error: needs a coefficient
// -----
#v = #mod_arith.value<1 : i8> // error: needs a !mod_arith.int
// -----
#v = #mod_arith.value<1 : !z> : !y // error: the attribute has the type
// -----
#v = #rns.value<[1]> // error: a list of #mod_arith.value
// -----
!t = tensor<*xi8> // error: a known rank
// -----
!t = tensor<1xtensor<1xi8>> // error: a tensor holds scalars
// -----
!t = vector<4xi8> // error: is not supported
// -----
!t = !lwe.ciphertext<1> // error: !lwe.ciphertext is not supported
// -----
#s = "unfinished // error: no closing quote
// -----
func.func @f(%a: i8) {
  %0 = mod_arith.add %a, %a : i8 // error: a modular or RNS type
  return
}
// -----
func.func @f() {
  %0 = mod_arith.constant 256 : !z // error: does not fit in i8
  return
}
// -----
func.func @f() {
  %0 = mod_arith.constant dense<[]> : tensor<0x!z> // error: does not have the shape
  return
}
// -----
func.func @f(%a: i16) {
  %0 = mod_arith.encapsulate %a : i16 -> !z // error: as wide as the storage
  return
}
// -----
func.func @f(%a: tensor<3xi8>) {
  %0 = mod_arith.encapsulate %a : tensor<3xi8> -> !zy // error: limbs last
  return
}
// -----
func.func @f(%a: !z) {
  %0 = mod_arith.lift %a : !z -> i8 // error: 'standard' or 'centered'
  return
}
// -----
func.func @f(%a: !z) {
  %0 = mod_arith.lift standard %a : !z -> i9 // error: as wide as the storage
  return
}
// -----
func.func @f(%a: !zy) {
  %0 = mod_arith.lift standard %a : !zy -> i8 // error: needs residues
  return
}
// -----
func.func @f(%a: !zy) {
  %0 = mod_arith.mod_switch %a : !zy to !zy // error: several limbs on both sides
  return
}
// -----
func.func @f(%a: !zy) {
  %0 = mod_arith.mod_switch %a : !zy to !mod_arith.int<223> // error: equal to the limbs
  return
}
// -----
func.func @f(%a: !mod_arith.int<223>) {
  %0 = mod_arith.mod_switch %a : !mod_arith.int<223> to !zy // error: at most the limbs
  return
}
// -----
func.func @f(%a: !mod_arith.int<3 : i4>) {
  %0 = mod_arith.mod_switch %a : !mod_arith.int<3 : i4> to !zy // error: at least as wide
  return
}
// -----
func.func @f(%a: i8) {
  %0 = mod_arith.barrett_reduce %a {modulus = -3} : i8 // error: a positive modulus
  return
}
// -----
func.func @f(%a: i11) {
  %0 = mod_arith.barrett_reduce %a {modulus = 17} : i11 // error: 5 to 10 bits
  return
}
// -----
func.func @f(%a: i8) {
  %0 = mod_arith.barrett_reduce %a : i8 // error: the attribute 'modulus'
  return
}
// -----
func.func @f() {
  %0 = rns.constant <[#mod_arith.value<1 : !z>]> : !zy // error: needs its result
  return
}
// -----
func.func @f(%a: !z) {
  %0 = rns.pack %a, %a : !z, !z // error: coprime
  return
}
// -----
func.func @f(%a: !zy) {
  %0 = rns.extract_residue %a {index = 2} : !zy -> !y // error: 'index' to be from 0 to 1
  return
}
// -----
func.func @f(%a: !zy) {
  %0 = rns.extract_residue %a {index = 0} : !zy -> !y // error: needs its result
  return
}
// -----
func.func @f(%a: !zy) {
  %0 = rns.extract_slice %a {start = 1, size = 2} : !zy -> !zy // error: 'size' to be from 0 to 1
  return
}
// -----
func.func @f(%a: !zy) {
  %0 = rns.convert_basis %a {targetBasis = !rns.rns<!z>} : !zy -> !zy // error: needs its result
  return
}
// -----
func.func @f(%a: tensor<1x!zy>) {
  %0 = rns.convert_basis %a {targetBasis = !zy} : tensor<1x!zy> -> !zy // error: needs a scalar
  return
}
// -----
func.func @f(%a: !p, %b: !e) {
  %0 = "polynomial.mul"(%a, %b) : (!p, !e) -> !p // error: form = eval
  return
}
// -----
func.func @f(%a: !e) {
  %0 = polynomial.ntt %a : !e // error: form already
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.ntt %a {root=#polynomial.primitive_root<value=#mod_arith.value<5 : !y>, degree=4>} : !p // error: the root's type
  return
}
// -----
func.func @f(%a: !e) {
  %0:2 = polynomial.leading_term %a : !e -> (index, !z) // error: needs coefficient form
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.to_tensor %a : !p -> tensor<2xi8> // error: the scalar type
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.mod_switch %a : !p to !e // error: cannot change the form
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.mod_switch %a : !p to !polynomial.polynomial<ring=<coefficientType=!z>> // error: cannot change the polynomialModulus
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.extract_slice %a {start = 0, size = 1} : !p -> !p // error: RNS coefficients
  return
}
// -----
func.func @f(%a: !r) {
  %0 = polynomial.extract_slice %a {start = 0, size = 1} : !r -> !r // error: its result's coefficients
  return
}
// -----
func.func @f(%x: f32) {
  %0 = polynomial.eval #polynomial.typed_int_polynomial<> : !p, %x : f32 // error: at least one term
  return
}
// -----
func.func @f(%x: f32) {
  %0 = polynomial.eval #f, %x : f32 // error: a typed polynomial
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.apply_coefficientwise(%a : !p) { // error: its body's arguments
  ^b(%v: !z):
    polynomial.yield %v : !z
  } -> !p
  return
}
// -----
func.func @f(%a: !p) {
  %0 = polynomial.apply_coefficientwise(%a : !p) { // error: what its region yields
  ^b(%v: !z, %i: index):
    polynomial.yield %i : index
  } -> !p
  return
}
// -----
func.func @f(%a: i1) {
  cf.br ^next // error: the op 'cf.br' is not supported
  return
}
// -----
func.func @f(%a: i1) {
  return
  ^next: // error: one block only
  return
}
