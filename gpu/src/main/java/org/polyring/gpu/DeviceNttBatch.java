package org.polyring.gpu;

import java.util.List;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Batches;
import org.polyring.gpu.internal.kernel.Elementwise;

/** A batch in NTT form: on the device, what a list of {@link NttPoly} is on the host. */
public final class DeviceNttBatch extends Batch<DeviceNttBatch> {
  DeviceNttBatch(Device device, Ring ring, int size) {
    super(device, ring, size);
  }

  /**
   * The product of two batches of ciphertexts, in one pass: from (a0, a1) and (b0, b1), three new
   * batches (a0·b0, a0·b1 + a1·b0, a1·b1).
   */
  public static List<DeviceNttBatch> tensor(List<DeviceNttBatch> a, List<DeviceNttBatch> b) {
    List<DeviceNttBatch> parts = parts(a, b);
    return a.get(0).results(a.get(0).ring(), sizeOf(parts), 3, out -> tensor(a, b, out));
  }

  /** As {@link #tensor(List, List)}, into out. */
  public static List<DeviceNttBatch> tensor(
      List<DeviceNttBatch> a, List<DeviceNttBatch> b, List<DeviceNttBatch> out) {
    List<DeviceNttBatch> parts = parts(a, b);
    requireEntries(out, 3, "out");
    a.get(0).elementwise(Elementwise.TENSOR, parts, out);
    return out;
  }

  /** The same values in coefficient form. */
  public DeviceBatch toCoefficients() {
    return new DeviceBatch(device, ring(), size()).filledBy(this::toCoefficients);
  }

  /** As {@link #toCoefficients()}, into out. */
  public DeviceBatch toCoefficients(DeviceBatch out) {
    return into(ring(), out, Batches::inverse);
  }

  /** Waits for the queued work, and returns copies of the polynomials. */
  public List<NttPoly> download() {
    return download(ring()::zeroNtt);
  }

  @Override
  DeviceNttBatch self() {
    return this;
  }

  @Override
  boolean isNtt() {
    return true;
  }

  @Override
  DeviceNttBatch allocate(Ring ring, int size) {
    return new DeviceNttBatch(device, ring, size);
  }

  private static List<DeviceNttBatch> parts(List<DeviceNttBatch> a, List<DeviceNttBatch> b) {
    requireEntries(a, 2, "a");
    requireEntries(b, 2, "b");
    return Stream.concat(a.stream(), b.stream()).toList();
  }
}
