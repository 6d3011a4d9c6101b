package org.polyring.schemes.internal.engine;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.polyring.NttPoly;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;

/**
 * The arithmetic of BGV, BFV and CKKS. It checks nothing, and knows no scale and no noise: the rules
 * have judged each step before it comes here.
 *
 * <p>Each operation returns a new body. It reads its operands at the level that it is given, so they
 * may have more primes than that. A <em>wide</em> body is P times a ciphertext, modulo QP: sums of
 * rotations stay there, and are divided by P once. Implementations are thread-safe.
 */
public interface Engine {
  /** Takes over a ciphertext of zero that the host makes, for rerandomizing or flooding. */
  Body encryptedZero(Supplier<List<NttPoly>> polynomials);

  /** (m, 0). */
  Body trivial(Plain m, double scale, int level);

  Body combine(Combination sum);

  /** x + m, or x - m. */
  Body addPlain(Body x, Plain m, boolean subtracts, double scale, int level);

  Body multiplyPlain(Body x, Plain m, double scale, int level);

  /** x·X^k. */
  Body multiplyByMonomial(Body x, long k, int level);

  /** Divides by the primes above a lower level, and rounds. */
  Body divide(Body x, int level, int to);

  /** From three polynomials to two, divided in the same rounding down to a level no higher. */
  Body relinearize(Body x, int level, int to);

  /** {@link #relinearize} of a·b, which have two polynomials each. An engine need not store a·b. */
  default Body multiply(Body a, Body b, int level, int to) {
    var products = List.of(new Combination.Product(a, b));
    Body product = combine(new Combination(level, 3, products, List.of(), List.of()));
    Body result = relinearize(product, level, to);
    release(product);
    return result;
  }

  /** x(X^g), back under its own secret. */
  Body automorphism(Body x, int g, int level);

  /** x as a wide body. */
  Body widen(Body x, int level);

  /** What all automorphisms of x share: its c0, and the digits of its c1. Release it before x. */
  Body decompose(Body x, int level);

  /** An automorphism of what was decomposed, as a wide body. */
  Body hoistedAutomorphism(Body decomposed, int g, int level);

  /** An automorphism of a wide body, which stays wide. */
  Body automorphismWide(Body x, int g, int level);

  Body addWide(Body a, Body b, int level);

  /** Encodes a matrix now, so that its first product need not. */
  void prepare(PlainMatrix matrix, double scale, int level);

  /** For each group of a matrix's plan, the sum of its diagonals times the wide baby steps. */
  List<Body> groupSums(PlainMatrix matrix, double scale, Map<Integer, Body> babies, int level);

  /** Divides a wide body by P, and in the same rounding down to a level no higher. */
  Body modDown(Body x, int level, int to);

  /**
   * The ModRaise of bootstrapping, to the top level. The phase becomes {@code after} times the sum of
   * {@code before} times that of x, and a small multiple of the lowest modulus.
   */
  Body modRaise(Body x, long before, long after);

  /** Takes back a body that nothing will read again. */
  void release(Body x);
}
