// A product in Z_q[x]/(f), in LLVM's spelling.
//
//   ./polyring run examples/programs/product.mlir --args '[[1, 2], [0, 0, 0, 0, 0, 0, 0, 3]]'
//   ./polyring lower examples/programs/product.mlir --define 'q=12289 : i32' --define 'f=1 + x**1024'

#q = 97 : i32
#f = #polynomial.int_polynomial<1 + x**8>
#ring = #polynomial.ring<coefficientType = i32, coefficientModulus = #q, polynomialModulus = #f>
!poly = !polynomial.polynomial<ring = #ring>

func.func @main(%a: !poly, %b: !poly) -> !poly {
  %product = polynomial.mul %a, %b : !poly
  return %product : !poly
}
