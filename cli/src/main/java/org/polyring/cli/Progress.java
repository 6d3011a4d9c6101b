package org.polyring.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.EncryptedFunction;

/** Follows an encrypted function: it shows where a long run is, and keeps the time of each op. */
final class Progress implements EncryptedFunction.Listener, AutoCloseable {
  static final String PROFILE_HELP =
      "Show on standard error each op's time, and the noise budget or precision that it leaves.";

  /** A run that ends sooner shows nothing. */
  static final Duration PATIENCE = Duration.ofSeconds(1);

  private record Place(int line, String op) {}

  private record Total(long steps, Duration time, double bitsLeft) {
    Total plus(Total other) {
      return new Total(
          steps + other.steps, time.plus(other.time), Math.min(bitsLeft, other.bitsLeft));
    }
  }

  private final PrintWriter terminal;
  private final @Nullable Duration patience;
  private final Map<Place, Total> totals = new LinkedHashMap<>();
  private long lastShown = System.nanoTime();
  private long steps;
  private int width;

  /** Shows progress after each such while, or never if it is null. */
  Progress(PrintWriter terminal, @Nullable Duration patience) {
    this.terminal = terminal;
    this.patience = patience;
  }

  @Override
  public void keysMade(double fraction) {
    show(() -> "making keys: " + Math.round(100 * fraction) + "%");
  }

  @Override
  public void stepDone(String op, int line, Duration time, double bitsLeft) {
    totals.merge(new Place(line, op), new Total(1, time, bitsLeft), Total::plus);
    steps++;
    show(() -> "step " + steps + ": " + op + " on line " + line);
  }

  private void show(Supplier<String> status) {
    if (patience != null && System.nanoTime() - lastShown >= patience.toNanos()) {
      String text = status.get();
      terminal.print("\r" + text + " ".repeat(Math.max(0, width - text.length())));
      terminal.flush();
      width = text.length();
      lastShown = System.nanoTime();
    }
  }

  /** Prints each op in the order of its first step, with the fewest bits that any of its steps left. */
  void printProfile(PrintWriter err) {
    err.printf("%6s  %-24s %8s %12s %10s%n", "line", "op", "steps", "ms", "bits left");
    totals.forEach((place, total) -> err.printf(
        Locale.ROOT,
        "%6d  %-24s %8d %12.2f %10.1f%n",
        place.line(),
        place.op(),
        total.steps(),
        total.time().toNanos() / 1e6,
        total.bitsLeft()));
  }

  /** Erases the line of progress. */
  @Override
  public void close() {
    if (width > 0) {
      terminal.print("\r" + " ".repeat(width) + "\r");
      terminal.flush();
    }
  }
}
