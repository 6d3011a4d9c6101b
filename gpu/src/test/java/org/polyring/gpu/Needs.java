package org.polyring.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.opentest4j.TestAbortedException;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.vulkan.Driver;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.gpu.internal.vulkan.Settings;

/** What some tests need installed. Without it they say that they are skipped, or fail under CI. */
public final class Needs {
  private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

  private Needs() {}

  /** Opens a device. One that is there but fails its self-test is a failure, not a reason to skip. */
  public static Device device() {
    return device(Device::open);
  }

  static Device device(Driver driver, Limits limits) {
    return device(
        () -> Device.open(Settings.of("").with(driver, limits), List.of(Arithmetic.INTEGERS)));
  }

  private static Device device(Supplier<Device> open) {
    try {
      return open.get();
    } catch (DeviceException e) {
      if (e.reason() != DeviceException.Reason.UNAVAILABLE
          || e.getMessage().contains("self-test")) {
        throw e;
      }
      throw skip("the tests that run kernels: " + e.getMessage());
    }
  }

  /** Pipes bytes through one of spirv-tools, which must succeed. */
  public static byte[] tool(byte[] input, String... command)
      throws IOException, InterruptedException {
    Process process;
    try {
      process = new ProcessBuilder(command).redirectErrorStream(true).start();
    } catch (IOException e) {
      throw skip("the comparisons with spirv-tools, which are not installed");
    }
    try (OutputStream in = process.getOutputStream()) {
      in.write(input);
    }
    byte[] output = process.getInputStream().readAllBytes();
    assertEquals(0, process.waitFor(), () -> new String(output, UTF_8));
    return output;
  }

  private static TestAbortedException skip(String what) {
    assertFalse(Boolean.getBoolean("polyring.gpu.required"), "cannot run " + what);
    if (SAID.add(what)) {
      System.out.println("SKIPPED " + what);
    }
    return new TestAbortedException(what);
  }
}
