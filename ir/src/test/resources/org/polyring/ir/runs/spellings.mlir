!z = !mod_arith.int<97 : i32>
!y = !mod_arith.int<17 : i32>
!r = !rns.rns<!z, !y>
!p = !polynomial.polynomial<ring = <coefficientType = !r, polynomialModulus = <1 + x**4>>>
!q = !polynomial.polynomial<ring = <coefficientType = !z, polynomialModulus = <1 + x**2>>>
!e = !polynomial.polynomial<ring = <coefficientType = !z, polynomialModulus = <1 + x**2>>, form = eval>

// @resources [] gives [[5,7],[1,0,1],[[1.0,-2.0]]]
func.func @resources() -> (tensor<2xi32>, tensor<3xi1>, tensor<1xcomplex<f32>>) {
  %w = arith.constant dense_resource<w> : tensor<2xi32>
  %bits = arith.constant dense_resource<bits> : tensor<3xi1>
  %z = arith.constant dense<"0x0000803F000000C0"> : tensor<1xcomplex<f32>>
  return %w, %bits, %z : tensor<2xi32>, tensor<3xi1>, tensor<1xcomplex<f32>>
}

// @elided [] fails not in the file
func.func @elided() -> tensor<2xi32> {
  %w = arith.constant dense_resource<__elided__> : tensor<2xi32>
  return %w : tensor<2xi32>
}

// @packed [] gives [[1,0,1,0,0,0,0,0,0,1],[[0,5],[7,0]]]
func.func @packed() -> (tensor<10xi1>, tensor<2x2xi8>) {
  %bits = arith.constant dense<"0x0502"> : tensor<10xi1>
  %few = arith.constant sparse<[[0, 1], [1, 0]], [5, 7]> : tensor<2x2xi8>
  return %bits, %few : tensor<10xi1>, tensor<2x2xi8>
}

// @angles [[90,3],[1,1]] gives [[90],3,-7,90,[23,76]]
func.func @angles(%x: !r, %a: !q) -> (!rns.rns<!z>, !y, i32, i32, !e) {
  %slice = rns.extract_slice %x <start = 0, size = 1> : !r -> !rns.rns<!z>
  %y = rns.extract_residue %x <index = 1> {note} : !r -> !y
  %z = rns.extract_residue %x <{index = 0}> : !r -> !z
  %centered = "mod_arith.lift"(%z) <{lift_type = 1 : i32}> : (!z) -> i32
  %standard = "mod_arith.lift"(%z) <{lift_type = 0 : i32}> : (!z) -> i32
  %values = polynomial.ntt %a <root = <value = #mod_arith.value<22 : !z>, degree = 4>> : !q
  return %slice, %y, %centered, %standard, %values : !rns.rns<!z>, !y, i32, i32, !e
}

// @short [] gives [[[1,3],[2,4],[0,0],[0,0]]]
func.func @short() -> !p {
  %0 = polynomial.constant #polynomial.rns_polynomial<dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>> : !p
  return %0 : !p
}

{-#
  dialect_resources: { builtin: { w: "0x040000000500000007000000", bits: "0x01000000010001" } }
#-}
