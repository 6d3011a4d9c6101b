package org.polyring.cli;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.RingAttr;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The two ways to name a ring. */
final class RingOptions {
  static final String SYNOPSIS = "(--ring ATTR | --degree N --modulus Q)";

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--ring",
      paramLabel = "ATTR",
      description = "Any ring, as an MLIR attribute: '#polynomial.ring<...>'.")
  private @Nullable String attribute;

  @Option(
      names = "--degree",
      paramLabel = "N",
      converter = IntegerExpression.AsInt.class,
      description = "With --modulus, the ring Z_Q[x]/(x^N + 1).")
  private @Nullable Integer degree;

  @Option(
      names = "--modulus",
      paramLabel = "Q",
      converter = IntegerExpression.class,
      description = "The coefficient modulus, such as 12289, 2**64 or 2^61-1.")
  private @Nullable BigInteger modulus;

  Ring ring() {
    if (attribute != null && degree == null && modulus == null) {
      return Ring.of(RingAttr.parse(attribute));
    }
    if (attribute == null && degree != null && modulus != null) {
      return Ring.negacyclic(degree, modulus);
    }
    throw new ParameterException(
        spec.commandLine(), "give either --ring, or both --degree and --modulus");
  }
}
