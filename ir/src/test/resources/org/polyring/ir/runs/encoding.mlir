!t = !mod_arith.int<17 : i32>
!plain = !polynomial.polynomial<ring=<coefficientType=!t, polynomialModulus=<1 + x**8>>>
!approximate = !polynomial.polynomial<ring=<coefficientType=i64, polynomialModulus=<1 + x**8>>>

// @slots [[1,-2,5]] gives [[1,4,8,0],[1,-2,5]]
func.func @slots(%x: tensor<3x!pphlo.sec<i8>>) -> (tensor<4xi8>, tensor<3xi32>) {
  %p = polyring.encode %x : tensor<3xi8> -> !plain
  %square = polynomial.mul %p, %p : !plain
  %0 = polyring.decode %square : !plain -> tensor<4xi8>
  %residues = polyring.decode %p : !plain -> tensor<3x!t>
  %1 = mod_arith.lift centered %residues : tensor<3x!t> -> tensor<3xi32>
  return %0, %1 : tensor<4xi8>, tensor<3xi32>
}

// Half precision rounds the noise of the encoding away.
// @embedding [[[1.0,2.0],[3.0,-0.5]],[2.0,-4.0]] gives [[[2.0,4.0],[-12.0,2.0]],[2.0,-12.0]]
// @embedding [[[1.0e30,0.0],[0.0,0.0]],[0.0,0.0]] fails do not fit the modulus
func.func @embedding(%z: tensor<2xcomplex<f64>>, %x: tensor<2xf32>) -> (tensor<2xcomplex<f16>>, tensor<2xf16>) {
  %a = polyring.encode %z {scale = 1048576} : tensor<2xcomplex<f64>> -> !approximate
  %b = polyring.encode %x {scale = 1048576.0} : tensor<2xf32> -> !approximate
  %product = polynomial.mul %a, %b : !approximate
  %0 = polyring.decode %product {scale = 1099511627776} : !approximate -> tensor<2xcomplex<f16>>
  %1 = polyring.decode %product {scale = 1099511627776} : !approximate -> tensor<2xf16>
  return %0, %1 : tensor<2xcomplex<f16>>, tensor<2xf16>
}
