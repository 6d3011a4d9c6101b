package org.polyring.gpu.internal.vulkan;

import java.nio.file.Path;

/**
 * How to open a device.
 *
 * @param name part of its name, in any case
 * @param most limits beside the device's own
 * @param cache the folder for compiled kernels
 * @param rehearses whether all work after the self-test is only queued, and memory only promised, which
 *     lets a software driver show the host's share of a job that it is too slow and small to run
 */
public record Settings(Driver driver, String name, Limits most, Path cache, boolean rehearses) {
  /** The real driver, and what the system properties say. */
  public static Settings of(String name) {
    String home = System.getenv("XDG_CACHE_HOME");
    Path caches = home == null || home.isEmpty()
        ? Path.of(System.getProperty("user.home"), ".cache")
        : Path.of(home);
    return new Settings(
        Driver.REAL,
        name,
        new Limits(memoryBytes(), Limits.WIDEST.bufferBytes(), Limits.WIDEST.groups()),
        Path.of(
            System.getProperty("polyring.gpu.cache", caches.resolve("polyring").toString())),
        Boolean.getBoolean("polyring.internal.gpu.rehearse"));
  }

  public Settings with(Driver other, Limits limits) {
    return new Settings(other, name, limits, cache, rehearses);
  }

  private static long memoryBytes() {
    String text = System.getProperty("polyring.gpu.memory");
    if (text == null) {
      return Long.MAX_VALUE;
    }
    if (!text.matches("[1-9][0-9]{0,8}")) {
      throw new IllegalArgumentException(
          "polyring.gpu.memory is \"%s\", but must be a number of MiB, such as 4096"
              .formatted(text));
    }
    return Long.parseLong(text) << 20;
  }
}
