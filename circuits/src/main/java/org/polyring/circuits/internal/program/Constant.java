package org.polyring.circuits.internal.program;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksSteps;

/** Slots in the clear, by one period. A single number needs no encoding. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never written.
public record Constant(double[] period) {
  /** Writes a ciphertext times a constant, which is encoded at a scale, into a new one. */
  interface Factor {
    CkksCiphertext times(CkksSteps steps, CkksCiphertext x, double scale);
  }

  public static Constant of(double number) {
    return new Constant(new double[] {number});
  }

  /** See {@link Instruction#reserve}. */
  int reserve() {
    return Arrays.stream(period).allMatch(c -> Math.abs(c) <= Slots.ROOM) ? 0 : 1;
  }

  long words(int degree) {
    return period.length == 1 ? 0 : degree;
  }

  /** What adds this to a ciphertext, in place. */
  BiConsumer<CkksSteps, CkksCiphertext> asTerm(Ckks ckks) {
    if (period.length == 1) {
      return period[0] == 0 ? (steps, x) -> {} : (steps, x) -> steps.add(x, period[0], x);
    }
    Plaintext plain = Slots.encode(ckks, period);
    return (steps, x) -> steps.add(x, plain, x);
  }

  Factor asFactor(Ckks ckks) {
    if (period.length == 1) {
      return (steps, x, scale) -> steps.multiply(x, period[0], scale, steps.newCiphertext());
    }
    Plaintext plain = Slots.encode(ckks, period);
    return (steps, x, scale) -> steps.multiply(x, plain, scale, steps.newCiphertext());
  }
}
