#f = #polynomial.int_polynomial<1 + x**8>
!q0 = !mod_arith.int<1073741441 : i64>
!q1 = !mod_arith.int<1073740609 : i64>
#r0 = #polynomial.ring<coefficientType = !rns.rns<!q0>, polynomialModulus = #f>
#r1 = #polynomial.ring<coefficientType = !rns.rns<!q0, !q1>, polynomialModulus = #f>
#t = #polynomial.ring<coefficientType = !mod_arith.int<17 : i64>, polynomialModulus = #f>
#real = #polynomial.ring<coefficientType = f64, polynomialModulus = #f>
#one = #lwe.full_crt_packing_encoding<scaling_factor = 1>
#two = #lwe.full_crt_packing_encoding<scaling_factor = 2>
#s20 = #lwe.inverse_canonical_encoding<scaling_factor = 20>
#s50 = #lwe.inverse_canonical_encoding<scaling_factor = 50>
#unknown = #lwe.inverse_canonical_encoding<scaling_factor = -1>
!pt = !lwe.lwe_plaintext<plaintext_space = <ring = #t, encoding = #one>>
!sk = !lwe.lwe_secret_key<key = #lwe.key<>, ring = #r1>
!pk = !lwe.lwe_public_key<key = #lwe.key<>, ring = #r1>
!ct = !lwe.lwe_ciphertext<plaintext_space = <ring = #t, encoding = #one>, ciphertext_space = <ring = #r1, encryption_type = lsb, size = 2>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 1>>
!big = !lwe.lwe_ciphertext<plaintext_space = <ring = #t, encoding = #one>, ciphertext_space = <ring = #r1, encryption_type = lsb, size = 3>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 1>>
!two = !lwe.lwe_ciphertext<plaintext_space = <ring = #t, encoding = #two>, ciphertext_space = <ring = #r1, encryption_type = lsb, size = 2>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 1>>
!low = !lwe.lwe_ciphertext<plaintext_space = <ring = #t, encoding = #one>, ciphertext_space = <ring = #r0, encryption_type = lsb, size = 2>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 0>>
!c50 = !lwe.lwe_ciphertext<plaintext_space = <ring = #real, encoding = #s50>, ciphertext_space = <ring = #r1, encryption_type = mix, size = 2>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 1>>
!c20 = !lwe.lwe_ciphertext<plaintext_space = <ring = #real, encoding = #s20>, ciphertext_space = <ring = #r0, encryption_type = mix, size = 2>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 0>>
!c50low = !lwe.lwe_ciphertext<plaintext_space = <ring = #real, encoding = #s50>, ciphertext_space = <ring = #r0, encryption_type = mix, size = 2>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 0>>
!u = !lwe.lwe_ciphertext<plaintext_space = <ring = #real, encoding = #unknown>, ciphertext_space = <ring = #r1, encryption_type = lsb, size = 2>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 1>>
!ubig = !lwe.lwe_ciphertext<plaintext_space = <ring = #real, encoding = #unknown>, ciphertext_space = <ring = #r1, encryption_type = lsb, size = 3>, key = #lwe.key<>, modulus_chain = <elements = <1073741441 : i64, 1073740609 : i64>, current = 1>>
// -----
func.func @f(%a: !ct, %b: !low) {
  %0 = bgv.add %a, %b : (!ct, !low) -> !ct // error: the ring of its second operand
  return
}
// -----
func.func @f(%a: !ct, %b: !two) {
  %0 = lwe.rsub %a, %b : (!ct, !two) -> !ct // error: the encoding of its second operand
  return
}
// -----
func.func @f(%a: !ct, %b: !big) {
  %0 = ckks.add %a, %b : (!ct, !big) -> !ct // error: to have size 3
  return
}
// -----
func.func @f(%a: tensor<2x!ct>, %b: tensor<3x!ct>) {
  %0 = bgv.add %a, %b : (tensor<2x!ct>, tensor<3x!ct>) -> tensor<2x!ct> // error: one shape
  return
}
// -----
func.func @f(%a: !two, %b: !ct) {
  %0 = bgv.mul %a, %b : (!two, !ct) -> !big // error: scaling_factor = 2
  return
}
// -----
func.func @f(%a: !pt) {
  %0 = bgv.mul_plain %a, %a : (!pt, !pt) -> !ct // error: one ciphertext and one plaintext
  return
}
// -----
func.func @f(%a: !pt, %b: !two) {
  %0 = bgv.sub_plain %a, %b : (!pt, !two) -> !two // error: the encoding of its plaintext
  return
}
// -----
func.func @f(%a: !big) {
  %0 = bgv.relinearize %a <from_basis = [0, 1], to_basis = [0, 1]> : !big -> !ct // error: from_basis
  return
}
// -----
func.func @f(%a: !big) {
  %0 = ckks.relinearize %a <from_basis = [0, 1, 2], to_basis = [0, 1]> : (!big) -> !big // error: to have size 2
  return
}
// -----
func.func @f(%a: !ct, %k: index) {
  %0 = ckks.rotate %a, %k : index {static_shift = 1} : !ct // error: exactly one of
  return
}
// -----
func.func @f(%a: !ct) {
  %0 = bgv.rotate_cols %a : !ct // error: exactly one of
  return
}
// -----
func.func @f(%a: !big) {
  %0 = bgv.rotate_rows %a <static_shift = 1> : !big // error: size 2
  return
}
// -----
func.func @f(%a: !ct) {
  %0 = bgv.modulus_switch %a <to_ring = #r1> : !ct -> !low // error: its result's ring
  return
}
// -----
func.func @f(%a: !ct) {
  %0 = bgv.modulus_switch %a <to_ring = #r1> : !ct -> !ct // error: proper prefix
  return
}
// -----
func.func @f(%a: !ct) {
  %0 = bgv.modulus_switch %a <to_ring = #r0> : !ct -> !low // error: the encoding of its result
  return
}
// -----
func.func @f(%a: !c50) {
  %0 = ckks.rescale %a <to_ring = #r0> : !c50 -> !c20
  %1 = ckks.rescale %a <to_ring = #r0> : !c50 -> !c50low // error: scaling_factor = 20
  return
}
// -----
func.func @f(%a: !low) {
  %0 = bgv.level_reduce %a : !low -> !low // error: cannot drop 1 levels
  return
}
// -----
func.func @f(%a: !c50) {
  %0 = ckks.level_reduce %a : !c50 -> !c50low
  %1 = ckks.level_reduce %a : !c50 -> !c20 // error: the encoding of its result
  return
}
// -----
func.func @f(%a: !u) {
  %0 = ckks.mul %a, %a : (!u, !u) -> !ubig
  %1 = ckks.bootstrap %a <targetLevel = 0> : !u -> !u // error: targetLevel
  return
}
// -----
func.func @f(%v: f32) {
  %0 = lwe.rlwe_encode %v <encoding = #one, ring = #t> : f32 -> !pt // error: for CKKS floats
  return
}
// -----
func.func @f(%v: i8) {
  %0 = lwe.rlwe_encode %v <encoding = #two, ring = #t> : i8 -> !pt // error: attribute 'encoding'
  return
}
// -----
func.func @f(%v: i8) {
  %0 = lwe.rlwe_encode %v <encoding = #one, ring = #t, level = -1> : i8 -> !pt // error: not negative
  return
}
// -----
func.func @f(%p: !pt, %k: !pk) {
  %0 = lwe.rlwe_encrypt %p, %k : (!pt, !pk) -> !low // error: the key's ring
  return
}
// -----
func.func @f(%a: !ct, %k: !pk) {
  %0 = lwe.rlwe_decrypt %a, %k : (!ct, !pk) -> !pt // error: a secret key
  return
}
// -----
func.func @f(%a: !two, %k: !sk) {
  %0 = lwe.rlwe_decrypt %a, %k : (!two, !sk) -> !pt // error: the plaintext's encoding
  return
}
// -----
func.func @f(%p: !pt) {
  %0 = lwe.trivial_encrypt %p : !pt -> !two // error: the encoding of its result
  return
}
// -----
func.func @f(%a: !ct) {
  %s = preprocessing.empty : <!pt>
  preprocessing.store %a, %s[] site 0<!ct> : !ct, <!pt> // error: does not hold
  return
}
// -----
func.func @f(%a: !ct) {
  %0 = lwe.extract_coeff %a {index = 1 : index} : !ct
  %1 = lwe.extract_coeff %a {index = 2 : index} : !ct // error: 'index'
  return
}
// -----
func.func @f(%a: !u) {
  %0 = kernel.linear_transform %a {diagonals = dense<1.0> : tensor<2x4xf32>, diagonal_indices = array<i64: 0>} : !u -> !u // error: one index for each
  return
}
// -----
func.func @f(%a: !ct) {
  debug.validate %a : !ct // error: 'name'
  return
}
// -----
func.func @f(%a: !ct, %k: index {secret.secret}) {
  %0 = bgv.rotate_cols %a, %k : index : !ct // error: a rotation's amount
  return
}
// -----
func.func @f(%a: !ct) {
  %0 = tfhe_rust.not %a : !ct // error: 'tfhe_rust.not' is not supported
  return
}
// -----
module attributes {ckks.schemeParam = #ckks.scheme_param<logN = 3, Q = [17], P = [97], logDefaultScale = 20>} {
  func.func @f(%a: !ubig, %k: tensor<2x!u>) {
    %0 = ckks.relinearize %a, %k <from_basis = [0, 1, 2], to_basis = [0, 1]> : (!ubig, tensor<2x!u>) -> !u // error: the key's moduli
    return
  }
}
// -----
#p = #bgv.scheme_param<logN = 3, Q = [17], P = [97]> // error: plaintextModulus
// -----
#s = #lwe.plaintext_space<ring = <coefficientType = !mod_arith.int<19>, polynomialModulus = #f>, encoding = #one> // error: 1 mod n
// -----
!many = tensor<2000000x!ct> // error: past the limit
// -----
func.func @f(%a: tensor<2x!ct>) {
  %0 = bgv.rotate_rows %a <static_shift = 1> : tensor<2x!ct> // error: takes no tensor
  return
}
// -----
#overflows = [#lwe.preserve_overflow<>, #lwe.no_overflow]
!older = !lwe.lwe_plaintext<application_data = <message_type = i3, overflow = #lwe.preserve_overflow<>>, plaintext_space = <ring = #t, encoding = #one>>
func.func @f(%a: !ct) {
  %0 = lwe.mod_down %a {targetBasis = !rns.rns<!q0>} : !ct -> !low
  %1 = lwe.mod_down %a {targetBasis = !rns.rns<!q1>} : !ct -> !low // error: a proper prefix
  return
}
// -----
func.func @f(%d: tensor<2x8xf32>) {
  %0 = kernel.prepare_linear_transform %d <diagonal_indices = [0, 1]> : tensor<2x8xf32> -> <level = 0, slots = 4, log_bsgs_ratio = 0> // error: only 4 slots
  return
}
// -----
func.func @f(%d: tensor<2x4xf32>) {
  %0 = kernel.prepare_linear_transform %d <diagonal_indices = [0], source_row_indices = [2]> : tensor<2x4xf32> -> <level = 0, slots = 4, log_bsgs_ratio = 0> // error: names a row
  return
}
// -----
!m = !kernel.prepared_linear_transform<level = 0, slots = 4, log_bsgs_ratio = 0>
func.func @f(%a: !c50, %m: !m) {
  %0 = kernel.apply_linear_transform %a, %m : !c50, !m -> !c20 // error: at level 1, but a matrix for level 0
  return
}
