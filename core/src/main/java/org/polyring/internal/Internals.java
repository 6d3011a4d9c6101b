package org.polyring.internal;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.polyring.Digits;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.ntt.Modulus;
import org.polyring.ntt.NttPlan;

/** The way into rings and values for the packages that build on them. */
public final class Internals {
  /** The methods of {@link Internals}, implemented where the hidden members are visible. */
  public interface Access {
    long[][] limbs(Poly poly);

    long[][] limbs(NttPoly poly);

    long[][] rows(Digits digits);

    Digits digits(Ring ring, long count, long bound);

    boolean hasWords(Ring ring);

    Modulus modulus(Ring ring, int limb);

    NttPlan plan(Ring ring, int limb);

    @Nullable
    Executor executor(Ring ring);

    void requireRing(Ring expected, Ring actual, String what);
  }

  /** Set while {@link Ring} is initialized, and so before there is any argument to pass. */
  private static @Nullable Access access;

  private Internals() {}

  /** Called once, by {@link Ring}. */
  public static void install(Access bridge) {
    access = bridge;
  }

  private static Access access() {
    return requireNonNull(access);
  }

  /** The live rows, one per limb, of a polynomial in a ring that {@link #hasWords}. */
  public static long[][] limbs(Poly poly) {
    return access().limbs(poly);
  }

  /** The live rows, one per limb. */
  public static long[][] limbs(NttPoly poly) {
    return access().limbs(poly);
  }

  /** The live rows of signed values, one per digit. */
  public static long[][] rows(Digits digits) {
    return access().rows(digits);
  }

  /** A buffer for one or more polynomials with coefficients of size up to the bound, all zero. */
  public static Digits digits(Ring ring, long count, long bound) {
    return access().digits(ring, count, bound);
  }

  /** Whether the ring stores words, rather than BigIntegers. */
  public static boolean hasWords(Ring ring) {
    return access().hasWords(ring);
  }

  /** A limb's modulus, which must be below 2^63. */
  public static Modulus modulus(Ring ring, int limb) {
    return access().modulus(ring, limb);
  }

  /** A limb's transform, which must exist. */
  public static NttPlan plan(Ring ring, int limb) {
    return access().plan(ring, limb);
  }

  /** The executor that the ring was given, if any. */
  public static @Nullable Executor executor(Ring ring) {
    return access().executor(ring);
  }

  /** Throws unless the rings are equal, naming both and the argument. */
  public static void requireRing(Ring expected, Ring actual, String what) {
    access().requireRing(expected, actual, what);
  }
}
