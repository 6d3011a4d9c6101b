package org.polyring.schemes.internal.lookup;

import java.util.List;
import java.util.concurrent.Executor;

/**
 * Programmable bootstrapping under one {@link LookupKey}, with no checks. Every bootstrap of an
 * evaluator passes through here. Thread-safe.
 *
 * <p>The phase of a ciphertext (a, b) is b <b>plus</b> a times the key, modulo q. A lookup takes
 * steps 1 to 4 if the key {@code switchesFirst}, and otherwise steps 2, 3, 4 and then 1.
 *
 * <ol>
 *   <li><b>Key switch</b>, from kN + 1 words to n + 1, in 32-bit arithmetic that wraps. Let lead(w)
 *       be the top 32 of w's bits, rounded half up, and h be {@code sharedBits}. The sum starts as
 *       lead(a[i]) for i below h, zero up to n, and lead(b). For each i from h on and each level l,
 *       it gains digit l of a[i] times {@code switchRows[(i - h) * levels + l]}. The digits are
 *       those of {@link LookupKey#switchGadget}. The result is the sum times q/2^32.
 *   <li><b>Modulus switch.</b> With u = q/2N, each word w becomes r(w) = floor(w/u + 1/2) mod 2N.
 *       If the key is {@code centred}, the body becomes floor(((b - m/2) mod q)/u) instead, where m
 *       is the sum over the mask of r(a[i]) u - a[i], each term in (-u/2, u/2]. The exponents e are
 *       these n + 1 values, negated.
 *   <li><b>Blind rotation</b>, modulo x^N + 1. The accumulator starts as k zero masks and the body
 *       x^e[n] times the test polynomial. Let G[i] * c be the external product: part j of it is the
 *       sum over p and l of digit l of c[p] times {@code ggsw[p * levels + l][j]}, with the digits
 *       of {@link LookupKey#rotationGadget}. With a {@code blockSize} of 1, for each i in turn, acc
 *       += G[i] * ((x^e[i] - 1) acc). With a larger one, for each block in turn, acc += the sum
 *       over its i of (x^e[i] - 1)(G[i] * acc). That second form doubles the noise's variance, so
 *       it must not be used for blocks of 1.
 *   <li><b>Extraction</b> of the constant term: word jN is coefficient 0 of mask j, word jN + i is
 *       minus its coefficient N - i, and word kN is coefficient 0 of the body.
 * </ol>
 *
 * <p>Steps 1, 2 and 4 are exact. The products of step 3 may err as much as an FFT in doubles does,
 * which the noise formula includes; so two engines need not give the same words. One engine must
 * give the same words whenever it repeats a lookup, since the estimate of a sum's noise knows a
 * repeated term by its words.
 */
public interface LookupEngine {
  /**
   * The results in order, each a new array of residues as long as the input. The batch is not
   * empty, and may hold many thousands.
   */
  List<long[]> lookUp(List<Lookup> batch);

  /** The same engine, with the executor's help if it has a use for threads. */
  default LookupEngine withExecutor(Executor executor) {
    return this;
  }
}
