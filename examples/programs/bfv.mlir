// BFV from end to end: make keys, encrypt two vectors, multiply, relinearize and decrypt.
//
//   ./polyring run examples/programs/bfv.mlir
//   ./polyring run examples/programs/bfv.mlir --define 'f=1 + x**4096'
//
// It prints the slotwise product, and 1 if that equals the product in the clear.
// The randomness here is a plain hash of a seed. That keeps the example in one file, and is
// NOT SECURE: a real program takes its samples as secret arguments.

// Every prime is 1 mod 2^16, so N may be any power of two from 8 to 32768.
#f = #polynomial.int_polynomial<1 + x**8192>

// t is the plaintext modulus and Q = q0*q1*q2 the ciphertext modulus. P = p0*p1*p2 gives a product
// room to be exact. Key switching has one digit for each limb of Q, and the special prime S = p0.
!t = !mod_arith.int<65537>
!q0 = !mod_arith.int<68718428161>
!q1 = !mod_arith.int<68714954753>
!q2 = !mod_arith.int<68713512961>
!p0 = !mod_arith.int<1125899904679937>
!p1 = !mod_arith.int<1125899903827969>
!p2 = !mod_arith.int<1125899903500289>
!Q = !rns.rns<!q0, !q1, !q2>
!P = !rns.rns<!p0, !p1, !p2>
!QP = !rns.rns<!q0, !q1, !q2, !p0, !p1, !p2>
!QS = !rns.rns<!q0, !q1, !q2, !p0>
!S = !rns.rns<!p0>
!D0 = !rns.rns<!q0>
!D1 = !rns.rns<!q1>
!D2 = !rns.rns<!q2>
!Rt = !polynomial.polynomial<ring = <coefficientType = !t, polynomialModulus = #f>>
!RQ = !polynomial.polynomial<ring = <coefficientType = !Q, polynomialModulus = #f>>
!RP = !polynomial.polynomial<ring = <coefficientType = !P, polynomialModulus = #f>>
!RQP = !polynomial.polynomial<ring = <coefficientType = !QP, polynomialModulus = #f>>
!RQS = !polynomial.polynomial<ring = <coefficientType = !QS, polynomialModulus = #f>>
!RS = !polynomial.polynomial<ring = <coefficientType = !S, polynomialModulus = #f>>
!RD0 = !polynomial.polynomial<ring = <coefficientType = !D0, polynomialModulus = #f>>
!RD1 = !polynomial.polynomial<ring = <coefficientType = !D1, polynomialModulus = #f>>
!RD2 = !polynomial.polynomial<ring = <coefficientType = !D2, polynomialModulus = #f>>

polyring.data @Ciphertext<T> { Fresh(T, T), Product(T, T, T) }
polyring.data @PublicKey<T> { Key(T, T) }
!ciphertext = !polyring.data<@Ciphertext<!RQ>>
!public_key = !polyring.data<@PublicKey<!RQ>>
!open_ciphertext = !polyring.data<@Ciphertext<!pphlo.pub<!RQ>>>
!open_public_key = !polyring.data<@PublicKey<!pphlo.pub<!RQ>>>

func.func @main() -> (tensor<8x!pphlo.pub<i64>>, !pphlo.pub<i1>) {
  %seed = arith.constant 2026 : i64
  %x = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi64>
  %y = arith.constant dense<[10, 20, 30, 40, 50, 60, 70, 80]> : tensor<8xi64>
  %product = call @multiply_in_secret(%seed, %x, %y) : (i64, tensor<8xi64>, tensor<8xi64>) -> tensor<8xi64>

  %expected = arith.muli %x, %y : tensor<8xi64>
  %same = arith.cmpi eq, %product, %expected : tensor<8xi64>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %true = arith.constant true
  %correct = scf.for %i = %c0 to %c8 step %c1 iter_args(%so_far = %true) -> i1 {
    %slot = tensor.extract %same[%i] : tensor<8xi1>
    %all = arith.andi %so_far, %slot : i1
    scf.yield %all : i1
  }
  return %product, %correct : tensor<8xi64>, i1
}

func.func @multiply_in_secret(%seed: !pphlo.sec<i64>, %x: tensor<8x!pphlo.sec<i64>>, %y: tensor<8x!pphlo.sec<i64>>)
    -> tensor<8x!pphlo.pub<i64>> {
  %key_seed, %seed1 = call @split(%seed) : (i64) -> (i64, i64)
  %x_seed, %y_seed = call @split(%seed1) : (i64) -> (i64, i64)
  %key, %pk, %rlk = call @make_keys(%key_seed) : (i64) -> (!RQ, !public_key, tensor<3x2x!RQS>)

  %cx = call @encrypt(%pk, %x, %x_seed) : (!public_key, tensor<8xi64>, i64) -> !ciphertext
  %cy = call @encrypt(%pk, %y, %y_seed) : (!public_key, tensor<8xi64>, i64) -> !ciphertext
  %cz = call @multiply_relinearize(%cx, %cy, %rlk) : (!ciphertext, !ciphertext, tensor<3x2x!RQS>) -> !ciphertext

  %slots = call @decrypt(%key, %cz) : (!RQ, !ciphertext) -> tensor<8xi64>
  %shown = polyring.declassify %slots : tensor<8xi64>
  return %shown : tensor<8xi64>
}

// The client.

func.func private @make_keys(%seed: !pphlo.sec<i64>)
    -> (!pphlo.sec<!RQ>, !open_public_key, tensor<3x2x!pphlo.pub<!RQS>>) {
  %s_seed, %seed1 = call @split(%seed) : (i64) -> (i64, i64)
  %pk_seed, %seed2 = call @split(%seed1) : (i64) -> (i64, i64)
  %k0_seed, %seed3 = call @split(%seed2) : (i64) -> (i64, i64)
  %k1_seed, %k2_seed = call @split(%seed3) : (i64) -> (i64, i64)
  %s = call @ternary(%s_seed) : (i64) -> !RQS

  %zero = polynomial.constant int<0> : !RQS
  %wide_b, %wide_a = call @hide(%s, %zero, %pk_seed) : (!RQS, !RQS, i64) -> (!RQS, !RQS)
  %b = call @drop_special(%wide_b) : (!RQS) -> !RQ
  %a = call @drop_special(%wide_a) : (!RQS) -> !RQ
  %pk = polyring.construct Key(%b, %a) : !public_key

  // Row j hides s^2 times the gadget value that is S in limb j and 0 in the others.
  %square = polynomial.mul %s, %s : !RQS
  %g0 = rns.constant <[#mod_arith.value<17177690113 : !q0>, #mod_arith.value<0 : !q1>, #mod_arith.value<0 : !q2>, #mod_arith.value<0 : !p0>]> : !QS
  %m0 = polynomial.mul_scalar %square, %g0 : !RQS, !QS
  %k0:2 = call @hide(%s, %m0, %k0_seed) : (!RQS, !RQS, i64) -> (!RQS, !RQS)
  %g1 = rns.constant <[#mod_arith.value<0 : !q0>, #mod_arith.value<5371052032 : !q1>, #mod_arith.value<0 : !q2>, #mod_arith.value<0 : !p0>]> : !QS
  %m1 = polynomial.mul_scalar %square, %g1 : !RQS, !QS
  %k1:2 = call @hide(%s, %m1, %k1_seed) : (!RQS, !RQS, i64) -> (!RQS, !RQS)
  %g2 = rns.constant <[#mod_arith.value<0 : !q0>, #mod_arith.value<0 : !q1>, #mod_arith.value<28994813952 : !q2>, #mod_arith.value<0 : !p0>]> : !QS
  %m2 = polynomial.mul_scalar %square, %g2 : !RQS, !QS
  %k2:2 = call @hide(%s, %m2, %k2_seed) : (!RQS, !RQS, i64) -> (!RQS, !RQS)
  %rlk = tensor.from_elements %k0#0, %k0#1, %k1#0, %k1#1, %k2#0, %k2#1 : tensor<3x2x!RQS>

  %key = call @drop_special(%s) : (!RQS) -> !RQ
  return %key, %pk, %rlk : !RQ, !public_key, tensor<3x2x!RQS>
}

// An RLWE sample (m + e - a*s, a). That it is safe to show is the scheme's assumption.
func.func private @hide(%s: !pphlo.sec<!RQS>, %m: !RQS, %seed: i64) -> (!pphlo.pub<!RQS>, !pphlo.pub<!RQS>) {
  %a_seed, %e_seed = call @split(%seed) : (i64) -> (i64, i64)
  %a = call @uniform(%a_seed) : (i64) -> !RQS
  %e = call @ternary(%e_seed) : (i64) -> !RQS
  %mask = polynomial.mul %a, %s : !RQS
  %noisy = polynomial.add %m, %e : !RQS
  %b = polynomial.sub %noisy, %mask : !RQS
  %open_b = polyring.declassify %b : !RQS
  %open_a = polyring.declassify %a : !RQS
  return %open_b, %open_a : !RQS, !RQS
}

// (b*u + e0 + floor(Q/t)*m, a*u + e1)
func.func private @encrypt(%pk: !open_public_key, %slots: tensor<8x!pphlo.sec<i64>>, %seed: !pphlo.sec<i64>)
    -> !open_ciphertext {
  %plain = polyring.encode %slots : tensor<8xi64> -> !Rt
  %m = polynomial.mod_switch %plain : !Rt to !RQ
  %delta = rns.constant <[#mod_arith.value<9738876676 : !q0>, #mod_arith.value<3736821928 : !q1>, #mod_arith.value<2975555026 : !q2>]> : !Q
  %scaled = polynomial.mul_scalar %m, %delta : !RQ, !Q

  %u_seed, %seed1 = call @split(%seed) : (i64) -> (i64, i64)
  %e0_seed, %e1_seed = call @split(%seed1) : (i64) -> (i64, i64)
  %u = call @small(%u_seed) : (i64) -> !RQ
  %e0 = call @small(%e0_seed) : (i64) -> !RQ
  %e1 = call @small(%e1_seed) : (i64) -> !RQ
  %noisy = polynomial.add %scaled, %e0 : !RQ

  %ct = polyring.match %pk : !public_key -> !ciphertext
  case Key(%b: !RQ, %a: !RQ) {
    %bu = polynomial.mul %b, %u : !RQ
    %au = polynomial.mul %a, %u : !RQ
    %c0 = polynomial.add %bu, %noisy : !RQ
    %c1 = polynomial.add %au, %e1 : !RQ
    %fresh = polyring.construct Fresh(%c0, %c1) : !ciphertext
    polyring.yield %fresh : !ciphertext
  }
  %open = polyring.declassify %ct : !ciphertext
  return %open : !ciphertext
}

// With x the phase and r = t*x mod Q, centred, round(t*x/Q) = (t*x - r)/Q, which is -r/Q modulo t.
func.func private @decrypt(%s: !pphlo.sec<!RQ>, %ct: !open_ciphertext) -> tensor<8x!pphlo.sec<i64>> {
  %phase = polyring.match %ct : !ciphertext -> !RQ
  case Fresh(%c0: !RQ, %c1: !RQ) {
    %x = func.call @horner(%c0, %c1, %s) : (!RQ, !RQ, !RQ) -> !RQ
    polyring.yield %x : !RQ
  }
  case Product(%c0: !RQ, %c1: !RQ, %c2: !RQ) {
    %inner = func.call @horner(%c1, %c2, %s) : (!RQ, !RQ, !RQ) -> !RQ
    %x = func.call @horner(%c0, %inner, %s) : (!RQ, !RQ, !RQ) -> !RQ
    polyring.yield %x : !RQ
  }
  %t = rns.constant <[#mod_arith.value<65537 : !q0>, #mod_arith.value<65537 : !q1>, #mod_arith.value<65537 : !q2>]> : !Q
  %r = polynomial.mul_scalar %phase, %t : !RQ, !Q
  %r_mod_t = polynomial.mod_switch %r : !RQ to !Rt
  %minus_inverse_q = mod_arith.constant 20279 : !t
  %plain = polynomial.mul_scalar %r_mod_t, %minus_inverse_q : !Rt, !t
  %slots = polyring.decode %plain : !Rt -> tensor<8xi64>
  return %slots : tensor<8xi64>
}

func.func private @horner(%low: !RQ, %high: !RQ, %s: !RQ) -> !RQ {
  %0 = polynomial.mul %high, %s : !RQ
  %1 = polynomial.add %low, %0 : !RQ
  return %1 : !RQ
}

// The server, which sees public values only.

func.func @multiply_relinearize(%x: !open_ciphertext, %y: !open_ciphertext, %rlk: tensor<3x2x!pphlo.pub<!RQS>>)
    -> !open_ciphertext {
  %a:2 = call @relinearize(%x, %rlk) : (!ciphertext, tensor<3x2x!RQS>) -> (!RQ, !RQ)
  %b:2 = call @relinearize(%y, %rlk) : (!ciphertext, tensor<3x2x!RQS>) -> (!RQ, !RQ)
  %product = call @multiply(%a#0, %a#1, %b#0, %b#1) : (!RQ, !RQ, !RQ, !RQ) -> !ciphertext
  %c:2 = call @relinearize(%product, %rlk) : (!ciphertext, tensor<3x2x!RQS>) -> (!RQ, !RQ)
  %z = polyring.construct Fresh(%c#0, %c#1) : !ciphertext
  return %z : !ciphertext
}

func.func private @multiply(%x0: !RQ, %x1: !RQ, %y0: !RQ, %y1: !RQ) -> !ciphertext {
  %a0 = call @q_to_qp(%x0) : (!RQ) -> !RQP
  %a1 = call @q_to_qp(%x1) : (!RQ) -> !RQP
  %b0 = call @q_to_qp(%y0) : (!RQ) -> !RQP
  %b1 = call @q_to_qp(%y1) : (!RQ) -> !RQP
  %d0 = polynomial.mul %a0, %b0 : !RQP
  %a0b1 = polynomial.mul %a0, %b1 : !RQP
  %a1b0 = polynomial.mul %a1, %b0 : !RQP
  %d1 = polynomial.add %a0b1, %a1b0 : !RQP
  %d2 = polynomial.mul %a1, %b1 : !RQP
  %c0 = call @scale_down(%d0) : (!RQP) -> !RQ
  %c1 = call @scale_down(%d1) : (!RQP) -> !RQ
  %c2 = call @scale_down(%d2) : (!RQP) -> !RQ
  %product = polyring.construct Product(%c0, %c1, %c2) : !ciphertext
  return %product : !ciphertext
}

// round(t*x/Q) = (t*x - r)/Q as in decryption, worked out modulo P, where it fits.
func.func private @scale_down(%x: !RQP) -> !RQ {
  %t = rns.constant <[#mod_arith.value<65537 : !q0>, #mod_arith.value<65537 : !q1>, #mod_arith.value<65537 : !q2>, #mod_arith.value<65537 : !p0>, #mod_arith.value<65537 : !p1>, #mod_arith.value<65537 : !p2>]> : !QP
  %tx = polynomial.mul_scalar %x, %t : !RQP, !QP
  %r = polynomial.extract_slice %tx {start = 0 : index, size = 3 : index} : !RQP -> !RQ
  %tx_mod_p = polynomial.extract_slice %tx {start = 3 : index, size = 3 : index} : !RQP -> !RP
  %r_mod_p = polynomial.mod_switch %r : !RQ to !RP
  %multiple = polynomial.sub %tx_mod_p, %r_mod_p : !RP
  %inverse_q = rns.constant <[#mod_arith.value<962125134015283 : !p0>, #mod_arith.value<706987204944999 : !p1>, #mod_arith.value<780546254412246 : !p2>]> : !P
  %quotient = polynomial.mul_scalar %multiple, %inverse_q : !RP, !P
  %result = polynomial.mod_switch %quotient : !RP to !RQ
  return %result : !RQ
}

// Hybrid key switching: split c2 into digits, lift each to QS, multiply by the key, divide by S.
func.func private @relinearize(%ct: !ciphertext, %rlk: tensor<3x2x!RQS>) -> (!RQ, !RQ) {
  %pair:2 = polyring.match %ct : !ciphertext -> (!RQ, !RQ)
  case Fresh(%c0: !RQ, %c1: !RQ) {
    polyring.yield %c0, %c1 : !RQ, !RQ
  }
  case Product(%c0: !RQ, %c1: !RQ, %c2: !RQ) {
    %limb0 = polynomial.extract_slice %c2 {start = 0 : index, size = 1 : index} : !RQ -> !RD0
    %digit0 = polynomial.mod_switch %limb0 : !RD0 to !RQS
    %limb1 = polynomial.extract_slice %c2 {start = 1 : index, size = 1 : index} : !RQ -> !RD1
    %digit1 = polynomial.mod_switch %limb1 : !RD1 to !RQS
    %limb2 = polynomial.extract_slice %c2 {start = 2 : index, size = 1 : index} : !RQ -> !RD2
    %digit2 = polynomial.mod_switch %limb2 : !RD2 to !RQS
    %digits = tensor.from_elements %digit0, %digit1, %digit2 : tensor<3x!RQS>
    %b = tensor.extract_slice %rlk[0, 0] [3, 1] [1, 1] : tensor<3x2x!RQS> to tensor<3x!RQS>
    %a = tensor.extract_slice %rlk[0, 1] [3, 1] [1, 1] : tensor<3x2x!RQS> to tensor<3x!RQS>
    %k0 = func.call @switch_key(%digits, %b) : (tensor<3x!RQS>, tensor<3x!RQS>) -> !RQ
    %k1 = func.call @switch_key(%digits, %a) : (tensor<3x!RQS>, tensor<3x!RQS>) -> !RQ
    %r0 = polynomial.add %c0, %k0 : !RQ
    %r1 = polynomial.add %c1, %k1 : !RQ
    polyring.yield %r0, %r1 : !RQ, !RQ
  }
  return %pair#0, %pair#1 : !RQ, !RQ
}

func.func private @switch_key(%digits: tensor<3x!RQS>, %key: tensor<3x!RQS>) -> !RQ {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %terms = polynomial.mul %digits, %key : tensor<3x!RQS>
  %first = tensor.extract %terms[%c0] : tensor<3x!RQS>
  %sum = scf.for %j = %c1 to %c3 step %c1 iter_args(%partial = %first) -> !RQS {
    %term = tensor.extract %terms[%j] : tensor<3x!RQS>
    %next = polynomial.add %partial, %term : !RQS
    scf.yield %next : !RQS
  }
  %sum_mod_q = call @drop_special(%sum) : (!RQS) -> !RQ
  %r = polynomial.extract_slice %sum {start = 3 : index, size = 1 : index} : !RQS -> !RS
  %r_mod_q = polynomial.mod_switch %r : !RS to !RQ
  %multiple = polynomial.sub %sum_mod_q, %r_mod_q : !RQ
  %inverse_s = rns.constant <[#mod_arith.value<36855616847 : !q0>, #mod_arith.value<60249648271 : !q1>, #mod_arith.value<33163445086 : !q2>]> : !Q
  %quotient = polynomial.mul_scalar %multiple, %inverse_s : !RQ, !Q
  return %quotient : !RQ
}

// A change of basis as HEIR writes it. It lowers to the same step as polynomial.mod_switch.
func.func private @q_to_qp(%a: !RQ) -> !RQP {
  %0 = polynomial.apply_coefficientwise(%a : !RQ) {
  ^body(%x: !Q, %i: index):
    %y = rns.convert_basis %x {targetBasis = !QP} : !Q -> !QP
    polynomial.yield %y : !QP
  } -> !RQP
  return %0 : !RQP
}

func.func private @drop_special(%a: !RQS) -> !RQ {
  %0 = polynomial.extract_slice %a {start = 0 : index, size = 3 : index} : !RQS -> !RQ
  return %0 : !RQ
}

// Toy randomness.

func.func private @hash(%seed: i64, %i: index) -> i64 {
  %odd = arith.constant 0x9E3779B97F4A7C15 : i64
  %half = arith.constant 32 : i64
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %offset = arith.index_cast %i : index to i64
  %start = arith.addi %seed, %offset : i64
  %mixed = scf.for %round = %c0 to %c3 step %c1 iter_args(%x = %start) -> i64 {
    %spread = arith.muli %x, %odd : i64
    %high = arith.shrui %spread, %half : i64
    %folded = arith.xori %spread, %high : i64
    scf.yield %folded : i64
  }
  return %mixed : i64
}

func.func private @split(%seed: i64) -> (i64, i64) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %left = call @hash(%seed, %c1) : (i64, index) -> i64
  %right = call @hash(%seed, %c2) : (i64, index) -> i64
  return %left, %right : i64, i64
}

func.func private @ternary(%seed: i64) -> !RQS {
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %zero = polynomial.constant int<0> : !Rt
  %small = polynomial.apply_coefficientwise(%zero : !Rt) {
  ^body(%unused: !t, %i: index):
    %bits = func.call @hash(%seed, %i) : (i64, index) -> i64
    %digit = arith.remui %bits, %three : i64
    %signed = arith.subi %digit, %one : i64
    %residue = mod_arith.encapsulate %signed : i64 -> !t
    polynomial.yield %residue : !t
  } -> !Rt
  %wide = polynomial.mod_switch %small : !Rt to !RQS
  return %wide : !RQS
}

func.func private @small(%seed: i64) -> !RQ {
  %wide = call @ternary(%seed) : (i64) -> !RQS
  %0 = call @drop_special(%wide) : (!RQS) -> !RQ
  return %0 : !RQ
}

func.func private @uniform(%seed: i64) -> !RQS {
  %zero = polynomial.constant int<0> : !Rt
  %0 = polynomial.apply_coefficientwise(%zero : !Rt) {
  ^body(%unused: !t, %i: index):
    %w0 = func.call @hash(%seed, %i) : (i64, index) -> i64
    %w1 = func.call @hash(%w0, %i) : (i64, index) -> i64
    %w2 = func.call @hash(%w1, %i) : (i64, index) -> i64
    %w3 = func.call @hash(%w2, %i) : (i64, index) -> i64
    %words = tensor.from_elements %w0, %w1, %w2, %w3 : tensor<4xi64>
    %residues = mod_arith.encapsulate %words : tensor<4xi64> -> !QS
    polynomial.yield %residues : !QS
  } -> !RQS
  return %0 : !RQS
}
