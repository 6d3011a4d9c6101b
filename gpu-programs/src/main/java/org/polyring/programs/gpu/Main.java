package org.polyring.programs.gpu;

import java.io.PrintStream;
import java.util.List;
import org.polyring.gpu.Device;

/** Checks and times the kernels, or runs the example. */
public final class Main {
  private static final List<String> COMMANDS = List.of("all", "check", "time", "queue", "example");
  private static final String USAGE = """
      Usage: run [COMMAND [DEVICE]]
        all      check, then time (the default)
        check    compare every kernel, and a program of each scheme, with the processor
        time     time the transforms, CKKS with its bootstrap, and TFHE
        queue    time the host's share of a full bootstrap, on any driver
        example  multiply CKKS ciphertexts on the device, and decrypt them
      DEVICE is part of a device's name; the default is the best there is.
      """;

  private Main() {}

  /** Exits with 1 if a result is wrong or there is no device, and with 2 on bad arguments. */
  public static void main(String[] args) {
    System.exit(run(List.of(args), System.out, System.err));
  }

  static int run(List<String> args, PrintStream out, PrintStream err) {
    String command = args.isEmpty() ? "all" : args.get(0);
    if (!COMMANDS.contains(command) || args.size() > 2) {
      boolean asked = command.equals("--help");
      (asked ? out : err).print(USAGE);
      return asked ? 0 : 2;
    }
    if (command.equals("queue")) {
      System.setProperty("polyring.internal.gpu.rehearse", "true");
    }
    try (Device device = Device.open(args.size() > 1 ? args.get(1) : "")) {
      out.println(device);
      switch (command) {
        case "example" -> CkksExample.run(device, out);
        case "check" -> check(device, out);
        case "queue" -> Timings.rehearse(device, out);
        case "time" -> Timings.run(device, out);
        default -> {
          check(device, out);
          Timings.run(device, out);
        }
      }
      return 0;
    } catch (Mismatch | IllegalStateException e) {
      err.println("gpu: " + e.getMessage());
      return 1;
    }
  }

  private static void check(Device device, PrintStream out) {
    Checks.sweep(device, out);
    SchemeChecks.sweep(device, out);
  }
}
