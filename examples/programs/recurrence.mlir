// A small recurrent network in CKKS, as HEIR would write it for Lattigo: its loops are rolled, and 16 of
// its 22 levels are left for the bootstrap. The weights are made up. @cleartext is the same without encryption.
//
//   ./polyring run examples/programs/recurrence.mlir --args '[[0.5,-1,0.25,0,1,-0.5,0.75,0.1]]'
//   ./polyring run examples/programs/recurrence.mlir --args '[[0.5,-1,0.25,0,1,-0.5,0.75,0.1]]' --entry cleartext

!q0 = !mod_arith.int<36028797019488257 : i64>
!q1 = !mod_arith.int<35184372744193 : i64>
!q2 = !mod_arith.int<35184373006337 : i64>
!q3 = !mod_arith.int<35184376545281 : i64>
!q4 = !mod_arith.int<35184377331713 : i64>
!q5 = !mod_arith.int<35184378511361 : i64>
!q6 = !mod_arith.int<35184379035649 : i64>
!q7 = !mod_arith.int<35184380870657 : i64>
!q8 = !mod_arith.int<35184382967809 : i64>
!q9 = !mod_arith.int<35184383229953 : i64>
!q10 = !mod_arith.int<35184383754241 : i64>
!q11 = !mod_arith.int<35184385196033 : i64>
!q12 = !mod_arith.int<35184386899969 : i64>
!q13 = !mod_arith.int<35184388734977 : i64>
!q14 = !mod_arith.int<35184394240001 : i64>
!q15 = !mod_arith.int<35184398958593 : i64>
!q16 = !mod_arith.int<35184399351809 : i64>
!q17 = !mod_arith.int<35184404070401 : i64>
!q18 = !mod_arith.int<35184410361857 : i64>
!q19 = !mod_arith.int<35184411279361 : i64>
!q20 = !mod_arith.int<35184412065793 : i64>
!q21 = !mod_arith.int<35184414031873 : i64>
!q22 = !mod_arith.int<35184415080449 : i64>
#f = #polynomial.int_polynomial<1 + x**8>
#plain = #polynomial.ring<coefficientType = f64, polynomialModulus = #f>
#level0 = #polynomial.ring<polynomialModulus = #f, coefficientType = !rns.rns<!q0>>
#level3 = #polynomial.ring<polynomialModulus = #f, coefficientType = !rns.rns<!q0, !q1, !q2, !q3>>
#level5 = #polynomial.ring<polynomialModulus = #f, coefficientType = !rns.rns<
    !q0, !q1, !q2, !q3, !q4, !q5>>
#level6 = #polynomial.ring<polynomialModulus = #f, coefficientType = !rns.rns<
    !q0, !q1, !q2, !q3, !q4, !q5, !q6>>
#level19 = #polynomial.ring<polynomialModulus = #f, coefficientType = !rns.rns<
    !q0, !q1, !q2, !q3, !q4, !q5, !q6, !q7, !q8, !q9, !q10, !q11, !q12, !q13, !q14, !q15, !q16,
    !q17, !q18, !q19>>
#level21 = #polynomial.ring<polynomialModulus = #f, coefficientType = !rns.rns<
    !q0, !q1, !q2, !q3, !q4, !q5, !q6, !q7, !q8, !q9, !q10, !q11, !q12, !q13, !q14, !q15, !q16,
    !q17, !q18, !q19, !q20, !q21>>
#level22 = #polynomial.ring<polynomialModulus = #f, coefficientType = !rns.rns<
    !q0, !q1, !q2, !q3, !q4, !q5, !q6, !q7, !q8, !q9, !q10, !q11, !q12, !q13, !q14, !q15, !q16,
    !q17, !q18, !q19, !q20, !q21, !q22>>
#single = #lwe.inverse_canonical_encoding<scaling_factor = 45>
#double = #lwe.inverse_canonical_encoding<scaling_factor = 90>

!pt = !lwe.lwe_plaintext<plaintext_space = <ring = #plain, encoding = #single>>
!ct0 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level0, encryption_type = mix>, key = #lwe.key<>>
!ct3 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level3, encryption_type = mix>, key = #lwe.key<>>
!ct5 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level5, encryption_type = mix>, key = #lwe.key<>>
!ct6 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level6, encryption_type = mix>, key = #lwe.key<>>
!ct19 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level19, encryption_type = mix>, key = #lwe.key<>>
!ct21 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level21, encryption_type = mix>, key = #lwe.key<>>
!ct22 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level22, encryption_type = mix>, key = #lwe.key<>>
!product = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #double>,
    ciphertext_space = <ring = #level6, encryption_type = mix>, key = #lwe.key<>>
!prepared = !kernel.prepared_linear_transform<level = 22, slots = 8, log_bsgs_ratio = 0>
!vector = tensor<8xf32>
!matrix = tensor<8x8xf32>
!pk = !lwe.lwe_public_key<key = #lwe.key<>, ring = #level22>
!sk = !lwe.lwe_secret_key<key = #lwe.key<>, ring = #level0>

module attributes {backend.lattigo, scheme.ckks, scheme.requested_slot_count = 8 : i64,
    ckks.schemeParam = #ckks.scheme_param<logN = 16, logDefaultScale = 45, Q = [
    36028797019488257, 35184372744193, 35184373006337, 35184376545281, 35184377331713,
    35184378511361, 35184379035649, 35184380870657, 35184382967809, 35184383229953, 35184383754241,
    35184385196033, 35184386899969, 35184388734977, 35184394240001, 35184398958593, 35184399351809,
    35184404070401, 35184410361857, 35184411279361, 35184412065793, 35184414031873, 35184415080449], P = [
    1152921504614055937, 1152921504615628801, 1152921504616808449, 1152921504618381313,
    1152921504620347393, 1152921504622575617]>} {
  // Row k is diagonal k: its entry i multiplies input (i + k) mod 8.
  func.func private @weights() -> !matrix {
    %diagonals = arith.constant dense<
       [[0.06, 0.12, 0.14, 0.21, 0.12, 0.20, -0.23, -0.02],
        [0.21, 0.07, 0.19, -0.19, -0.01, -0.12, 0.02, 0.04],
        [-0.23, -0.14, -0.11, 0.20, 0.13, -0.16, 0.14, -0.17],
        [0.06, -0.18, -0.24, 0.18, -0.14, -0.14, 0.23, 0.18],
        [-0.10, 0.22, 0.02, 0.09, -0.14, 0.21, 0.09, 0.22],
        [0.19, -0.10, -0.07, -0.16, -0.17, -0.21, -0.10, 0.05],
        [-0.24, 0.09, -0.08, -0.09, 0.15, -0.01, -0.09, -0.01],
        [0.10, -0.21, 0.23, -0.23, 0.12, 0.17, -0.23, 0.14]]> : !matrix
    return %diagonals : !matrix
  }

  func.func private @recurrence__preprocessing() -> !preprocessing.storage<!prepared, !pt> {
    %c8 = arith.constant 8 : index
    %weights = call @weights() : () -> !matrix
    %storage = preprocessing.empty : <!prepared, !pt>
    %matrix = kernel.prepare_linear_transform %weights
        {diagonal_indices = array<i64: 0, 1, 2, 3, 4, 5, 6, 7>} : !matrix -> !prepared
    preprocessing.store %matrix, %storage[] site 0<!prepared> : !prepared, <!prepared, !pt>

    // Diagonal k, turned right by k.
    affine.for %k = 0 to 8 {
      %rest = arith.subi %c8, %k : index
      %head = tensor.extract_slice %weights[%k, 0] [1, %rest] [1, 1] : !matrix to tensor<1x?xf32>
      %tail = tensor.extract_slice %weights[%k, %rest] [1, %k] [1, 1] : !matrix to tensor<1x?xf32>
      %blank = tensor.empty() : tensor<1x8xf32>
      %half = tensor.insert_slice %head into %blank[0, %k] [1, %rest] [1, 1]
          : tensor<1x?xf32> into tensor<1x8xf32>
      %turned = tensor.insert_slice %tail into %half[0, 0] [1, %k] [1, 1]
          : tensor<1x?xf32> into tensor<1x8xf32>
      %pt = lwe.rlwe_encode %turned {encoding = #single, ring = #plain} : tensor<1x8xf32> -> !pt
      preprocessing.store %pt, %storage[%k] site 1<!pt> : !pt, <!prepared, !pt>
    }
    return %storage : !preprocessing.storage<!prepared, !pt>
  }

  func.func @recurrence(%x: !ct22) -> !ct0 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c8 = arith.constant 8 : index
    %storage = call @recurrence__preprocessing() : () -> !preprocessing.storage<!prepared, !pt>

    // The first layer works on levels that the bootstrap uses too. Its series is a cubic close to tanh.
    %matrix = preprocessing.load %storage[] site 0<!prepared> : <!prepared, !pt>, !prepared
    %hidden = kernel.apply_linear_transform %x, %matrix : !ct22, !prepared -> !ct21
    %active = kernel.eval_chebyshev %hidden {coefficients = [0.0, 0.8117, 0.0, -0.0542]} : !ct21 -> !ct19
    %start = ckks.level_reduce %active {levelToDrop = 19} : !ct19 -> !ct0

    %end = scf.for %layer = %c0 to %c2 step %c1 iter_args(%state = %start) -> (!ct0) {
      %fresh = ckks.bootstrap %state : !ct0 -> !ct6
      %main = preprocessing.load %storage[%c0] site 1<!pt> : <!prepared, !pt>, !pt
      %first = ckks.mul_plain %fresh, %main : (!ct6, !pt) -> !product
      %sum = scf.for %k = %c1 to %c8 step %c1 iter_args(%partial = %first) -> (!product) {
        %diagonal = preprocessing.load %storage[%k] site 1<!pt> : <!prepared, !pt>, !pt
        %term = ckks.mul_plain %fresh, %diagonal : (!ct6, !pt) -> !product
        %turned = ckks.rotate %term, %k : index : !product
        %next = ckks.add %partial, %turned : (!product, !product) -> !product
        scf.yield %next : !product
      }
      %rescaled = ckks.rescale %sum {to_ring = #level5} : !product -> !ct5
      %bent = kernel.eval_chebyshev %rescaled {coefficients = [0.0, 0.8117, 0.0, -0.0542]} : !ct5 -> !ct3
      %low = ckks.level_reduce %bent {levelToDrop = 3} : !ct3 -> !ct0
      scf.yield %low : !ct0
    }
    return %end : !ct0
  }

  func.func @recurrence__encrypt__arg0(%v: !vector, %pk: !pk) -> !ct22
      attributes {client.enc_func = {func_name = "recurrence", index = 0}} {
    %pt = lwe.rlwe_encode %v {encoding = #single, ring = #plain} : !vector -> !pt
    %ct = lwe.rlwe_encrypt %pt, %pk : (!pt, !pk) -> !ct22
    return %ct : !ct22
  }

  func.func @recurrence__decrypt__result0(%ct: !ct0, %sk: !sk) -> !vector
      attributes {client.dec_func = {func_name = "recurrence", index = 0}} {
    %pt = lwe.rlwe_decrypt %ct, %sk : (!ct0, !sk) -> !pt
    %v = lwe.rlwe_decode %pt {encoding = #single, ring = #plain} : !pt -> !vector
    return %v : !vector
  }

  func.func private @cleartext(%x: !vector) -> !vector {
    %weights = call @weights() : () -> !matrix
    %zero = arith.constant dense<0.0> : !vector
    %end = affine.for %layer = 0 to 3 iter_args(%state = %x) -> (!vector) {
      %sum = affine.for %k = 0 to 8 iter_args(%partial = %zero) -> (!vector) {
        %diagonal = tensor.extract_slice %weights[%k, 0] [1, 8] [1, 1] : !matrix to !vector
        %turned = tensor_ext.rotate %state, %k : !vector, index
        %term = arith.mulf %turned, %diagonal : !vector
        %next = arith.addf %partial, %term : !vector
        affine.yield %next : !vector
      }
      %bent = polynomial.eval #polynomial.typed_chebyshev_polynomial<[0.0, 0.8117, 0.0, -0.0542]>
          : !polynomial.polynomial<ring = <coefficientType = f64>>, %sum : !vector
      affine.yield %bent : !vector
    }
    return %end : !vector
  }
}
