// max(3a - 2b + 5c + d - 20, 0) of four signed bytes in TFHE, in the form that heir-opt
// --mlir-to-cggi='data-type=Integer' gives: each ciphertext is a whole word.
//
//   ./polyring run examples/programs/neuron.mlir --signed --args '[[100, -50, 7, -1]]'

#one = #lwe.constant_coefficient_encoding<scaling_factor = 65536>
#torus = #lwe.ciphertext_space<
  ring = #polynomial.ring<coefficientType = i32, polynomialModulus = <x>>,
  encryption_type = msb, size = 742>
!i8 = !lwe.lwe_ciphertext<
  plaintext_space = <ring = <coefficientType = i8, polynomialModulus = <x>>, encoding = #one>,
  ciphertext_space = #torus, key = #lwe.key<>>
!i16 = !lwe.lwe_ciphertext<
  plaintext_space = <ring = <coefficientType = i16, polynomialModulus = <x>>, encoding = #one>,
  ciphertext_space = #torus, key = #lwe.key<>>

func.func @neuron(%inputs: tensor<4x!i8>) -> !i16 {
  %weights = arith.constant dense<[3, -2, 5, 1]> : tensor<4xi16>
  %zero = arith.constant 0 : i16
  %bias = cggi.create_trivial {value = -20 : i16} : () -> !i16
  %total = affine.for %i = 0 to 4 iter_args(%sum = %bias) -> !i16 {
    %byte = tensor.extract %inputs[%i] : tensor<4x!i8>
    %weight = tensor.extract %weights[%i] : tensor<4xi16>
    %wide = cggi.cast %byte : !i8 to !i16
    %product = cggi.mul %wide, %weight : (!i16, i16) -> !i16
    %more = cggi.add %sum, %product : (!i16, !i16) -> !i16
    affine.yield %more : !i16
  }
  %result = cggi.max %total, %zero : (!i16, i16) -> !i16
  return %result : !i16
}
