package org.polyring.gpu;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.gpu.internal.engine.Batches;
import org.polyring.gpu.internal.engine.Card;
import org.polyring.gpu.internal.engine.Door;
import org.polyring.gpu.internal.engine.SelfTest;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.resident.Residents;
import org.polyring.gpu.internal.scheme.CardEngine;
import org.polyring.gpu.internal.torus.CardLookups;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Meter;
import org.polyring.gpu.internal.vulkan.Settings;
import org.polyring.gpu.internal.vulkan.VulkanException;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.internal.engine.Engines;
import org.polyring.schemes.internal.lookup.LookupEngines;

/**
 * A Vulkan device. Given to a scheme's {@code evaluator}, it runs whole encrypted programs, and their
 * ciphertexts move to it and back by themselves. Below the schemes, it computes on batches of polynomials.
 *
 * <p>It takes rings modulo x^N + 1 that have an NTT, with N from 16 to 2^17 and primes of up to 61 bits.
 * Every result on them has the same bits as the processor's.
 *
 * <p>Operations are queued and return at once; reading a result or {@link #finish()} waits for them. Calls
 * may come from any thread, and run one at a time. They throw {@link DeviceException} if the device fails,
 * and {@link IllegalStateException} after a close.
 *
 * <p>The host also waits when memory is short, and when it is 64 MiB of uploads or 1,024
 * submissions ahead. A kernel's first use waits for the driver to compile it.
 *
 * <p>A result stays on the device until it is decrypted, stored or asked for its polynomials. It is
 * freed once it is unreachable, or a step writes over it. After {@code polynomials()} the caller
 * might write to a ciphertext at any time, so it is sent again at each use. A ciphertext may pass
 * to another device, or to an evaluator on the processor.
 *
 * <p>When the memory is full, what was used longest ago leaves it, and results go to the heap.
 * Before that, the library calls {@code System.gc()} if much of the memory may hold garbage. The
 * largest step must fit: about 50 polynomials, or more if a key has over six digits. Twiddles take
 * up to 16·N bytes a prime, and stay until the device closes.
 *
 * <p>Ciphertexts and evaluation keys are public, so they are never wiped. Memory that held
 * plaintexts, matrices, scalars or batches is zeroed before the driver gets it back, and on the
 * host soon after a transfer ends. A lost device takes no commands, so its memory cannot be wiped.
 *
 * <p>The system property {@code polyring.gpu.arithmetic} chooses {@code integers} or
 * {@code doubles} for primes below 2^50, in place of the faster one. Its value
 * {@code split-doubles} checks the kernels of {@code doubles} on a software driver.
 */
public final class Device implements Accelerator {
  private final Card card;
  private final Door door;
  private final Residents residents;

  private Device(Card card) {
    this.card = card;
    this.door = new Door(card, DeviceException::new);
    this.residents = new Residents(card.gpu);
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
    String asked = System.getProperty("polyring.gpu.arithmetic", "");
    List<Arithmetic> candidates = Stream.of(
            Arithmetic.INTEGERS, Arithmetic.DOUBLES, Arithmetic.SPLIT_DOUBLES)
        .filter(kind ->
            asked.isEmpty() ? kind != Arithmetic.SPLIT_DOUBLES : kind.toString().equals(asked))
        .toList();
    if (candidates.isEmpty()) {
      throw new IllegalArgumentException(
          "polyring.gpu.arithmetic is \"%s\", but must be integers, doubles or split-doubles"
              .formatted(asked));
    }
    return open(Settings.of(name), candidates);
  }

  static Device open(Settings settings, List<Arithmetic> candidates) {
    try {
      var gpu = new Gpu(settings);
      try {
        Card card = SelfTest.fastestPassing(gpu, candidates);
        if (settings.rehearses()) {
          gpu.discardWork();
        }
        return new Device(card);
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
    return card.gpu.name();
  }

  /** Whether the "device" is the processor, which checks results but says nothing about speed. */
  public boolean isSoftware() {
    return card.gpu.isSoftware();
  }

  /** Copies one or more polynomials of one ring to the device. They may be changed on return. */
  public DeviceBatch upload(List<Poly> polys) {
    Ring ring = ringOf(polys, Poly::ring);
    return new DeviceBatch(this, ring, polys.size()).filledFrom(polys);
  }

  /** As {@link #upload(List)}, in NTT form. */
  public DeviceNttBatch uploadNtt(List<NttPoly> polys) {
    Ring ring = ringOf(polys, NttPoly::ring);
    return new DeviceNttBatch(this, ring, polys.size()).filledFrom(polys);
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
    door.run(unused -> card.gpu.finish());
  }

  /** Runs some work, waits until the device has done it, and tells what it cost. Other threads' calls count too. */
  public Profile profile(Runnable work) {
    var meter = new Meter();
    finish();
    door.run(unused -> card.gpu.meter(meter));
    long nanos = System.nanoTime();
    try {
      work.run();
      nanos = System.nanoTime() - nanos;
    } finally {
      door.release(() -> card.gpu.meter(null));
    }
    finish();
    return Profile.of(meter, nanos);
  }

  @Override
  public <T> T unwrap(Class<T> type) {
    Engines rings = (workspace, keys) -> new CardEngine(door, residents, workspace, keys);
    LookupEngines lookups = key -> new CardLookups(door, residents, key);
    return Stream.of(rings, lookups)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("a device has no " + type.getName()));
  }

  /**
   * Brings the ciphertexts that are still reachable to the host. Then it frees all memory, that of open
   * batches and keys included, and wipes what held anything but ciphertexts. Closing again does nothing.
   */
  @Override
  public void close() {
    door.close(residents::saveAll);
  }

  /** The name, the kind, the memory, and the arithmetic of primes below 2^50. */
  @Override
  public String toString() {
    return "%s: %s, %d MiB, narrow primes in %s"
        .formatted(
            name(),
            isSoftware() ? "software only" : "hardware",
            card.gpu.limits().memoryBytes() >> 20,
            card.arithmetic);
  }

  <T> T call(Function<Batches, T> work) {
    return door.call(unused -> work.apply(new Batches(card)));
  }

  void run(Consumer<Batches> work) {
    door.run(unused -> work.accept(new Batches(card)));
  }

  /** Gives memory back and starts its wiping. It never throws. */
  void release(Runnable work) {
    door.release(() -> {
      work.run();
      card.gpu.submit();
    });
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
