!z = !mod_arith.int<17 : i8>
!y = !mod_arith.int<11 : i8>
!w = !mod_arith.int<7 : i8>
!zy = !rns.rns<!z, !y>
!zyw = !rns.rns<!z, !y, !w>
!big = !mod_arith.int<18446744073709551629 : i70>

// @arithmetic [[16,-1],[5,100]] gives [[4,14],[11,1],[12,2],[0,0]]
func.func @arithmetic(%a: tensor<2x!z>, %b: tensor<2x!z>) -> (tensor<2x!z>, tensor<2x!z>, tensor<2x!z>, tensor<2x!z>) {
  %0 = mod_arith.add %a, %b : tensor<2x!z>
  %1 = mod_arith.sub %a, %b : tensor<2x!z>
  %2 = mod_arith.mul %a, %b : tensor<2x!z>
  %3 = mod_arith.mac %a, %b, %b : tensor<2x!z>
  return %0, %1, %2, %3 : tensor<2x!z>, tensor<2x!z>, tensor<2x!z>, tensor<2x!z>
}

// @wide [18446744073709551628] gives [0,-1]
func.func @wide(%a: !big) -> (!big, i70) {
  %square = mod_arith.mul %a, %a : !big
  %0 = mod_arith.add %a, %square : !big
  %1 = mod_arith.lift centered %a : !big -> i70
  return %0, %1 : !big, i70
}

// @lifts [8] gives [8,8,8,8]
// @lifts [9] gives [9,9,9,-8]
// @lifts [255] gives [-1,16,16,-1]
func.func @lifts(%i: i8) -> (!z, !z, i8, i8) {
  %raw = mod_arith.encapsulate %i : i8 -> !z
  %reduced = mod_arith.reduce %raw : !z
  %standard = mod_arith.lift standard %raw : !z -> i8
  %centered = mod_arith.lift centered %raw : !z -> i8
  return %raw, %reduced, %standard, %centered : !z, !z, i8, i8
}

// @constants [] gives [16,[[1,2],[3,16]],3,[4,5]]
func.func @constants() -> (!z, tensor<2x2x!z>, !z, !zy) {
  %minus_one = mod_arith.constant -1 : !z
  %0 = mod_arith.reduce %minus_one : !z
  %flat = mod_arith.constant dense<[1, 2, 20, -1]> : tensor<2x2x!z>
  %1 = mod_arith.reduce %flat : tensor<2x2x!z>
  %2 = "mod_arith.constant"() <{value = #mod_arith.value<3 : !z> : !z}> : () -> !z
  %3 = rns.constant <[#mod_arith.value<4 : !z>, #mod_arith.value<5 : !y>]> : !zy
  return %0, %1, %2, %3 : !z, tensor<2x2x!z>, !z, !zy
}

// From 8 on a residue modulo 17 counts as negative here, though lift centered keeps 8.
// @switch [7] gives [7,[7,0]]
// @switch [8] gives [2,[8,1]]
// @switch [16] gives [10,[5,2]]
func.func @switch(%a: !z) -> (!y, !rns.rns<!y, !w>) {
  %0 = mod_arith.mod_switch %a : !z to !y
  %1 = mod_arith.mod_switch %a : !z to !rns.rns<!y, !w>
  return %0, %1 : !y, !rns.rns<!y, !w>
}

// @interpolate [[14,1]] gives [133]
func.func @interpolate(%a: !zy) -> !mod_arith.int<187 : i16> {
  %0 = mod_arith.mod_switch %a : !zy to !mod_arith.int<187 : i16>
  return %0 : !mod_arith.int<187 : i16>
}

// @barrett [289] gives [17,0]
// @barrett [20] gives [3,3]
func.func @barrett(%x: i10) -> (i10, i10) {
  %q = arith.constant 17 : i10
  %0 = mod_arith.barrett_reduce %x {modulus = 17} : i10
  %1 = mod_arith.subifge %0, %q : i10
  return %0, %1 : i10, i10
}

// @limbs [[[1,2,3],[4,5,6]]] gives [[2,5],[[2,3],[5,6]],[[1,4,2],[16,3,1]]]
func.func @limbs(%t: tensor<2x3xi8>) -> (tensor<2x!y>, tensor<2x!rns.rns<!y, !w>>, tensor<2x!zyw>) {
  %r = mod_arith.encapsulate %t : tensor<2x3xi8> -> tensor<2x!zyw>
  %0 = rns.extract_residue %r {index = 1 : index} : tensor<2x!zyw> -> tensor<2x!y>
  %1 = rns.extract_slice %r {start = 1 : index, size = 2 : index} : tensor<2x!zyw> -> tensor<2x!rns.rns<!y, !w>>
  %2 = mod_arith.mul %r, %r : tensor<2x!zyw>
  return %0, %1, %2 : tensor<2x!y>, tensor<2x!rns.rns<!y, !w>>, tensor<2x!zyw>
}

// 654 is the largest centred integer modulo 1309, and 655 stands for -654.
// @convert [8,5,3] gives [[54]]
// @convert [9,6,4] gives [[46]]
func.func @convert(%a: !z, %b: !y, %c: !w) -> !rns.rns<!mod_arith.int<100>> {
  %r = rns.pack %a, %b, %c : !z, !y, !w
  %0 = rns.convert_basis %r {targetBasis = !rns.rns<!mod_arith.int<100>>} : !zyw -> !rns.rns<!mod_arith.int<100>>
  return %0 : !rns.rns<!mod_arith.int<100>>
}

// @even [[1]] fails needs odd moduli
func.func @even(%a: !rns.rns<!mod_arith.int<4 : i8>>) -> !zy {
  %0 = rns.convert_basis %a {targetBasis = !zy} : !rns.rns<!mod_arith.int<4 : i8>> -> !zy
  return %0 : !zy
}
