package org.polyring.schemes;

import java.util.ServiceLoader;

/**
 * A device that takes over the arithmetic of an evaluator, such as the {@code Device} of {@code
 * polyring-gpu}. Ciphertexts move to it and back by themselves, and outlive it.
 */
public interface Accelerator extends AutoCloseable {
  /** How a module offers its device to {@link #open}. */
  interface Provider {
    /** Opens the best device of this kind. */
    Accelerator open();
  }

  /**
   * Opens the best device, for a program that is not compiled against {@code polyring-gpu}.
   *
   * @throws IllegalStateException if that module is missing
   */
  static Accelerator open() {
    return ServiceLoader.load(Provider.class)
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(
            "a GPU needs the module polyring-gpu, which is not on the class path or module path"))
        .open();
  }

  /**
   * The device's side of one of the library's internal interfaces. Programs have no use for it.
   *
   * @throws IllegalArgumentException if the device has none
   */
  <T> T unwrap(Class<T> type);

  /** Brings the ciphertexts that are still in use to the host, and frees the device. */
  @Override
  void close();
}
