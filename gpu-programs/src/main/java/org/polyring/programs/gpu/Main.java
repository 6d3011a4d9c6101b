package org.polyring.programs.gpu;

import java.io.PrintStream;
import java.util.List;
import org.polyring.gpu.Device;
import org.polyring.gpu.DeviceException;

/** Checks and times the kernels, or runs the example. */
public final class Main {
  private static final List<String> COMMANDS = List.of("all", "check", "time", "example");
  private static final String USAGE = """
      Usage: run [COMMAND [DEVICE]]
        all      check, then time (the default)
        check    compare every kernel with the processor, at every degree
        time     time the transforms and a CKKS multiplication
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
    try (Device device = Device.open(args.size() > 1 ? args.get(1) : "")) {
      out.println(device);
      switch (command) {
        case "example" -> CkksExample.run(device, out);
        case "check" -> Checks.sweep(device, out);
        case "time" -> Timings.run(device, out);
        default -> {
          Checks.sweep(device, out);
          Timings.run(device, out);
        }
      }
      return 0;
    } catch (DeviceException | Checks.Mismatch e) {
      err.println("gpu: " + e.getMessage());
      return 1;
    }
  }
}
