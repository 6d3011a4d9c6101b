package org.polyring.cli;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import org.polyring.Poly;
import org.polyring.Ring;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "multiply",
    description = "Multiply two polynomials in a ring.",
    customSynopsis = {
      "polyring multiply " + RingOptions.SYNOPSIS + " A B",
      "       polyring multiply " + RingOptions.SYNOPSIS + " -e TEXT -e TEXT"
    },
    footer = {
      "%nExample:",
      "  polyring multiply --degree 4096 --modulus 2^61-1 -e '1 + x**4095' -e '3 + 2x'"
    })
final class MultiplyCommand extends Subcommand {
  @Mixin
  private RingOptions ringOptions;

  @Parameters(
      paramLabel = "A B",
      hideParamSyntax = true,
      description =
          "Files of integer coefficients, lowest degree first, in one row or one per line."
              + " '-' is standard input.")
  private List<String> files = new ArrayList<>();

  @Option(
      names = "-e",
      paramLabel = "TEXT",
      parameterConsumer = Verbatim.class,
      description = "A polynomial in place of a file. The product is then printed as text too.")
  private List<String> texts = new ArrayList<>();

  @Override
  public Integer call() {
    int given = files.size() + texts.size();
    if (given != 2) {
      throw misuse("expected two polynomials, each a file or -e TEXT, but found " + given);
    }
    Ring ring = ringOptions.ring();
    var factors = new ArrayList<Poly>();
    for (String text : texts) {
      factors.add(PolynomialText.read(text, ring));
    }
    for (String file : files) {
      factors.add(ring.fromBigIntegers(
          CoefficientReader.read(read(file), modulus -> PolynomialText.fits(modulus, ring))));
    }
    Poly product = factors.get(0).multiply(factors.get(1));
    if (texts.isEmpty()) {
      printRow(product.toBigIntegers());
    } else {
      out().println(product.toPolynomial());
    }
    return ExitCode.OK;
  }

  private void printRow(BigInteger[] coefficients) {
    // Without a polynomial modulus, zero has no coefficients.
    out().print(coefficients.length == 0 ? BigInteger.ZERO : coefficients[0]);
    for (int i = 1; i < coefficients.length; i++) {
      out().append(' ').print(coefficients[i]);
    }
    out().println();
  }

  /** Takes the next argument even if it starts like an option, as {@code -h + 1} does. */
  static final class Verbatim implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
      if (args.isEmpty()) {
        throw new ParameterException(command.commandLine(), "-e needs a polynomial after it");
      }
      option.<List<String>>getValue().add(args.pop());
    }
  }
}
