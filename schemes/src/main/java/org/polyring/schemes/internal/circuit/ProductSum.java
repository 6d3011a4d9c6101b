package org.polyring.schemes.internal.circuit;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.ModulusChain;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.internal.circuit.Workspace.Lease;

/**
 * A sum of CKKS products at one level and one scale, which is relinearized and rescaled once.
 * Constants are rounded to whatever scale makes their term meet the sum's, so no scale is ever
 * approximated. For one use, on one thread.
 */
public final class ProductSum {
  private final Lease lease;
  private final Ring ring;
  private final double scale;
  private final @Nullable NttPoly[] parts = new NttPoly[3];

  public ProductSum(Lease lease, int limbs, double scale) {
    this.lease = lease;
    this.ring = lease.chain().ring(limbs);
    this.scale = scale;
  }

  /** The product of the primes that a rescale from {@code limbs} to {@code kept} divides by. */
  public static double divisor(ModulusChain chain, int limbs, int kept) {
    return kept == limbs ? 1 : chain.ring(limbs).limbs(kept, limbs).modulus().doubleValue();
  }

  /** The nearest integer to a finite number. */
  public static BigInteger round(double value) {
    return new BigDecimal(Math.rint(value)).toBigInteger();
  }

  public ProductSum add(double constant) {
    if (constant != 0) {
      NttPoly body = part(0);
      body.add(round(constant * scale), body);
    }
    return this;
  }

  /** Adds a multiple of x. The factor is rounded to the sum's scale over x's. */
  public ProductSum add(double factor, Scaled x) {
    BigInteger integer = round(factor * (scale / x.scale()));
    List<NttPoly> terms = x.limbs(ring.limbCount()).parts();
    for (int i = 0; i < terms.size(); i++) {
      NttPoly sum = parts[i];
      parts[i] = sum == null
          ? terms.get(i).multiply(integer, lease.take(ring))
          : terms.get(i).multiplyAdd(integer, sum, sum);
    }
    return this;
  }

  /** Adds x times y. The product of their scales must be the sum's. */
  public ProductSum add(Scaled x, Scaled y) {
    assert Math.abs(x.scale() * y.scale() / scale - 1) < 0x1p-48;
    List<NttPoly> left = x.limbs(ring.limbCount()).parts();
    List<NttPoly> right = y.limbs(ring.limbCount()).parts();
    for (int i = 0; i < 2; i++) {
      for (int j = 0; j < 2; j++) {
        NttPoly sum = parts[i + j];
        parts[i + j] = sum == null
            ? left.get(i).multiply(right.get(j), lease.take(ring))
            : left.get(i).multiplyAdd(right.get(j), sum, sum);
      }
    }
    return this;
  }

  /** The sum as it stands, if it has no product of ciphertexts. */
  public Scaled linear() {
    assert parts[2] == null;
    return new Scaled(part(0), part(1), scale);
  }

  /** The sum with two parts and {@code kept} limbs, which are fewer than it has. */
  public Scaled rescale(int kept, Supplier<SwitchingKey> relinearization) {
    int limbs = ring.limbCount();
    double rescaled = scale / divisor(lease.chain(), limbs, kept);
    List<NttPoly> linear = List.of(part(0), part(1));
    NttPoly square = parts[2];
    if (square == null) {
      return new Scaled(lease.divide(linear, kept), rescaled);
    }
    List<NttPoly> result = lease.take(lease.chain().ring(kept), 2);
    lease
        .chain()
        .keySwitch(limbs)
        .applyAddAndRescale(square, relinearization.get(), linear, result);
    lease.release(List.of(linear.get(0), linear.get(1), square));
    return new Scaled(result, rescaled);
  }

  private NttPoly part(int index) {
    NttPoly part = parts[index];
    if (part == null) {
      part = lease.take(ring);
      part.wipe();
      parts[index] = part;
    }
    return part;
  }
}
