package org.polyring.schemes.internal.dry;

import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.plain.CkksPlain;
import org.polyring.schemes.internal.plain.ComplexMatrix;
import org.polyring.schemes.internal.plain.Complexes;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.rules.Move;
import org.polyring.schemes.internal.rules.Rules;
import org.polyring.schemes.internal.rules.Scalar;
import org.polyring.schemes.internal.rules.Shape;

/** The slots of CKKS times their scale, among the N/2 of the ring, at whatever period they have. */
public final class CkksMessages implements Messages<Complexes> {
  private final Chain chain;
  private final int slots;

  public CkksMessages(Rules rules) {
    this.chain = rules.chain;
    this.slots = rules.slotCount();
  }

  /** What decoding reads: with fewer slots than the period, the mean of their repetitions. */
  @Override
  public Complexes slots(Complexes message, Shape shape) {
    int length = Math.max(slots, message.length());
    double divisor = shape.scale() * length / slots;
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
    return ((CkksPlain) plaintext).values().shortest().times(scale);
  }

  @Override
  public Complexes of(Scalar number) {
    return Complexes.constant(number.value().doubleValue() * number.scale());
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

  /** Slot j is the value at exp(πi·g^j/N), for the generator g. */
  @Override
  public Complexes multiplyByMonomial(Complexes a, long k) {
    int order = 2 * chain.degree();
    Complexes monomial = Complexes.zero(chain.degree() / 2);
    int exponent = Math.floorMod(k, order);
    for (int j = 0; j < monomial.length(); j++) {
      double angle = 2 * Math.PI * exponent / order;
      monomial.add(j, Math.cos(angle), Math.sin(angle));
      exponent = exponent * chain.generator() % order;
    }
    return a.times(monomial.shortest());
  }

  @Override
  public Complexes automorphism(Complexes a, int g) {
    Move move = Move.of(g, a.length(), chain);
    return move.conjugates() ? a.rotate(move.step()).conjugate() : a.rotate(move.step());
  }

  @Override
  public Complexes divide(Complexes a, int level, int to) {
    return a.times(1 / chain.divisor(level, to));
  }
}
