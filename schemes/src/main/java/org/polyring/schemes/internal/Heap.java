package org.polyring.schemes.internal;

/** Refuses what the heap cannot hold, before any of it is made or read. */
public final class Heap {
  private Heap() {}

  /**
   * Allows seven eighths of the heap. A limb is a power of two of bytes plus a header, so the
   * default collector leaves about an eighth of each region empty.
   */
  public static void requireRoom(String what, long bytes, String advice) {
    long heap = Runtime.getRuntime().maxMemory();
    if (bytes > heap / 8 * 7) {
      throw new IllegalStateException(
          "%s would take a heap of %d MB, but it has %d MB; raise -Xmx, or %s"
              .formatted(what, (bytes / 7 * 8) >> 20, heap >> 20, advice));
    }
  }
}
