// 200 key switches at N = 32768, to time the command on one core and on several. Those of @sum do not
// depend on each other, and each of @chain needs the one before.
//
//   time ./polyring run bench/key_switches.mlir --entry sum --args '[[1,2,3,4,5,6,7,8]]'

#f = #polynomial.int_polynomial<1 + x**8>
#top = #polynomial.ring<polynomialModulus = #f, coefficientType = !rns.rns<
    !mod_arith.int<36028797019488257 : i64>, !mod_arith.int<35184372744193 : i64>,
    !mod_arith.int<35184373006337 : i64>, !mod_arith.int<35184373989377 : i64>,
    !mod_arith.int<35184376545281 : i64>, !mod_arith.int<35184377331713 : i64>,
    !mod_arith.int<35184378511361 : i64>, !mod_arith.int<35184378707969 : i64>,
    !mod_arith.int<35184379035649 : i64>, !mod_arith.int<35184380870657 : i64>,
    !mod_arith.int<35184381591553 : i64>, !mod_arith.int<35184381853697 : i64>,
    !mod_arith.int<35184382640129 : i64>>>
!ct = !lwe.lwe_ciphertext<
    plaintext_space = <ring = <coefficientType = f64, polynomialModulus = #f>,
        encoding = #lwe.inverse_canonical_encoding<scaling_factor = 45>>,
    ciphertext_space = <ring = #top, encryption_type = mix>, key = #lwe.key<>>

module attributes {scheme.ckks, ckks.schemeParam = #ckks.scheme_param<logN = 15, logDefaultScale = 45, Q = [
    36028797019488257, 35184372744193, 35184373006337, 35184373989377, 35184376545281,
    35184377331713, 35184378511361, 35184378707969, 35184379035649, 35184380870657, 35184381591553,
    35184381853697, 35184382640129], P = [
    1152921504608747521, 1152921504614055937, 1152921504615628801, 1152921504615694337]>} {
  func.func @sum(%x: !ct) -> !ct {
    %end = affine.for %i = 0 to 200 iter_args(%y = %x) -> (!ct) {
      %k = affine.apply affine_map<(i) -> (i mod 10 + 1)>(%i)
      %turned = ckks.rotate %x, %k : index : !ct
      %next = ckks.add %y, %turned : (!ct, !ct) -> !ct
      affine.yield %next : !ct
    }
    return %end : !ct
  }

  func.func @chain(%x: !ct) -> !ct {
    %end = affine.for %i = 0 to 200 iter_args(%y = %x) -> (!ct) {
      %k = affine.apply affine_map<(i) -> (i mod 10 + 1)>(%i)
      %next = ckks.rotate %y, %k : index : !ct
      affine.yield %next : !ct
    }
    return %end : !ct
  }
}
