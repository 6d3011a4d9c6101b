package org.polyring.examples;

import java.io.PrintStream;
import java.util.Locale;
import java.util.function.Supplier;

/** Prints a prototype's steps and results, and remembers whether any result was wrong. */
final class Report {
  private final PrintStream out;
  private boolean agrees = true;
  private int tenthsDone;

  Report(PrintStream out) {
    this.out = out;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  void line(String format, Object... arguments) {
    out.println(String.format(Locale.ROOT, format, arguments));
  }

  /** Prints the fraction done, once for each tenth. */
  void progress(double fraction) {
    if ((int) (10 * fraction) > tenthsDone) {
      tenthsDone = (int) (10 * fraction);
      line("  %.0f%% of the evaluation", 100 * fraction);
    }
  }

  /** Runs a step, prints how long it took, and returns its result. */
  <T> T time(String step, Supplier<T> work) {
    long start = System.nanoTime();
    T result = work.get();
    line("  %-32s %9.1f ms", step, (System.nanoTime() - start) / 1e6);
    return result;
  }

  /** Prints a decrypted result beside the plain one, which it must equal. */
  void compare(String what, Object plain, Object decrypted) {
    record(what, plain, decrypted, plain.equals(decrypted));
  }

  /** Prints an approximate result beside the plain one, which it must be near. */
  void compare(String what, double plain, double decrypted, double tolerance) {
    record(what, decimal(plain), decimal(decrypted), Math.abs(plain - decrypted) <= tolerance);
  }

  boolean agrees() {
    return agrees;
  }

  private void record(String what, Object plain, Object decrypted, boolean right) {
    line("%s: plain %s, decrypted %s%s", what, plain, decrypted, right ? "" : "  WRONG");
    agrees &= right;
  }

  private static String decimal(double value) {
    return String.format(Locale.ROOT, "%.6f", value);
  }
}
