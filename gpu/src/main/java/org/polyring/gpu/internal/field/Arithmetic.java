package org.polyring.gpu.internal.field;

import java.util.Arrays;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.Table;

/** A way to compute modulo a prime. A device has {@link #WIDE_INTEGERS}, and one other for its narrow primes. */
public enum Arithmetic {
  /** For any prime. Each stage of a transform reduces once. */
  WIDE_INTEGERS("integers"),
  /** Sums have room for 2^14 times q, so hardly a stage reduces. */
  INTEGERS("integers"),
  /** Eight operations a butterfly, and half the twiddles' bytes. It needs a fused multiply-add. */
  DOUBLES("doubles"),
  /** The same kernels for a driver with no fused multiply-add. It is slow, and serves to check them. */
  SPLIT_DOUBLES("split-doubles");

  /** The words that {@link #constants} takes. */
  public static final int CONSTANTS = 6;

  private static final int NARROW_BITS = 50, TINY_BITS = 10;

  private final String words;

  Arithmetic(String words) {
    this.words = words;
  }

  /** Whether a prime's residues are too large for the narrow kinds. */
  public static boolean isWide(Prime prime) {
    return prime.q() >>> NARROW_BITS != 0;
  }

  /** What a device with this arithmetic for narrow primes uses for a prime. */
  public Arithmetic of(Prime prime) {
    return isWide(prime) || prime.q() >>> TINY_BITS == 0 ? WIDE_INTEGERS : this;
  }

  public boolean isInDoubles() {
    return this == DOUBLES || this == SPLIT_DOUBLES;
  }

  /** What {@link #field} reads. */
  public long[] constants(Prime prime) {
    return Arrays.copyOf(
        isInDoubles() ? DoubleField.constants(prime) : IntegerField.constants(prime), CONSTANTS);
  }

  /** What {@link Field#twiddle} reads. */
  public long[] factors(Prime prime, long... residues) {
    return isInDoubles()
        ? DoubleField.factors(prime, residues)
        : IntegerField.factors(prime, residues);
  }

  /** The two words that {@link Field#factor} reads. */
  public long[] factor(Prime prime, long residue) {
    return Arrays.copyOf(factors(prime, residue), 2);
  }

  public Field field(Shader shader, Table constants) {
    return isInDoubles()
        ? new DoubleField(shader, constants, this == DOUBLES)
        : new IntegerField(constants, this == INTEGERS ? NARROW_BITS : Prime.MAX_BITS);
  }

  @Override
  public String toString() {
    return words;
  }
}
