package org.polyring.examples;

import java.io.PrintStream;

/** Runs one prototype. Exits with 1 if a decrypted result is wrong, and 2 on a usage error. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(run(args, System.out, System.err));
  }

  static int run(String[] args, PrintStream out, PrintStream err) {
    Report report = new Report(out);
    switch (args.length == 1 ? args[0] : "") {
      case "bfv" -> BfvDemo.run(report);
      case "ckks" -> CkksDemo.run(report);
      case "tfhe" -> TfheDemo.run(report);
      default -> {
        err.println("usage: examples/run bfv|ckks|tfhe");
        return 2;
      }
    }
    report.line("Steps timed once include the JVM's warm-up, so their times are no benchmark.");
    report.line("This is teaching code, not audited cryptography.");
    return report.agrees() ? 0 : 1;
  }
}
