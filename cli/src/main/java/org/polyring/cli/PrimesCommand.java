package org.polyring.cli;

import org.polyring.ntt.NttPrimes;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
    name = "primes",
    description = "List the largest primes of B bits that are 1 mod 2N, one per line.")
final class PrimesCommand extends Subcommand {
  @Option(
      names = "--degree",
      paramLabel = "N",
      required = true,
      converter = IntegerExpression.AsInt.class,
      description = "The ring's degree, a power of two.")
  private int degree;

  @Option(
      names = "--bits",
      paramLabel = "B",
      required = true,
      description = "The size of each prime, at most 63. Up to 50 bits is fastest.")
  private int bits;

  @Option(names = "--count", paramLabel = "K", description = "How many to list (default: 1).")
  private int count = 1;

  @Override
  public Integer call() {
    for (long prime : NttPrimes.find(degree, bits, count)) {
      out().println(prime);
    }
    return ExitCode.OK;
  }
}
