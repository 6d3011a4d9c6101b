#f = #polynomial.int_polynomial<1 + x**4>
#small = #polynomial.ring<coefficientType=i32, coefficientModulus=17 : i32, polynomialModulus=#f>
!p = !polynomial.polynomial<ring=#small>
!z = !mod_arith.int<17 : i32>
!h = !polynomial.polynomial<ring=<coefficientType=!z, polynomialModulus=#f>>
!he = !polynomial.polynomial<ring=<coefficientType=!z, polynomialModulus=#f>, form=eval>
!torus = !polynomial.polynomial<ring=<coefficientType=i32, coefficientModulus=4294967296, polynomialModulus=#f>>
!near = !polynomial.polynomial<ring=<coefficientType=i32, coefficientModulus=4294967291, polynomialModulus=#f>>
!long = !polynomial.polynomial<ring=<coefficientType=i64, polynomialModulus=#f>>
!free = !polynomial.polynomial<ring=<coefficientType=i8>>
!real = !polynomial.polynomial<ring=<coefficientType=f32, polynomialModulus=<1 + x**2>>>

// @arithmetic [[1,2],[0,0,0,1]] gives [[1,2,0,1],[1,2,0,16],[15,0,0,1],[16,15,0,0]]
// @arithmetic [[1,2,3,4,5],[]] fails has 4 entries, but 5 are given
func.func @arithmetic(%a: !p, %b: !p) -> (!p, !p, !p, !p) {
  %s = arith.constant -1 : i32
  %0 = polynomial.add %a, %b : !p
  %1 = polynomial.sub %a, %b : !p
  %2 = "polynomial.mul"(%a, %b) : (!p, !p) -> !p
  %3 = polynomial.mul_scalar %a, %s : !p, i32
  return %0, %1, %2, %3 : !p, !p, !p, !p
}

// @monomials [3,1] gives [[0,3,0,0],[0,1,16,0],1,3]
// @monomials [3,7] gives [[0,0,0,14],[16,0,0,16],3,14]
// @monomials [0,8000000000002] gives [[0,0,0,0],[0,0,1,16],0,0]
// @monomials [3,-1] fails not negative
func.func @monomials(%c: i8, %d: index) -> (!p, !p, index, i64) {
  %m = polynomial.monomial %c, %d : (i8, index) -> !p
  %a = polynomial.constant int<1 + x**5> : !p
  %shifted = polynomial.monic_monomial_mul %a, %d : (!p, index) -> !p
  %degree, %leading = polynomial.leading_term %m : <ring=#small> -> (index, i64)
  return %m, %shifted, %degree, %leading : !p, !p, index, i64
}

// An entry as wide as the coefficients is unsigned if residues need its top bit; a narrower is signed.
// @signs [[-1]] gives [[4294967295,0,0,0],[-1,0,0,0],[4,0,0,0],[4294967290,0,0,0],[-1,0,0,0]]
func.func @signs(%t: tensor<1xi32>) -> (!torus, tensor<4xi32>, !near, !near, !long) {
  %0 = polynomial.from_tensor %t : tensor<1xi32> -> !torus
  %1 = polynomial.to_tensor %0 : !torus -> tensor<4xi32>
  %2 = polynomial.from_tensor %t : tensor<1xi32> -> !near
  %narrow = arith.trunci %t : tensor<1xi32> to tensor<1xi8>
  %3 = polynomial.from_tensor %narrow : tensor<1xi8> -> !near
  %4 = polynomial.from_tensor %t : tensor<1xi32> -> !long
  return %0, %1, %2, %3, %4 : !torus, tensor<4xi32>, !near, !near, !long
}

// @unbounded [[1,16]] gives [[1,32],[1,32,0]]
// @unbounded [[1,1,1]] fails too long for tensor<3xi8>
func.func @unbounded(%a: !free) -> (!free, tensor<3xi8>) {
  %0 = polynomial.mul %a, %a : !free
  %1 = polynomial.to_tensor %0 : !free -> tensor<3xi8>
  return %0, %1 : !free, tensor<3xi8>
}

// @reals [[1.0,2.0]] gives [[2.5,0.0],[-2.0,1.0],1,2.0]
func.func @reals(%a: !real) -> (!real, !real, index, f32) {
  %c = polynomial.constant float<0.5 + 1.0x**3> : !real
  %0 = polynomial.mul %a, %c : !real
  %c1 = arith.constant 1 : index
  %1 = polynomial.monic_monomial_mul %a, %c1 : (!real, index) -> !real
  %2:2 = polynomial.leading_term %a : !real -> (index, f32)
  return %0, %1, %2#0, %2#1 : !real, !real, index, f32
}

// @fraction [] fails coefficient 0 is no integer
func.func @fraction() -> !p {
  %0 = polynomial.constant float<0.5> : !p
  return %0 : !p
}

// 1 + x at 2, 8, 15 and 9. LLVM's intt takes the same root.
// @upstream [[1,1]] gives [[3,9,16,10],[1,1,0,0]]
#two = #polynomial.primitive_root<value=2 : i32, degree=8 : index>
func.func @upstream(%a: !p) -> (tensor<4xi32>, !p) {
  %0 = polynomial.ntt %a {root=#two} : !p -> tensor<4xi32, #small>
  %1 = tensor.cast %0 : tensor<4xi32, #small> to tensor<4xi32>
  %2 = polynomial.intt %0 {root=#two} : tensor<4xi32, #small> -> !p
  return %1, %2 : tensor<4xi32>, !p
}

// HEIR's intt takes the inverse root, so giving it the same one substitutes 1/x for x.
// Without a root it is 3^2 = 9, since 3 is the smallest generator.
// @heir [[1,1]] gives [[3,9,16,10],[1,1,0,0],[1,0,0,16],[10,16,9,3]]
#forward = #polynomial.primitive_root<value=#mod_arith.value<2 : !z>, degree=8 : i32>
#inverse = #polynomial.primitive_root<value=#mod_arith.value<9 : !z>, degree=8 : i32>
func.func @heir(%a: !h) -> (!he, !h, !h, !he) {
  %0 = polynomial.ntt %a {root=#forward} : !h
  %1 = polynomial.intt %0 {root=#inverse} : !he
  %2 = polynomial.intt %0 {root=#forward} : !he
  %3 = polynomial.ntt %a : !h
  return %0, %1, %2, %3 : !he, !h, !h, !he
}

// @short_root [[1]] fails runs only with a root of order 8
func.func @short_root(%a: !h) -> !he {
  %0 = polynomial.ntt %a {root=#polynomial.primitive_root<value=#mod_arith.value<4 : !z>, degree=4>} : !h
  return %0 : !he
}

// @cyclic [[1]] fails runs only on integers modulo x**N + 1
!cyclic = !polynomial.polynomial<ring=<coefficientType=!z, polynomialModulus=<-1 + x**4>>>
func.func @cyclic(%a: !cyclic) -> !cyclic {
  %0 = polynomial.ntt %a : !cyclic
  %1 = polynomial.intt %0 : !polynomial.polynomial<ring=<coefficientType=!z, polynomialModulus=<-1 + x**4>>, form=eval>
  return %1 : !cyclic
}

// 65 is composite, yet 8 has order 4 modulo both of its factors.
// @composite [[1,2]] gives [[17,50],[1,2]]
#composite = #polynomial.ring<coefficientType=i8, coefficientModulus=65, polynomialModulus=<1 + x**2>>
#eight = #polynomial.primitive_root<value=8, degree=4>
func.func @composite(%a: !polynomial.polynomial<ring=#composite>) -> (tensor<2xi8, #composite>, !polynomial.polynomial<ring=#composite>) {
  %0 = polynomial.ntt %a {root=#eight} : !polynomial.polynomial<ring=#composite> -> tensor<2xi8, #composite>
  %1 = polynomial.intt %0 {root=#eight} : tensor<2xi8, #composite> -> !polynomial.polynomial<ring=#composite>
  return %0, %1 : tensor<2xi8, #composite>, !polynomial.polynomial<ring=#composite>
}

// @switch [[8,9,16,0]] gives [[8,4294967288,4294967295,0],[8,9,16,0]]
func.func @switch(%a: !h) -> (!torus, !p) {
  %0 = polynomial.mod_switch %a : !h to !torus
  %1 = polynomial.mod_switch %0 : !torus to !p
  return %0, %1 : !torus, !p
}

// @residues [] gives [[[1,5],[2,6],[3,7],[4,40]],[[5],[6],[7],[40]]]
!pair = !polynomial.polynomial<ring=<coefficientType=!rns.rns<!z, !mod_arith.int<41 : i32>>, polynomialModulus=#f>>
!last = !polynomial.polynomial<ring=<coefficientType=!rns.rns<!mod_arith.int<41 : i32>>, polynomialModulus=#f>>
func.func @residues() -> (!pair, !last) {
  %0 = polynomial.constant #polynomial<rns_polynomial<dense<[[1, 2, 3, 4], [5, 6, 7, -1]]> : tensor<2x4xi32>> : !pair> : !pair
  %1 = polynomial.extract_slice %0 {start = 1 : index, size = 1 : index} : !pair -> !last
  return %0, %1 : !pair, !last
}

// @coefficientwise [[1,2,3,4],10] gives [[10,4,15,9]]
func.func @coefficientwise(%a: !p, %k: i32) -> !p {
  %0 = polynomial.apply_coefficientwise (%a : !p) {
  ^body(%v: i32, %i: index):
    %scaled = arith.muli %v, %k : i32
    %j = arith.index_cast %i : index to i32
    %sum = arith.addi %scaled, %j : i32
    polynomial.yield %sum : i32
  } -> !p
  return %0 : !p
}

// Too many polynomials to take apart while compiling.
// @many [[0,1],99] gives [[0,0,1,0],[0,0,0,0]]
func.func @many(%a: !p, %i: index) -> (!p, !p) {
  %zeros = tensor.empty() : tensor<100x!p>
  %t = tensor.insert %a into %zeros[%i] : tensor<100x!p>
  %squares = polynomial.mul %t, %t : tensor<100x!p>
  %c0 = arith.constant 0 : index
  %0 = tensor.extract %squares[%i] : tensor<100x!p>
  %1 = tensor.extract %squares[%c0] : tensor<100x!p>
  return %0, %1 : !p, !p
}

// @evaluate [[0.5,2.0],3,5] gives [[0.875,-4.0],[1.5,3.0],[-0.5,23.5],-12,6]
!any = !polynomial.polynomial<ring=<coefficientType=f64>>
func.func @evaluate(%x: tensor<2xf64>, %n: i8, %r: !z) -> (tensor<2xf64>, tensor<2xf64>, tensor<2xf64>, i8, !z) {
  %0 = polynomial.eval #polynomial.typed_float_polynomial<2.0x + -1.0x**3 + -0.0> : !any, %x {unused} : tensor<2xf64>
  %1 = polynomial.eval #polynomial.typed_chebyshev_polynomial<[2.0, 1.0]> : !any, %x {domain_lower = 0.0, domain_upper = 2.0} : tensor<2xf64>
  %2 = polynomial.eval #polynomial.typed_chebyshev_polynomial<[0.5, 1.0, 3.0]> : !any, %x : tensor<2xf64>
  %3 = polynomial.eval #polynomial.typed_int_polynomial<1 + x**5> : !any, %n : i8
  %4 = polynomial.eval #polynomial.typed_int_polynomial<-2 + x**2> : !any, %r : !z
  return %0, %1, %2, %3, %4 : tensor<2xf64>, tensor<2xf64>, tensor<2xf64>, i8, !z
}
