package org.polyring.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "explain",
    description = "Say which method and backend serve a ring, why, and what would be faster.",
    customSynopsis = "polyring explain " + RingOptions.SYNOPSIS)
final class ExplainCommand extends Subcommand {
  @Mixin
  private RingOptions ringOptions;

  @Override
  public Integer call() {
    out().println(ringOptions.ring().explain().stripTrailing());
    return ExitCode.OK;
  }
}
