package org.polyring.gpu;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.KeySwitching;
import org.polyring.gpu.internal.engine.Storage;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;

/**
 * A {@link SwitchingKey} on a device.
 *
 * <p>Its methods give what those of the same name in {@link KeySwitch} give, with the plan that it was
 * uploaded with, at the level of x. A result has two entries, and there may be one addend or two.
 * The rules for sizes and for {@code out} are {@link Batch}'s.
 */
public final class DeviceKey implements AutoCloseable {
  private final Device device;
  private final KeySwitch plan;
  private final int limbsPerDigit;
  private final long galoisElement;
  private final List<DeviceNttBatch> columns;

  DeviceKey(Device device, KeySwitch top, SwitchingKey key) {
    this.device = device;
    this.plan = top.atLevel(Math.min(top.outputRing().limbCount(), key.limbCount()));
    this.galoisElement = key.galoisElement();
    plan.require(key);
    // The first digit's gadget is a multiple of every prime of Q outside its group.
    BigInteger gadget = plan.gadget().get(0);
    this.limbsPerDigit = (int) LongStream.of(plan.outputRing().limbModuli())
        .filter(q -> gadget.mod(BigInteger.valueOf(q)).signum() != 0)
        .count();
    List<List<NttPoly>> rows = key.rows().subList(0, plan.digitCount());
    DeviceNttBatch bodies = upload(rows, 0);
    try {
      columns = List.of(bodies, upload(rows, 1));
    } catch (RuntimeException e) {
      bodies.close();
      throw e;
    }
  }

  private DeviceNttBatch upload(List<List<NttPoly>> rows, int column) {
    return device.uploadNtt(
        rows.stream().map(row -> row.get(column).restrict(plan.extendedRing())).toList());
  }

  /** The key's g, which is 1 if it applies no automorphism. */
  public long galoisElement() {
    return galoisElement;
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
    columns.forEach(Batch::close);
  }

  private List<DeviceNttBatch> run(
      DeviceNttBatch x, List<DeviceNttBatch> addends, Ring outRing, List<DeviceNttBatch> out) {
    Batch.requireEntries(out, 2, "out");
    Ring top = plan.outputRing();
    Ring level = top.limbs(0, Math.min(x.ring().limbCount(), top.limbCount()));
    device.run(engine -> {
      List<Storage> in = Batch.operands(device, level, operands(x, addends));
      var key = new KeySwitching.Key(
          Batch.storages(device, columns.get(0).ring(), columns, "the key"),
          plan.extendedRing().limbCount() - top.limbCount(),
          limbsPerDigit,
          plan.modDown().plaintextModulus(),
          galoisElement);
      List<Storage> to = Batch.outputs(device, outRing, size(x, addends), out);
      KeySwitching.apply(engine, key, in.get(0), in.subList(1, in.size()), to);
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
