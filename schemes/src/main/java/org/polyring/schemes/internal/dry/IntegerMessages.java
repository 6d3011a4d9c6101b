package org.polyring.schemes.internal.dry;

import java.util.Arrays;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.schemes.internal.plain.Complexes;
import org.polyring.schemes.internal.plain.IntegerCodec;
import org.polyring.schemes.internal.plain.IntegerPlain;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.plain.PlainMatrix;
import org.polyring.schemes.internal.plain.ResidueMatrix;
import org.polyring.schemes.internal.rules.Scalar;
import org.polyring.schemes.internal.rules.Shape;

/** The messages of BGV and BFV: polynomials modulo t, which no scale and no level changes. */
public final class IntegerMessages implements Messages<Poly> {
  private final IntegerCodec codec;
  private final Ring ring;

  public IntegerMessages(IntegerCodec codec) {
    this.codec = codec;
    this.ring = codec.ring;
  }

  @Override
  public Class<Poly> type() {
    return Poly.class;
  }

  @Override
  public Poly zero() {
    return ring.zero();
  }

  @Override
  public Poly of(Plain plaintext, double scale) {
    return ((IntegerPlain) plaintext).message();
  }

  @Override
  public Poly of(Scalar number) {
    return ring.constant(Scalar.exactly(number.value()));
  }

  @Override
  public Poly diagonal(PlainMatrix matrix, int giant, int baby, double scale) {
    return ((ResidueMatrix) matrix).diagonal(giant, baby);
  }

  @Override
  public Poly add(Poly a, Poly b) {
    return a.add(b);
  }

  @Override
  public Poly multiply(Poly a, Poly b) {
    return a.multiply(b);
  }

  @Override
  public Poly multiplyByMonomial(Poly a, long k) {
    return a.multiplyByMonomial(k);
  }

  @Override
  public Poly automorphism(Poly a, int g) {
    return a.automorphism(g);
  }

  @Override
  public Poly divide(Poly a, int level, int to) {
    return a;
  }

  @Override
  public Complexes slots(Poly a, Shape shape) {
    double[] values = Arrays.stream(codec.toSlots(a)).asDoubleStream().toArray();
    return new Complexes(values, new double[values.length]);
  }
}
