package org.polyring.programs.gpu;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.Locale;
import org.polyring.gpu.Device;
import org.polyring.gpu.Profile;

/** Times warm calls by the host's clock, and then shows one more by the device's, kernel by kernel. */
final class Stopwatch {
  private final Device device;
  private final PrintStream out;
  private final int samples;

  Stopwatch(Device device, PrintStream out, int samples) {
    this.device = device;
    this.out = out;
    this.samples = samples;
  }

  /** Each sample queues so many calls and waits once. A call does so many items. */
  void time(String what, int calls, int items, Runnable call) {
    call.run();
    device.finish();
    double[] micros = new double[samples];
    for (int sample = 0; sample < samples; sample++) {
      long start = System.nanoTime();
      for (int i = 0; i < calls; i++) {
        call.run();
      }
      device.finish();
      micros[sample] = (System.nanoTime() - start) / 1e3 / calls / items;
    }
    Arrays.sort(micros);
    double median = micros[samples / 2];
    out.printf(
        Locale.ROOT,
        "%n%s: median %.2f us (%.2f to %.2f), or %.0f a second%n",
        what,
        median,
        micros[0],
        micros[samples - 1],
        1e6 / median);
    Profile profile = device.profile(call);
    out.println("  one call: " + counts(profile));
    profile
        .kernels()
        .forEach((kernel, time) ->
            out.printf(Locale.ROOT, "  %12.1f us  %s%n", time.toNanos() / 1e3, kernel));
  }

  static String counts(Profile profile) {
    return String.format(
        Locale.ROOT,
        "%d dispatches in %d submissions, %d transfers, %d waits, %.2f ms on the host outside the driver",
        profile.dispatches(),
        profile.submissions(),
        profile.transfers(),
        profile.waits(),
        profile.host().toNanos() / 1e6);
  }
}
