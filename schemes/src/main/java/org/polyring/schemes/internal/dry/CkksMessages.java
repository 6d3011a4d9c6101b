package org.polyring.schemes.internal.dry;

import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.plain.CkksPlain;
import org.polyring.schemes.internal.plain.ComplexMatrix;
import org.polyring.schemes.internal.plain.Complexes;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Scalar;

/** The slots of CKKS times their scale, among the N/2 of the ring, at whatever period they have. */
public final class CkksMessages implements Messages<Complexes> {
  private final Chain chain;

  public CkksMessages(Chain chain) {
    this.chain = chain;
  }

  /** What decoding reads: with fewer slots than the period, the mean of their repetitions. */
  public static Complexes decode(Complexes message, int slots, double scale) {
    int length = Math.max(slots, message.length());
    double divisor = scale * length / slots;
    Complexes values = Complexes.zero(slots);
    for (int j = 0; j < length; j++) {
      values.add(j % slots, message.real(j) / divisor, message.imaginary(j) / divisor);
    }
    return values;
  }

  @Override
  public Class<Complexes> type() {
    return Complexes.class;
  }

  @Override
  public Complexes zero() {
    return Complexes.zero(1);
  }

  @Override
  public Complexes of(Plain plaintext, double scale) {
    return ((CkksPlain) plaintext).slots().shortest().times(scale);
  }

  @Override
  public Complexes of(Scalar number) {
    return Complexes.constant(number.value().doubleValue() * number.operand().scale());
  }

  @Override
  public Complexes diagonal(PlainMatrix matrix, int giant, int baby, double scale) {
    return ((ComplexMatrix) matrix).diagonal(giant, baby).times(scale);
  }

  @Override
  public Complexes add(Complexes a, Complexes b) {
    return a.plus(b);
  }

  @Override
  public Complexes multiply(Complexes a, Complexes b) {
    return a.times(b);
  }

  /** Slot j is the value at exp(πi·5^j/N). */
  @Override
  public Complexes multiplyByMonomial(Complexes a, long k) {
    int order = 2 * chain.degree();
    Complexes monomial = Complexes.zero(chain.degree() / 2);
    int exponent = Math.floorMod(k, order);
    for (int j = 0; j < monomial.length(); j++) {
      double angle = 2 * Math.PI * exponent / order;
      monomial.add(j, Math.cos(angle), Math.sin(angle));
      exponent = exponent * Chain.GENERATOR % order;
    }
    return a.times(monomial.shortest());
  }

  /** Each odd g is 5^step or its negative, and the negative conjugates. */
  @Override
  public Complexes automorphism(Complexes a, int g) {
    // Modulo four times the period, the powers of 5 have just that period.
    int order = 4 * a.length();
    boolean conjugates = g % 4 == 3;
    int power = Math.floorMod(conjugates ? -g : g, order);
    int step = 0;
    for (int element = 1; element != power; element = element * Chain.GENERATOR % order) {
      step++;
    }
    return conjugates ? a.rotate(step).conjugate() : a.rotate(step);
  }

  @Override
  public Complexes divide(Complexes a, int level, int to) {
    return a.times(1 / chain.divisor(level, to));
  }
}
