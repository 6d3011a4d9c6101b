// A dot product under tiny, insecure parameters. The files beside it were made with --define 'f=1 + x**8'.

!t = !mod_arith.int<65537 : i64>
!q0 = !mod_arith.int<4294475777 : i64>
!q1 = !mod_arith.int<1099511480321 : i64>

#f = #polynomial.int_polynomial<1 + x**8>
#plain = #polynomial.ring<coefficientType = !t, polynomialModulus = #f>
#level0 = #polynomial.ring<coefficientType = !rns.rns<!q0>, polynomialModulus = #f>
#level1 = #polynomial.ring<coefficientType = !rns.rns<!q0, !q1>, polynomialModulus = #f>

#fresh = #lwe.full_crt_packing_encoding<scaling_factor = 1>
#switched = #lwe.full_crt_packing_encoding<scaling_factor = 9543>

!pt = !lwe.lwe_plaintext<plaintext_space = <ring = #plain, encoding = #fresh>>
!pt0 = !lwe.lwe_plaintext<plaintext_space = <ring = #plain, encoding = #switched>>
!ct = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #fresh>,
    ciphertext_space = <ring = #level1, encryption_type = lsb>, key = #lwe.key<>>
!product = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #fresh>,
    ciphertext_space = <ring = #level1, encryption_type = lsb, size = 3>, key = #lwe.key<>>
!ct0 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #switched>,
    ciphertext_space = <ring = #level0, encryption_type = lsb>, key = #lwe.key<>>
!pk = !lwe.lwe_public_key<key = #lwe.key<>, ring = #level1>
!sk = !lwe.lwe_secret_key<key = #lwe.key<>, ring = #level0>

module attributes {scheme.bgv, bgv.schemeParam = #bgv.scheme_param<logN = 5,
    Q = [4294475777, 1099511480321], P = [4398046150657], plaintextModulus = 65537>} {
  func.func @dot_product(%a: !ct, %b: !ct) -> !ct0 {
    %c1 = arith.constant 1 : index
    %product = bgv.mul %a, %b : (!ct, !ct) -> !product
    %terms = bgv.relinearize %product {from_basis = array<i32: 0, 1, 2>, to_basis = array<i32: 0, 1>}
        : !product -> !ct
    // The vectors repeat over the slots, so three rotations leave the whole sum in each.
    %sum = affine.for %i = 0 to 3 iter_args(%partial = %terms) -> (!ct) {
      %shift = arith.shli %c1, %i : index
      %turned = bgv.rotate_cols %partial, %shift : index : !ct
      %next = bgv.add %partial, %turned : (!ct, !ct) -> !ct
      affine.yield %next : !ct
    }
    %small = bgv.modulus_switch %sum {to_ring = #level0} : !ct -> !ct0
    return %small : !ct0
  }

  func.func @dot_product__encrypt__arg0(%v: tensor<8xi16>, %pk: !pk) -> !ct
      attributes {client.enc_func = {func_name = "dot_product", index = 0 : i64}} {
    %pt = lwe.rlwe_encode %v {encoding = #fresh, ring = #plain} : tensor<8xi16> -> !pt
    %ct = lwe.rlwe_encrypt %pt, %pk : (!pt, !pk) -> !ct
    return %ct : !ct
  }

  func.func @dot_product__encrypt__arg1(%v: tensor<8xi16>, %pk: !pk) -> !ct
      attributes {client.enc_func = {func_name = "dot_product", index = 1 : i64}} {
    %pt = lwe.rlwe_encode %v {encoding = #fresh, ring = #plain} : tensor<8xi16> -> !pt
    %ct = lwe.rlwe_encrypt %pt, %pk : (!pt, !pk) -> !ct
    return %ct : !ct
  }

  func.func @dot_product__decrypt__result0(%ct: !ct0, %sk: !sk) -> i16
      attributes {client.dec_func = {func_name = "dot_product", index = 0 : i64}} {
    %pt = lwe.rlwe_decrypt %ct, %sk : (!ct0, !sk) -> !pt0
    %v = lwe.rlwe_decode %pt {encoding = #switched, ring = #plain} : !pt0 -> i16
    return %v : i16
  }
}
