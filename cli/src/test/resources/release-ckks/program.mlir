// x squared, as a Chebyshev series. Release b13eed8 wrote the files beside this, for x = 0.5.
!q0 = !mod_arith.int<1125899904679937 : i64>
!q1 = !mod_arith.int<1099510054913 : i64>
!q2 = !mod_arith.int<1099508121601 : i64>
#f = #polynomial.int_polynomial<1 + x**2>
#plain = #polynomial.ring<coefficientType = f64, polynomialModulus = #f>
#level0 = #polynomial.ring<coefficientType = !rns.rns<!q0>, polynomialModulus = #f>
#level2 = #polynomial.ring<coefficientType = !rns.rns<!q0, !q1, !q2>, polynomialModulus = #f>
#scale = #lwe.inverse_canonical_encoding<scaling_factor = 40>
!ct2 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #scale>,
    ciphertext_space = <ring = #level2, encryption_type = mix>, key = #lwe.key<>>
!ct0 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #scale>,
    ciphertext_space = <ring = #level0, encryption_type = mix>, key = #lwe.key<>>

module attributes {scheme.ckks, ckks.schemeParam = #ckks.scheme_param<logN = 6,
    Q = [1125899904679937, 1099510054913, 1099508121601], P = [1125899903991809], logDefaultScale = 40>} {
  func.func @square(%x: !ct2) -> !ct0 {
    %y = kernel.eval_chebyshev %x <coefficients = [0.5, 0.0, 0.5]> : !ct2 -> !ct0
    return %y : !ct0
  }
}
