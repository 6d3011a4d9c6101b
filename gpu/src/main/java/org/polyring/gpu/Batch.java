package org.polyring.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.polyring.Ring;
import org.polyring.RingElement;
import org.polyring.gpu.internal.engine.Batches;
import org.polyring.gpu.internal.engine.Storage;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.Elementwise;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.rns.Rescale;

/**
 * Polynomials of one ring on a {@link Device}: what both forms have in common.
 *
 * <p>An operation acts on each position of its batches, which have one size; an operand of size 1
 * serves every position. It returns a new batch, which the caller closes, or writes into {@code out},
 * which may be an operand, and returns that. A call refused for its arguments leaves {@code out} as it
 * was.
 *
 * <p>Writing into {@code out} is faster, since closing a batch costs a pass over its memory. A
 * batch takes 8·N bytes for each limb and polynomial. One that is larger than a buffer or a
 * dispatch is worked on in slices. But one polynomial, and one ring's twiddles, must fit a buffer:
 * 1 GiB, or the device's limit if that is less.
 *
 * @param <B> the form
 */
public abstract sealed class Batch<B extends Batch<B>> implements AutoCloseable
    permits DeviceBatch, DeviceNttBatch {
  final Device device;
  private final Ring ring;
  private final int size;
  private final Storage storage;

  /** Guarded by the device's lock. */
  private boolean closed;

  /** Takes memory with any contents. */
  Batch(Device device, Ring ring, int size) {
    if (size < 1) {
      throw new IllegalArgumentException("size is " + size + ", but must be at least 1");
    }
    Basis basis = Basis.of(ring);
    this.device = device;
    this.ring = ring;
    this.size = size;
    this.storage = device.call(engine -> engine.card.allocate(basis, size, Purpose.SECRETS));
  }

  /** The ring of the polynomials. */
  public final Ring ring() {
    return ring;
  }

  /** The number of polynomials. */
  public final int size() {
    return size;
  }

  /** this + b. */
  public final B add(B b) {
    return result(out -> add(b, out), b);
  }

  /** As {@link #add(Batch)}, into out. */
  public final B add(B b, B out) {
    return elementwise(Elementwise.ADD, List.of(self(), b), out);
  }

  /** this - b. */
  public final B subtract(B b) {
    return result(out -> subtract(b, out), b);
  }

  /** As {@link #subtract(Batch)}, into out. */
  public final B subtract(B b, B out) {
    return elementwise(Elementwise.SUBTRACT, List.of(self(), b), out);
  }

  /** -this. */
  public final B negate() {
    return result(this::negate);
  }

  /** As {@link #negate()}, into out. */
  public final B negate(B out) {
    return elementwise(Elementwise.NEGATE, List.of(self()), out);
  }

  /** The ring product. In coefficient form it costs three transforms. */
  public final B multiply(B b) {
    return result(out -> multiply(b, out), b);
  }

  /** As {@link #multiply(Batch)}, into out. */
  public final B multiply(B b, B out) {
    return product(Elementwise.MULTIPLY, List.of(self(), b), out);
  }

  /** this·b + c. */
  public final B multiplyAdd(B b, B c) {
    return result(out -> multiplyAdd(b, c, out), b, c);
  }

  /** As {@link #multiplyAdd(Batch, Batch)}, into out. */
  public final B multiplyAdd(B b, B c, B out) {
    return product(Elementwise.MULTIPLY_ADD, List.of(self(), b, c), out);
  }

  /** This with x replaced by x^g, for an odd g. */
  public final B automorphism(long g) {
    return result(out -> automorphism(g, out));
  }

  /** As {@link #automorphism(long)}, into out. */
  public final B automorphism(long g, B out) {
    if (g % 2 == 0) {
      throw new IllegalArgumentException(
          "g is %d, but must be odd; Rotations.element gives the g of a step".formatted(g));
    }
    return into(ring, out, (engine, in, to) -> engine.automorphism(g, isNtt(), in, to));
  }

  /** The centred coefficients in another ring of this degree, as by {@code BasisExtension}. */
  public final B extend(Ring to) {
    return result(to, size, this::extend);
  }

  /** As {@link #extend(Ring)}, into out and its ring. */
  public final B extend(B out) {
    if (out.ring().degree() != ring.degree()) {
      throw new IllegalArgumentException(
          "the rings must have one degree, but are %s and %s".formatted(ring, out.ring()));
    }
    return into(out.ring(), out, (engine, in, to) -> engine.extend(isNtt(), in, to));
  }

  /** What the plan, which must be for this ring, makes of each polynomial. */
  public final B rescale(Rescale plan) {
    return result(plan.outputRing(), size, out -> rescale(plan, out));
  }

  /** As {@link #rescale(Rescale)}, into out. */
  public final B rescale(Rescale plan, B out) {
    Ring kept = plan.outputRing();
    int limbs = kept.limbCount();
    if (limbs >= ring.limbCount()
        || !ring.limbs(0, limbs).equals(kept)
        || !ring.limbs(limbs, ring.limbCount()).modulus().equals(plan.divisor())) {
      throw new IllegalArgumentException("the batch is in %s, but the plan divides by %d into %s"
          .formatted(ring, plan.divisor(), kept));
    }
    return into(
        kept, out, (engine, in, to) -> engine.rescale(plan.plaintextModulus(), isNtt(), in, to));
  }

  /** Queues the wiping of this batch's memory, and gives that back. Closing again does nothing. */
  @Override
  public final void close() {
    device.release(() -> {
      closed = true;
      storage.release();
    });
  }

  /** The size and the ring, but no coefficient. */
  @Override
  public final String toString() {
    return "%s[%d in %s]".formatted(getClass().getSimpleName(), size, ring);
  }

  abstract B self();

  abstract boolean isNtt();

  /** A batch of this form on this device, with any contents. */
  abstract B allocate(Ring ring, int size);

  interface Unary {
    void run(Batches engine, Storage in, Storage out);
  }

  /** Runs an operation from this batch into one that must be in the given ring. */
  final <C extends Batch<C>> C into(Ring outRing, C out, Unary operation) {
    device.run(engine -> {
      Storage in = operands(device, ring, List.of(this)).get(0);
      operation.run(engine, in, outputs(device, outRing, size, List.of(out)).get(0));
    });
    return out;
  }

  private B product(Elementwise op, List<B> operands, B out) {
    if (isNtt()) {
      return elementwise(op, operands, out);
    }
    device.run(engine -> {
      List<Storage> in = operands(device, ring, operands);
      Storage to = outputs(device, ring, sizeOf(operands), List.of(out)).get(0);
      engine.product(in.get(0), in.get(1), in.subList(2, in.size()), to);
    });
    return out;
  }

  private B elementwise(Elementwise op, List<B> operands, B out) {
    elementwise(op, operands, List.of(out));
    return out;
  }

  final void elementwise(Elementwise op, List<B> operands, List<B> out) {
    device.run(engine -> {
      var batches = new ArrayList<>(operands(device, ring, operands));
      batches.addAll(outputs(device, ring, sizeOf(operands), out));
      engine.elementwise(op, batches);
    });
  }

  private B result(Consumer<B> fill, Batch<?>... others) {
    return result(ring, Stream.of(others).mapToInt(Batch::size).reduce(size, Math::max), fill);
  }

  private B result(Ring in, int count, Consumer<B> fill) {
    return allocate(in, count).filledBy(fill);
  }

  /** Several new batches, which are closed again if one of them or the operation fails. */
  final List<B> results(Ring in, int count, int batches, Consumer<List<B>> fill) {
    var all = new ArrayList<B>();
    try {
      while (all.size() < batches) {
        all.add(allocate(in, count));
      }
      fill.accept(all);
      return List.copyOf(all);
    } catch (RuntimeException e) {
      all.forEach(Batch::close);
      throw e;
    }
  }

  /** Has an operation write this new batch, and closes it if that fails. */
  final B filledBy(Consumer<B> fill) {
    try {
      fill.accept(self());
      return self();
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  final B cleared() {
    return filledBy(unused -> device.run(engine -> storage.clear()));
  }

  final B filledFrom(List<? extends RingElement> polys) {
    return filledBy(unused -> device.run(engine -> storage.upload(polys, order(engine))));
  }

  final <P extends RingElement> List<P> download(Supplier<P> zero) {
    return device.call(engine -> {
      Storage source = operands(device, ring, List.of(this)).get(0);
      List<P> polys = Stream.generate(zero).limit(size).toList();
      source.download(polys, order(engine));
      return polys;
    });
  }

  private int @Nullable [] order(Batches engine) {
    return isNtt() ? engine.card.order(ring.degree()) : null;
  }

  static int sizeOf(List<? extends Batch<?>> operands) {
    return operands.stream().mapToInt(Batch::size).max().orElseThrow();
  }

  /** The memory of operands that are usable together. Needs the device's lock. */
  static List<Storage> operands(Device device, Ring ring, List<? extends Batch<?>> operands) {
    int size = sizeOf(operands);
    for (Batch<?> operand : operands) {
      if (operand.size != size && operand.size != 1) {
        throw new IllegalArgumentException(
            "operands must have one size, or size 1, but have %d and %d"
                .formatted(size, operand.size));
      }
    }
    return storages(device, ring, operands, "an operand");
  }

  /** The same for outputs. */
  static List<Storage> outputs(Device device, Ring ring, int size, List<? extends Batch<?>> out) {
    for (Batch<?> batch : out) {
      if (batch.size != size) {
        throw new IllegalArgumentException(
            "out has size %d, but must have %d".formatted(batch.size, size));
      }
    }
    if (out.stream().distinct().count() < out.size()) {
      throw new IllegalArgumentException("the entries of out must be different batches");
    }
    return storages(device, ring, out, "out");
  }

  static void requireEntries(List<?> list, int count, String what) {
    if (list.size() != count) {
      throw new IllegalArgumentException(
          "%s must have %d entries, but has %d".formatted(what, count, list.size()));
    }
  }

  private static List<Storage> storages(
      Device device, Ring ring, List<? extends Batch<?>> batches, String what) {
    var storages = new ArrayList<Storage>();
    for (Batch<?> batch : batches) {
      if (batch.device != device) {
        throw new IllegalArgumentException(what + " is on another device; download and upload it");
      }
      if (batch.closed) {
        throw new IllegalStateException(what + " is closed");
      }
      ring.require(batch.ring, what);
      storages.add(batch.storage);
    }
    return storages;
  }
}
