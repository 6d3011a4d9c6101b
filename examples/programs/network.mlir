// A network of two 8 x 8 layers on an encrypted input in [-1, 1], in CKKS, in HEIR's newer spelling.
// The weights are made up. @cleartext is the same network without encryption.
//
//   ./polyring run examples/programs/network.mlir --args '[[0.5,-1,0.25,0,1,-0.5,0.75,0.1]]'
//   ./polyring run examples/programs/network.mlir --args '[[0.5,-1,0.25,0,1,-0.5,0.75,0.1]]' --entry cleartext

!q0 = !mod_arith.int<1125899904679937 : i64>
!q1 = !mod_arith.int<1099510054913 : i64>
!q2 = !mod_arith.int<1099508121601 : i64>
!q3 = !mod_arith.int<1099507695617 : i64>
!q4 = !mod_arith.int<1099506515969 : i64>
#f = #polynomial.int_polynomial<1 + x**16384>
#plain = #polynomial.ring<coefficientType = f64, polynomialModulus = #f>
#level0 = #polynomial.ring<coefficientType = !rns.rns<!q0>, polynomialModulus = #f>
#level1 = #polynomial.ring<coefficientType = !rns.rns<!q0, !q1>, polynomialModulus = #f>
#level3 = #polynomial.ring<coefficientType = !rns.rns<!q0, !q1, !q2, !q3>, polynomialModulus = #f>
#level4 = #polynomial.ring<coefficientType = !rns.rns<!q0, !q1, !q2, !q3, !q4>, polynomialModulus = #f>
#single = #lwe.inverse_canonical_encoding<scaling_factor = 40>
#double = #lwe.inverse_canonical_encoding<scaling_factor = 80>

!pt = !lwe.lwe_plaintext<plaintext_space = <ring = #plain, encoding = #single>>
!ct4 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level4, encryption_type = mix>, key = #lwe.key<>>
!product = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #double>,
    ciphertext_space = <ring = #level4, encryption_type = mix>, key = #lwe.key<>>
!ct3 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level3, encryption_type = mix>, key = #lwe.key<>>
!ct1 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level1, encryption_type = mix>, key = #lwe.key<>>
!ct0 = !lwe.lwe_ciphertext<plaintext_space = <ring = #plain, encoding = #single>,
    ciphertext_space = <ring = #level0, encryption_type = mix>, key = #lwe.key<>>
!pk = !lwe.lwe_public_key<key = #lwe.key<>, ring = #level4>
!sk = !lwe.lwe_secret_key<key = #lwe.key<>, ring = #level0>
!vector = tensor<8xf32>
!matrix = tensor<8x8xf32>

module attributes {scheme.ckks, ckks.schemeParam = #ckks.scheme_param<logN = 14,
    Q = [1125899904679937, 1099510054913, 1099508121601, 1099507695617, 1099506515969],
    P = [1125899903991809, 1125899903827969], logDefaultScale = 40>} {
  // Row k of a matrix here is its diagonal k: entry i multiplies input (i + k) mod 8.
  func.func private @weights() -> (!matrix, !vector, !matrix) {
    %first = arith.constant dense<
       [[-0.04, -0.02, -0.08, 0.01, 0.04, -0.07, -0.09, -0.09],
        [-0.11, 0.01, 0.06, -0.02, -0.10, -0.04, 0.05, 0.06],
        [0.00, -0.03, -0.06, -0.08, -0.03, -0.05, -0.11, 0.09],
        [-0.03, -0.03, -0.05, -0.06, -0.02, -0.02, 0.09, 0.00],
        [-0.09, 0.08, -0.01, 0.10, 0.01, 0.05, -0.04, -0.06],
        [-0.04, 0.04, -0.03, -0.09, 0.06, -0.02, -0.11, -0.02],
        [0.07, 0.11, -0.02, 0.05, -0.05, 0.02, 0.02, 0.08],
        [-0.02, 0.02, 0.03, -0.06, -0.04, -0.02, -0.03, -0.10]]> : !matrix
    %bias = arith.constant dense<[-0.08, -0.09, 0.04, 0.10, -0.02, 0.06, 0.07, 0.10]> : !vector
    %second = arith.constant dense<
       [[0.30, 0.72, 0.72, 0.67, 0.01, -0.08, -0.41, 0.56],
        [0.89, 0.71, 0.52, -0.30, 0.88, -0.51, 0.23, -0.16],
        [-0.03, 0.22, -0.40, -0.59, -0.69, 0.76, 0.15, -0.56],
        [-0.53, -0.20, -0.08, -0.06, -0.17, 0.82, 0.68, -0.26],
        [0.82, -0.43, -0.65, -0.45, -0.16, -0.07, 0.84, 0.07],
        [-0.40, 0.01, -0.75, -0.32, 0.27, -0.86, -0.71, 0.63],
        [-0.73, 0.21, 0.60, -0.19, -0.84, -0.08, -0.15, -0.50],
        [0.15, -0.39, -0.08, 0.59, -0.80, -0.17, 0.68, -0.06]]> : !matrix
    return %first, %bias, %second : !matrix, !vector, !matrix
  }

  func.func private @network__preprocessing(%diagonals: !matrix) -> !preprocessing.storage<!pt>
      attributes {heir.interface = {func_name = "network", roles = ["server.preprocessing"]}} {
    %storage = preprocessing.empty : <!pt>
    affine.for %k = 0 to 8 {
      %diagonal = tensor.extract_slice %diagonals[%k, 0] [1, 8] [1, 1] : !matrix to !vector
      %pt = lwe.rlwe_encode %diagonal <encoding = #single, ring = #plain> : !vector -> !pt
      preprocessing.store %pt, %storage[%k] site 0<!pt> : !pt, <!pt>
    }
    return %storage : !preprocessing.storage<!pt>
  }

  func.func @network(%x: !ct4) -> !ct0
      attributes {heir.interface = {func_name = "network", roles = ["entry", "server.evaluate"]}} {
    %c0 = arith.constant 0 : index
    %first, %bias, %second = call @weights() : () -> (!matrix, !vector, !matrix)
    %storage = call @network__preprocessing(%first) : (!matrix) -> !preprocessing.storage<!pt>

    // The first layer, written out: the sum of each diagonal times a rotation.
    %main = preprocessing.load %storage[%c0] site 0<!pt> : <!pt>, !pt
    %start = ckks.mul_plain %x, %main : (!ct4, !pt) -> !product
    %sum = affine.for %k = 1 to 8 iter_args(%partial = %start) -> (!product) {
      %diagonal = preprocessing.load %storage[%k] site 0<!pt> : <!pt>, !pt
      %turned = ckks.rotate %x, %k : index : !ct4
      %term = ckks.mul_plain %turned, %diagonal : (!ct4, !pt) -> !product
      %next = ckks.add %partial, %term : (!product, !product) -> !product
      affine.yield %next : !product
    }
    %rescaled = ckks.rescale %sum <to_ring = #level3> : !product -> !ct3
    %offset = lwe.rlwe_encode %bias <encoding = #single, ring = #plain> : !vector -> !pt
    %hidden = ckks.add_plain %rescaled, %offset : (!ct3, !pt) -> !ct3

    // A cubic close to tanh, and the second layer as one kernel.
    %active = kernel.eval_chebyshev %hidden <coefficients = [0.0, 0.8117, 0.0, -0.0542]> : !ct3 -> !ct1
    %y = kernel.linear_transform %active, %second <diagonal_indices = [0, 1, 2, 3, 4, 5, 6, 7]>
        : !ct1, !matrix -> !ct0
    return %y : !ct0
  }

  func.func @network__encrypt__arg0(%v: !vector, %pk: !pk) -> !ct4
      attributes {heir.interface = {func_name = "network", index = 0, roles = ["client.encrypt"]}} {
    %pt = lwe.rlwe_encode %v <encoding = #single, ring = #plain> : !vector -> !pt
    %ct = lwe.rlwe_encrypt %pt, %pk : (!pt, !pk) -> !ct4
    return %ct : !ct4
  }

  func.func @network__decrypt__result0(%ct: !ct0, %sk: !sk) -> !vector
      attributes {heir.interface = {func_name = "network", index = 0, roles = ["client.decrypt"]}} {
    %pt = lwe.rlwe_decrypt %ct, %sk : (!ct0, !sk) -> !pt
    %v = lwe.rlwe_decode %pt <encoding = #single, ring = #plain> : !pt -> !vector
    return %v : !vector
  }

  func.func private @layer(%diagonals: !matrix, %x: !vector, %bias: !vector) -> !vector {
    %sum = affine.for %k = 0 to 8 iter_args(%partial = %bias) -> (!vector) {
      %diagonal = tensor.extract_slice %diagonals[%k, 0] [1, 8] [1, 1] : !matrix to !vector
      %turned = tensor_ext.rotate %x, %k : !vector, index
      %term = arith.mulf %turned, %diagonal : !vector
      %next = arith.addf %partial, %term : !vector
      affine.yield %next : !vector
    }
    return %sum : !vector
  }

  func.func @cleartext(%x: !vector) -> !vector {
    %first, %bias, %second = call @weights() : () -> (!matrix, !vector, !matrix)
    %hidden = call @layer(%first, %x, %bias) : (!matrix, !vector, !vector) -> !vector
    %active = polynomial.eval #polynomial.typed_chebyshev_polynomial<[0.0, 0.8117, 0.0, -0.0542]>
        : !polynomial.polynomial<ring = <coefficientType = f64>>, %hidden : !vector
    %zero = arith.constant dense<0.0> : !vector
    %y = call @layer(%second, %active, %zero) : (!matrix, !vector, !vector) -> !vector
    return %y : !vector
  }
}
