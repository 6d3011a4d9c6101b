package org.polyring.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntSupplier;
import org.polyring.gpu.internal.vulkan.Driver;

/** The real driver, whose calls are listed, and some of them answered without being made. */
final class WatchedDriver implements Driver {
  static final int OUT_OF_HOST_MEMORY = -1,
      OUT_OF_DEVICE_MEMORY = -2,
      DEVICE_LOST = -4,
      UNKNOWN = -13;

  final List<String> calls = new ArrayList<>();
  private String faulty = "";
  private int result;
  private int times;

  /** The next calls of this name do nothing but return the result. */
  WatchedDriver answer(String name, int result, int times) {
    this.faulty = name;
    this.result = result;
    this.times = times;
    return this;
  }

  int count(String name) {
    return Collections.frequency(calls, name);
  }

  @Override
  public int invoke(String name, IntSupplier call) {
    calls.add(name);
    return name.equals(faulty) && times-- > 0 ? result : call.getAsInt();
  }
}
