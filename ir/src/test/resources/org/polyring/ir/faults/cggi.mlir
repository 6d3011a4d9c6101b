#e = #lwe.constant_coefficient_encoding<scaling_factor = 1>
#s = #lwe.ciphertext_space<ring = <coefficientType = i32, polynomialModulus = <x>>, encryption_type = msb, size = 742>
!b = !lwe.lwe_ciphertext<plaintext_space = <ring = <coefficientType = i3, polynomialModulus = <x>>, encoding = #e>, ciphertext_space = #s, key = #lwe.key<>>
!w = !lwe.lwe_ciphertext<plaintext_space = <ring = <coefficientType = i8, polynomialModulus = <x>>, encoding = #e>, ciphertext_space = #s, key = #lwe.key<>>
// -----
func.func @f(%a: !b) {
  %0 = cggi.lut_lincomb %a, %a {coefficients = array<i32: 1>, lookup_table = 6 : index} : !b // error: one coefficient for each of its 2 inputs
  return
}
// -----
func.func @f(%a: !b) {
  %0 = cggi.lut_lincomb %a, %a {coefficients = array<i32: 1, 8>, lookup_table = 6 : index} : !b // error: only those below 8
  return
}
// -----
func.func @f(%a: !b) {
  %0 = cggi.lut_lincomb %a <coefficients = [1], lookup_table = 256> : !b // error: a table of 9 bits
  return
}
// -----
func.func @f(%a: !b) {
  %0 = cggi.programmable_bootstrap %a {lookup_table = -1 : i16} : !b // error: a table of 16 bits
  return
}
// -----
func.func @f(%a: !b) {
  %0:2 = cggi.multi_lut_lincomb %a {coefficients = array<i32: 1>, lookup_tables = array<i32: 1>} : (!b) -> (!b, !b) // error: one result for each of its 1 lookup_tables
  return
}
// -----
func.func @f(%a: !b) {
  %0 = cggi.multi_lut_lincomb %a {coefficients = array<i32: 1>, lookup_tables = array<i32: 512>} : (!b) -> !b // error: a table of 10 bits
  return
}
// -----
func.func @f(%a: !b) {
  %0 = cggi.lut2 %a, %a : !b // error: 'lookup_table' to be an integer
  return
}
// -----
func.func @f(%a: !b) {
  %0 = cggi.lut3 %a, %a {lookup_table = 1 : ui8} : !b // error: 3 operands
  return
}
// -----
func.func @f(%a: i1) {
  %0 = cggi.and %a, %a : i1 // error: needs a ciphertext
  return
}
// -----
func.func @f(%a: tensor<2x!b>) {
  %0 = cggi.packed_lut3 %a, %a, %a {lookup_tables = [6 : ui8]} : (tensor<2x!b>, tensor<2x!b>, tensor<2x!b>) -> tensor<2x!b> // error: a table for each of its 2 lanes
  return
}
// -----
func.func @f(%a: tensor<2x!b>) {
  %0 = cggi.packed_gates %a, %a {gates = #cggi.cggi_bool_gates<0 : i32, 7 : i32>} : (tensor<2x!b>, tensor<2x!b>) -> tensor<2x!b> // error: from 0 to 6
  return
}
// -----
func.func @f(%a: tensor<2x!b>) {
  %0 = cggi.packed_gates %a, %a <gates = <0 : i32>> : (tensor<2x!b>, tensor<2x!b>) -> tensor<2x!b> // error: a gate for each of its 2 lanes
  return
}
// -----
func.func @f(%a: !w, %x: f32) {
  %0 = cggi.add %a, %x : (!w, f32) -> !w // error: a ciphertext or an integer
  return
}
// -----
func.func @f(%a: !w) {
  %0 = cggi.cmp %a, %a {predicate = 10 : i64} : (!w, !w) -> !w // error: from 0 to 9
  return
}
// -----
func.func @f(%a: !w) {
  %0 = cggi.cmp %a, %a <predicate = less> : (!w, !w) -> !w // error: 'slt'
  return
}
// -----
func.func @f(%a: !w) {
  %0 = cggi.sshr %a {shiftAmount = -1 : index} : (!w) -> !w // error: 'shiftAmount' to be from 0
  return
}
// -----
func.func @f(%a: tensor<2x!w>) {
  %0 = cggi.cast %a : tensor<2x!w> to !b // error: one shape
  return
}
// -----
func.func @f() {
  %0 = cggi.create_trivial {value = [1 : i8, 2 : i8]} : () -> tensor<3x!w> // error: a value for each of its 3 elements
  return
}
// -----
func.func @f(%a: !w) {
  %0 = cggi.selector_lut_lincomb %a {coefficients = array<i8: 1>, lookup_tables = array<i32: 256>} : (!w) -> !w // error: array<i8>
  return
}
