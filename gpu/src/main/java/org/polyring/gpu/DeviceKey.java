package org.polyring.gpu;

import java.util.List;
import java.util.stream.Stream;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Key;
import org.polyring.gpu.internal.engine.Storage;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;

/**
 * A {@link SwitchingKey} on a device.
 *
 * <p>Its methods give what those of the same name in {@link KeySwitch} give, with the plan that it was
 * uploaded with, at the level of x. A result has two entries, and there may be one addend or two.
 * The rules for sizes and for {@code out} are {@link Batch}'s.
 *
 * <p>It comes from {@link Device#upload(KeySwitch, SwitchingKey)}, and takes
 * {@code SwitchingKey.bytes()} on the device. To multiply two batches of CKKS ciphertexts, take
 * {@link DeviceNttBatch#tensor(List, List)}, and give {@link #applyAddAndRescale(DeviceNttBatch,
 * List)} its last part as x and the others as addends.
 */
public final class DeviceKey implements AutoCloseable {
  private final Device device;
  private final KeySwitch plan;
  private final Key key;

  /** Guarded by the device's lock. */
  private boolean closed;

  DeviceKey(Device device, KeySwitch top, SwitchingKey source) {
    this.device = device;
    this.plan = top.atLevel(Math.min(top.outputRing().limbCount(), source.limbCount()));
    plan.require(source);
    this.key = device.call(engine -> Key.upload(engine.card, plan, source, Purpose.SECRETS));
  }

  /** The key's g, which is 1 if it applies no automorphism. */
  public long galoisElement() {
    return key.galoisElement();
  }

  /** The switch of x(X^g), as two new batches. */
  public List<DeviceNttBatch> apply(DeviceNttBatch x) {
    return x.results(x.ring(), x.size(), 2, out -> apply(x, out));
  }

  /** As {@link #apply(DeviceNttBatch)}, into out. */
  public List<DeviceNttBatch> apply(DeviceNttBatch x, List<DeviceNttBatch> out) {
    return run(x, List.of(), x.ring(), out);
  }

  /** The addends plus the switch of x(X^g), as two new batches. */
  public List<DeviceNttBatch> applyAdd(DeviceNttBatch x, List<DeviceNttBatch> addends) {
    return x.results(x.ring(), size(x, addends), 2, out -> applyAdd(x, addends, out));
  }

  /** As {@link #applyAdd(DeviceNttBatch, List)}, into out. */
  public List<DeviceNttBatch> applyAdd(
      DeviceNttBatch x, List<DeviceNttBatch> addends, List<DeviceNttBatch> out) {
    return run(x, oneOrTwo(addends), x.ring(), out);
  }

  /** As {@link #applyAdd(DeviceNttBatch, List)}, with the last limb dropped in the same division. */
  public List<DeviceNttBatch> applyAddAndRescale(DeviceNttBatch x, List<DeviceNttBatch> addends) {
    return x.results(rescaled(x), size(x, addends), 2, out -> applyAddAndRescale(x, addends, out));
  }

  /** As {@link #applyAddAndRescale(DeviceNttBatch, List)}, into out and down to its level. */
  public List<DeviceNttBatch> applyAddAndRescale(
      DeviceNttBatch x, List<DeviceNttBatch> addends, List<DeviceNttBatch> out) {
    Batch.requireEntries(out, 2, "out");
    Ring lower = rescaled(x);
    int limbs = Math.min(lower.limbCount(), out.get(0).ring().limbCount());
    return run(x, oneOrTwo(addends), lower.limbs(0, limbs), out);
  }

  /** Queues the wiping of this key's memory, and gives that back. Closing again does nothing. */
  @Override
  public void close() {
    device.release(() -> {
      closed = true;
      key.release();
    });
  }

  private List<DeviceNttBatch> run(
      DeviceNttBatch x, List<DeviceNttBatch> addends, Ring outRing, List<DeviceNttBatch> out) {
    Batch.requireEntries(out, 2, "out");
    Ring top = plan.outputRing();
    Ring level = top.limbs(0, Math.min(x.ring().limbCount(), top.limbCount()));
    device.run(engine -> {
      List<Storage> in = Batch.operands(device, level, operands(x, addends));
      if (closed) {
        throw new IllegalStateException("the key is closed");
      }
      List<Storage> to = Batch.outputs(device, outRing, size(x, addends), out);
      engine.switchKey(key, in.get(0), in.subList(1, in.size()), to);
    });
    return out;
  }

  private static List<DeviceNttBatch> oneOrTwo(List<DeviceNttBatch> addends) {
    if (addends.isEmpty() || addends.size() > 2) {
      throw new IllegalArgumentException(
          "addends must have 1 or 2 entries, but has " + addends.size());
    }
    return addends;
  }

  private static Ring rescaled(DeviceNttBatch x) {
    if (x.ring().limbCount() == 1) {
      throw new IllegalArgumentException("cannot rescale in " + x.ring() + ", which has one limb");
    }
    return x.ring().limbs(0, x.ring().limbCount() - 1);
  }

  private static int size(DeviceNttBatch x, List<DeviceNttBatch> addends) {
    return Batch.sizeOf(operands(x, addends));
  }

  private static List<DeviceNttBatch> operands(DeviceNttBatch x, List<DeviceNttBatch> addends) {
    return Stream.concat(Stream.of(x), addends.stream()).toList();
  }
}
