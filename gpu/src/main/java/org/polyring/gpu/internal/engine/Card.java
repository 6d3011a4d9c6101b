package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.Order;
import org.polyring.gpu.internal.vulkan.Gpu;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.rns.SwitchingKey;

/** A device that has passed its test, with the arithmetic that it uses, and the constants and plans that it has. */
public final class Card {
  public final Gpu gpu;

  /** For the primes below 2^50. */
  public final Arithmetic arithmetic;

  public final Tables tables;
  private final Map<List<Object>, Division> divisions = new HashMap<>();
  private final Map<List<Object>, KeySwitching> switchings = new HashMap<>();
  private final Map<Integer, int[]> orders = new HashMap<>();

  Card(Gpu gpu, Arithmetic arithmetic) {
    this.gpu = gpu;
    this.arithmetic = arithmetic;
    this.tables = new Tables(gpu, arithmetic);
  }

  /** For work on so many polynomials, with scratch of a purpose. */
  public Slice slice(int count, Purpose purpose) {
    return new Slice(this, 0, count, purpose);
  }

  /** Polynomials with any contents. */
  public Storage allocate(Basis basis, int size, Purpose purpose) {
    return new Storage(gpu, basis, size, purpose);
  }

  /** The {@link Order} of evaluations. */
  public int[] order(int degree) {
    return orders.computeIfAbsent(Integer.numberOfTrailingZeros(degree), Order::indices);
  }

  /** Whether each column of a key does. Then every switch with it takes one turn. */
  public boolean fitsOneBuffer(SwitchingKey key) {
    return key.bytes() / 2 <= gpu.limits().bufferBytes();
  }

  /** A division inverts wide integers on the host, so each is made once. */
  public Division division(Basis whole, int keptLimbs, BigInteger t) {
    return divisions.computeIfAbsent(
        List.of(whole, keptLimbs, t), unused -> Division.ofLastLimbs(whole, keptLimbs, t));
  }

  /** The switch from Q, with the special modulus P. */
  public KeySwitching switching(Basis q, Basis special, int limbsPerDigit) {
    return switchings.computeIfAbsent(
        List.of(q, special, limbsPerDigit),
        unused -> new KeySwitching(q, special, limbsPerDigit, gpu.limits().bufferWords()));
  }
}
