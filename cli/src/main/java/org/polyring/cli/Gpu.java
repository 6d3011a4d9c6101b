package org.polyring.cli;

import org.jspecify.annotations.Nullable;
import org.polyring.ir.EncryptedFunction;
import org.polyring.schemes.Accelerator;
import picocli.CommandLine.Option;

/** The option that moves a function's work to a card, and the device that it opens. */
final class Gpu implements AutoCloseable {
  @Option(names = "--gpu", description = "Compute on the GPU. Secrets stay on the host.")
  private boolean wanted;

  private @Nullable Accelerator device;

  boolean isWanted() {
    return wanted;
  }

  /** Returns the function on the card if that was asked for, and else as it is. */
  EncryptedFunction serve(EncryptedFunction function) {
    if (!wanted) {
      return function;
    }
    if (Runtime.version().feature() >= 25) {
      // LWJGL's default way to native memory draws four lines of warnings from these JDKs.
      System.getProperties().putIfAbsent("org.lwjgl.system.memoryBackend", "ffm");
    }
    device = Accelerator.open();
    return function.withAccelerator(device);
  }

  @Override
  public void close() {
    if (device != null) {
      device.close();
    }
  }
}
