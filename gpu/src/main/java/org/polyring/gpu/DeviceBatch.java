package org.polyring.gpu;

import java.util.List;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Batches;

/** A batch in coefficient form: on the device, what a list of {@link Poly} is on the host. */
public final class DeviceBatch extends Batch<DeviceBatch> {
  DeviceBatch(Device device, Ring ring, int size) {
    super(device, ring, size);
  }

  /** The same values in NTT form. */
  public DeviceNttBatch toNtt() {
    return new DeviceNttBatch(device, ring(), size()).filledBy(this::toNtt);
  }

  /** As {@link #toNtt()}, into out. */
  public DeviceNttBatch toNtt(DeviceNttBatch out) {
    return into(ring(), out, Batches::forward);
  }

  /** Waits for the queued work, and returns copies of the polynomials. */
  public List<Poly> download() {
    return download(ring()::zero);
  }

  @Override
  DeviceBatch self() {
    return this;
  }

  @Override
  boolean isNtt() {
    return false;
  }

  @Override
  DeviceBatch allocate(Ring ring, int size) {
    return new DeviceBatch(device, ring, size);
  }
}
