/**
 * Parses, verifies and runs MLIR. Start at {@link Program}.
 *
 * <h2>Corner cases of plain programs</h2>
 *
 * <p>Where the dialects are silent or disagree, Polyring does this:
 *
 * <ul>
 *   <li>The entries of a polynomial are always in [0, q), so {@code from_tensor} reduces them.
 *       {@code to_tensor} gives their patterns of W bits. Without q, integers wrap at W bits.
 *   <li>An integer that becomes an entry is signed, unless its type is unsigned or {@code i1}, or
 *       it is W bits wide and q is above 2^(W-1).
 *   <li>{@code mod_arith.constant} and {@code encapsulate} keep their bits, which later ops read as
 *       signed and reduce.
 *   <li>In generic syntax, {@code mod_arith.lift} takes HEIR's {@code lift_type}, where 0 is
 *       standard and 1 is centred. It also takes a {@code kind} of {@code "standard"} or
 *       {@code "centered"}.
 *   <li>Entry k of {@code ntt} is a(ψ^(2k+1)). It runs only if f = x^N + 1, N is a power of two and
 *       ψ^N = -1, but the verifier is as loose as the dialect's.
 *   <li>The root of {@code intt} is ψ in LLVM's spelling, and its inverse in HEIR's.
 *   <li>If no root is given, ψ is g^((q-1)/2N) for the smallest generator g. Then q must be a prime
 *       of at most 64 bits.
 *   <li>A degree of N or more is reduced modulo f. A negative degree or exponent is an error.
 *   <li>The {@code leading_term} of zero is (0, 0).
 *   <li>{@code polynomial.mod_switch} and {@code rns.convert_basis} take the exact centred integer,
 *       and reduce it again. The second needs odd source moduli.
 *   <li>{@code eval} at floats computes in doubles and rounds once. The default domain of a
 *       Chebyshev series is [-1, 1].
 *   <li>As in MLIR, a float in the text is read as a double and then rounded to its type, which may
 *       give an infinity.
 *   <li>{@code tensor.empty} and {@code memref.alloca} hold zeros. But a ciphertext, or a
 *       polynomial in a memref, must be stored before it is used.
 *   <li>Each call from outside starts with the initial value of a {@code memref.global}.
 *   <li>A division by zero or an index out of bounds is an error at the op. A shift by the width or
 *       more shifts every bit out.
 *   <li>An elided resource verifies, but does not run.
 *   <li>{@code @printMemrefI32} and {@code @printMemrefI64} print as MLIR's runner does, with
 *       {@code 0x0} for the address.
 * </ul>
 *
 * <h2>The ops of BGV, BFV and CKKS</h2>
 *
 * <ul>
 *   <li>N is 2^{@code logN} of the module, since the degree in a type may count slots. Only without
 *       a {@code schemeParam} do N and Q come from the types. CKKS gets no guard prime.
 *   <li>A vector repeats over all slots, so a rotation is cyclic in its length if that divides N/2.
 *       Integers are signed, but {@code true} is 1.
 *   <li>A rotation goes to the left, in each row of BGV and BFV. {@code rotate_rows} swaps the rows
 *       if its amount is odd.
 *   <li>A decoded integer is centred modulo t, and then cut to the width of its type.
 *   <li>A result without a client function has {@code scheme.requested_slot_count} slots, or else
 *       as many as the degree in its type and the ring allow. It has no integer type, so in BGV and
 *       BFV its slots are residues modulo t.
 *   <li>Scales are tracked exactly at run time. A scale of 0 or -1 in a type means 1 in BGV, and
 *       the default scale in CKKS.
 *   <li>In CKKS, plaintexts and {@code level_reduce} steer each ciphertext to one exact scale for
 *       its level. Terms of a sum that still differ are aligned as in any CKKS program.
 *   <li>Each amount of rotation gets a key, and a dry run on zeros finds the amounts. One that
 *       depends on an argument, or on what a loop carries, is put together from the powers of two.
 *   <li>Encryption with the public key is always {@code extended}. No two encryptions are merged.
 *   <li>Short diagonals of a {@code kernel} op are filled up with zeros, to the slots of the
 *       prepared type or to {@code scheme.requested_slot_count}.
 *   <li>Orion's ops may use levels that their types do not show, so later ops take the level that
 *       the ciphertext has.
 *   <li>{@code debug.validate} does nothing. Nor does a call of a {@code @__heir_debug} function
 *       without a body, but a profile lists its ciphertexts.
 * </ul>
 *
 * <h2>The ops of cggi</h2>
 *
 * <p>A plaintext's ring is {@code iW} modulo x, with a {@code constant_coefficient_encoding}. W
 * alone does not say whether a ciphertext is a bit or a word. The first of these rules that applies
 * decides:
 *
 * <ol>
 *   <li>In a module with {@code scheme.cggi}, ciphertexts are bits.
 *   <li>They are bits in a function that has a table of bits, {@code lwe.add} or
 *       {@code lwe.mul_scalar}.
 *   <li>They are words in a function that has an op for words alone.
 *   <li>They are bits if all have W = 1, or all have W = 3. They are also bits if all have one W of
 *       at most 4, and the function has {@code not}, {@code nand}, {@code nor}, {@code xnor} or
 *       {@code packed_gates}. Otherwise they are words.
 * </ol>
 *
 * <p>An op's types may be written as {@code : C} or as {@code : (A, B) -> R}. Below, T(x) is bit x
 * of the unsigned {@code lookup_table}, and 0 past its end.
 *
 * <ul>
 *   <li>{@code lut2}, {@code lut3} and {@code lut4} give T(x), where the first operand is the top
 *       bit of x. {@code packed_lut3} has a table for each lane. {@code programmable_bootstrap}
 *       gives T of its operand.
 *   <li>{@code lut_lincomb} gives T of the operands' sum with {@code coefficients}.
 *       {@code multi_lut_lincomb} has a table for each result.
 *   <li>{@code lwe.add} and {@code lwe.mul_scalar} give a sum of bits, which does not wrap and may
 *       pass 2^W. The scalar is unsigned. Such a sum may go into a table, or be a result without a
 *       source type.
 *   <li>{@code add}, {@code sub} and {@code mul} work modulo 2^W. {@code cmp}, {@code eq} and
 *       {@code neq} give 0 or 1, and {@code cmp} has the predicates of {@code arith.cmpi}. The
 *       second operand of these, and of {@code min} and {@code max}, may be a clear integer.
 *   <li>A clear integer that is narrower than its word is widened by the sign that the user has
 *       given, but {@code true} is always 1.
 *   <li>{@code selector_lut_lincomb} gives the entry of {@code lookup_tables} at the sum of the
 *       unsigned operands with {@code coefficients}, and 0 outside the table.
 *   <li>A gate works on each bit of a word, and ignores a stray {@code lookup_table}. The codes 0
 *       to 6 of {@code packed_gates} are and, nand, or, nor, xor, xnor and not.
 *   <li>{@code sshl} multiplies by a power of two. A word wraps, and a bit becomes a sum. A shift
 *       by W or more shifts every bit out.
 *   <li>{@code cmux} gives its second operand if the first is 1, and else the third.
 *   <li>{@code create_trivial} and {@code lwe.trivial_encrypt} hide nothing.
 * </ul>
 */
package org.polyring.ir;
