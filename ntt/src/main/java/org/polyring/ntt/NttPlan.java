package org.polyring.ntt;

import org.polyring.ntt.internal.transform.Transform;
import org.polyring.ntt.internal.transform.Transforms;

/**
 * The number-theoretic transform for one degree N and one prime q below 2^63.
 *
 * <p>Arrays hold exactly N residues in [0, q). A call that takes out returns it. A call takes O(N
 * log N) time and, once warm, allocates nothing. Plans are immutable and thread-safe, and those with
 * the same parameters share their tables.
 */
public final class NttPlan {
  private final int degree;
  private final long q;
  private final long root;
  private final boolean cyclic;
  private final Transform transform;

  private NttPlan(int degree, long q, long root, boolean cyclic) {
    this.degree = degree;
    this.q = q;
    this.root = root;
    this.cyclic = cyclic;
    int order = order(degree, q, cyclic);
    if (!NttPrimes.isRoot(order, q, root)) {
      throw new IllegalArgumentException("root " + root + " is not a residue of order exactly "
          + order + " modulo " + q + "; the smallest is " + NttPrimes.smallestRoot(order, q));
    }
    transform = Transforms.of(degree, q, cyclic, root, order);
  }

  private static int order(int degree, long q, boolean cyclic) {
    Checks.degree(degree);
    int order = Transform.orderNeeded(degree, cyclic);
    Checks.hasRoots(q, order);
    return order;
  }

  /**
   * The negacyclic plan, for products modulo x^N + 1, with the smallest root.
   *
   * @param degree a power of two up to 2^20
   * @param q a prime that is 1 modulo 2·degree
   */
  public static NttPlan of(int degree, long q) {
    return of(degree, q, NttPrimes.smallestRoot(order(degree, q, false), q));
  }

  /** The negacyclic plan with a chosen root of order 2·degree. */
  public static NttPlan of(int degree, long q, long root) {
    return new NttPlan(degree, q, root, false);
  }

  /**
   * The cyclic plan, for products modulo x^N - 1, with the smallest root.
   *
   * @param degree a power of two up to 2^20
   * @param q a prime that is 1 modulo the degree
   */
  public static NttPlan cyclic(int degree, long q) {
    return cyclic(degree, q, NttPrimes.smallestRoot(order(degree, q, true), q));
  }

  /** The cyclic plan with a chosen root whose order is the degree. */
  public static NttPlan cyclic(int degree, long q, long root) {
    return new NttPlan(degree, q, root, true);
  }

  /** The number N of coefficients. */
  public int degree() {
    return degree;
  }

  /** The prime q. */
  public long modulus() {
    return q;
  }

  /** The root of unity that fixes the order of evaluations. */
  public long root() {
    return root;
  }

  /**
   * Replaces coefficients by evaluations, in bit-reversed order: a[i] becomes a(root^(2·bitrev(i) +
   * 1)), or a(root^bitrev(i)) in a cyclic plan.
   */
  public void forward(long[] a) {
    forward(a, a);
  }

  /** Writes the evaluations of a into out, which may be a. */
  public long[] forward(long[] a, long[] out) {
    Checks.length("a", a, degree);
    Checks.length("out", out, degree);
    transform.forward(a, out);
    return out;
  }

  /** Undoes {@link #forward(long[])} in place, scaling included. */
  public void inverse(long[] a) {
    inverse(a, a);
  }

  /** Writes the coefficients behind the evaluations a into out, which may be a. */
  public long[] inverse(long[] a, long[] out) {
    Checks.length("a", a, degree);
    Checks.length("out", out, degree);
    transform.inverse(a, out);
    return out;
  }

  /**
   * Writes the coefficients of the ring product into out, which may be an operand. It is faster
   * than three transforms.
   */
  public long[] multiply(long[] a, long[] b, long[] out) {
    Checks.length("a", a, degree);
    Checks.length("b", b, degree);
    Checks.length("out", out, degree);
    transform.multiply(a, b, out);
    return out;
  }

  @Override
  public String toString() {
    return "NttPlan[x^" + degree + (cyclic ? " - 1" : " + 1") + ", q=" + q + ", root=" + root + "]";
  }
}
