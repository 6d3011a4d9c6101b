#bits = #lwe.plaintext_space<
  ring = #polynomial.ring<coefficientType = i3, polynomialModulus = <x>>,
  encoding = #lwe.constant_coefficient_encoding<scaling_factor = 536870912>>
#torus = #lwe.ciphertext_space<
  ring = #polynomial.ring<coefficientType = i32, polynomialModulus = <x>>,
  encryption_type = msb, size = 742>
!pt = !lwe.lwe_plaintext<plaintext_space = #bits>
!bit = !lwe.lwe_ciphertext<plaintext_space = #bits, ciphertext_space = #torus, key = #lwe.key<>>

module attributes {scheme.cggi} {
  func.func @add(%a: tensor<8x!bit>, %b: tensor<8x!bit>) -> tensor<8x!bit> {
    %false = arith.constant false
    %plain = lwe.encode %false {plaintext_bits = 3 : index} : i1 to !pt
    %zero = lwe.trivial_encrypt %plain : !pt -> !bit
    %empty = tensor.empty() : tensor<8x!bit>
    %out:2 = affine.for %i = 0 to 8 iter_args(%sum = %empty, %carry = %zero) -> (tensor<8x!bit>, !bit) {
      %x = tensor.extract %a[%i] : tensor<8x!bit>
      %y = tensor.extract %b[%i] : tensor<8x!bit>
      %low = cggi.lut3 %x, %y, %carry {lookup_table = 150 : ui8} : !bit
      %high = cggi.lut3 %x, %y, %carry {lookup_table = 232 : ui8} : !bit
      %longer = tensor.insert %low into %sum[%i] : tensor<8x!bit>
      affine.yield %longer, %high : tensor<8x!bit>, !bit
    }
    return %out#0 : tensor<8x!bit>
  }
}
