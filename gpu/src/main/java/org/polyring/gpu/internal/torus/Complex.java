package org.polyring.gpu.internal.torus;

import java.util.function.UnaryOperator;
import org.polyring.gpu.internal.shader.F64;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Unsigned;

/** A complex number in a shader. */
record Complex(F64 real, F64 imaginary) {
  static Complex of(U64.Pair words) {
    return new Complex(words.low().asDouble(), words.high().asDouble());
  }

  Complex map(UnaryOperator<F64> function) {
    return new Complex(function.apply(real), function.apply(imaginary));
  }

  Complex plus(Complex b) {
    return new Complex(real.plus(b.real), imaginary.plus(b.imaginary));
  }

  Complex minus(Complex b) {
    return new Complex(real.minus(b.real), imaginary.minus(b.imaginary));
  }

  Complex times(Complex b) {
    return new Complex(
        real.timesPlus(b.real, imaginary.times(b.imaginary).negated()),
        real.timesPlus(b.imaginary, imaginary.times(b.real)));
  }

  /** this·b + c. */
  Complex timesPlus(Complex b, Complex c) {
    return new Complex(
        real.timesPlus(b.real, imaginary.negated().timesPlus(b.imaginary, c.real)),
        real.timesPlus(b.imaginary, imaginary.timesPlus(b.real, c.imaginary)));
  }

  Complex conjugate() {
    return new Complex(real, imaginary.negated());
  }

  /** Each part less its nearest integer: a point of the torus. */
  Complex fraction() {
    return map(x -> x.minus(x.rounded()));
  }

  /** This over i to a power. */
  Complex turnedBack(U32 quarters) {
    Unsigned.Condition even = quarters.and(1).isZero(), near = quarters.and(2).isZero();
    return new Complex(real.where(even, imaginary), imaginary.where(even, real.negated()))
        .map(x -> x.where(near, x.negated()));
  }
}
