package org.polyring.gpu;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Engine;
import org.polyring.gpu.internal.engine.SelfTest;
import org.polyring.gpu.internal.shader.U64.Multiplier;
import org.polyring.gpu.internal.vulkan.Driver;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Limits;
import org.polyring.gpu.internal.vulkan.VulkanException;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;

/**
 * A Vulkan device that holds batches of polynomials and computes on them.
 *
 * <p>It takes word and RNS rings modulo x^N + 1 that have an NTT, with N from 16 to 2^17 and primes of
 * up to 61 bits. Every result has the same bits as the processor's.
 *
 * <p>Operations are queued and return at once; a download or {@link #finish()} waits for them. Calls
 * on a device, its batches and its keys may come from any thread, and run one at a time. They throw
 * {@link DeviceException} if the device fails, and {@link IllegalStateException} after a close.
 */
public final class Device implements AutoCloseable {
  private final Object lock = new Object();
  private final Gpu gpu;
  private final Engine engine;
  private boolean closed;

  private Device(Gpu gpu, Engine engine) {
    this.gpu = gpu;
    this.engine = engine;
  }

  /**
   * Opens and tests the best card, or else a software driver.
   *
   * @throws DeviceException if there is no usable device, or it fails the test
   */
  public static Device open() {
    return open("");
  }

  /** As {@link #open()}, among the devices whose name contains this text, in any case. */
  public static Device open(String name) {
    List<Multiplier> multipliers = Boolean.getBoolean("polyring.gpu.halves")
        ? List.of(Multiplier.HALVES)
        : List.of(Multiplier.EXTENDED, Multiplier.HALVES);
    return open(Driver.REAL, name, Limits.WIDEST, multipliers);
  }

  static Device open(Driver driver, String name, Limits limits, List<Multiplier> multipliers) {
    try {
      var gpu = new Gpu(driver, name, limits);
      try {
        return new Device(gpu, SelfTest.firstPassing(gpu, multipliers));
      } catch (RuntimeException e) {
        gpu.close();
        throw e;
      }
    } catch (VulkanException e) {
      throw new DeviceException(e);
    }
  }

  /** The name that the driver gives. */
  public String name() {
    return gpu.name();
  }

  /** Whether the "device" is the processor, which checks results but says nothing about speed. */
  public boolean isSoftware() {
    return gpu.isSoftware();
  }

  /** Copies one or more polynomials of one ring to the device. They may be changed on return. */
  public DeviceBatch upload(List<Poly> polys) {
    Ring ring = ringOf(polys, Poly::ring);
    return new DeviceBatch(this, ring, polys.size()).filledFrom(polys, Poly::array);
  }

  /** As {@link #upload(List)}, in NTT form. */
  public DeviceNttBatch uploadNtt(List<NttPoly> polys) {
    Ring ring = ringOf(polys, NttPoly::ring);
    return new DeviceNttBatch(this, ring, polys.size()).filledFrom(polys, NttPoly::array);
  }

  /** Copies a key of this plan to the device, for the levels that both of them have. */
  public DeviceKey upload(KeySwitch plan, SwitchingKey key) {
    return new DeviceKey(this, plan, key);
  }

  /** A new batch of zeros, also to write results into. */
  public DeviceBatch zero(Ring ring, int size) {
    return new DeviceBatch(this, ring, size).cleared();
  }

  /** A new batch of zeros in NTT form. */
  public DeviceNttBatch zeroNtt(Ring ring, int size) {
    return new DeviceNttBatch(this, ring, size).cleared();
  }

  /** Waits until all queued work is done. Only a timing needs this. */
  public void finish() {
    run(unused -> gpu.finish());
  }

  /**
   * Wipes and frees all memory, that of open batches and keys included, and waits for that. Closing
   * again does nothing.
   */
  @Override
  public void close() {
    synchronized (lock) {
      if (!closed) {
        closed = true;
        gpu.close();
      }
    }
  }

  /** The name, the kind, the memory, and how wide products are computed. */
  @Override
  public String toString() {
    return "%s: %s, %d MiB, %s-bit multiplier"
        .formatted(
            name(),
            isSoftware() ? "software only" : "hardware",
            gpu.limits().memoryBytes() >> 20,
            engine.multiplier() == Multiplier.EXTENDED ? "64" : "32");
  }

  /** The one door to the engine. It starts what the work has queued. */
  <T> T call(Function<Engine, T> work) {
    synchronized (lock) {
      if (closed) {
        throw new IllegalStateException("the device is closed, and its values are gone");
      }
      try {
        gpu.requireWorking();
        T result = work.apply(engine);
        gpu.submit();
        return result;
      } catch (VulkanException e) {
        throw new DeviceException(e);
      }
    }
  }

  void run(Consumer<Engine> work) {
    call(engine -> {
      work.accept(engine);
      return this;
    });
  }

  /** Gives memory back. A closed or lost device has none left to give, and closing never throws. */
  void release(Runnable work) {
    synchronized (lock) {
      try {
        if (!closed) {
          run(unused -> work.run());
        }
      } catch (DeviceException lost) {
        // The next operation reports it.
      }
    }
  }

  private static <P> Ring ringOf(List<P> polys, Function<P, Ring> ringOf) {
    if (polys.isEmpty()) {
      throw new IllegalArgumentException("a batch needs at least one polynomial");
    }
    Ring ring = ringOf.apply(polys.get(0));
    polys.forEach(poly -> ring.require(ringOf.apply(poly), "a polynomial of the batch"));
    return ring;
  }
}
