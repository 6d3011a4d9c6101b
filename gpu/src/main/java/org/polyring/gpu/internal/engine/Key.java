package org.polyring.gpu.internal.engine;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.gpu.internal.field.Basis;
import org.polyring.gpu.internal.kernel.Order;
import org.polyring.gpu.internal.vulkan.Purpose;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;

/**
 * A switching key on the device, as {@link KeyProduct} reads it.
 *
 * @param columns two batches, each with a polynomial for every digit, in the limbs of Q and then P
 * @param t the plaintext modulus that divisions preserve, or 1
 */
public record Key(
    List<Storage> columns, Basis special, int limbsPerDigit, BigInteger t, long galoisElement) {
  /** Copies the part of a key that a plan uses. */
  public static Key upload(Card card, KeySwitch plan, SwitchingKey key, Purpose purpose) {
    Ring ring = plan.extendedRing();
    Basis basis = Basis.of(ring);
    card.tables.prepare(basis);
    List<List<NttPoly>> rows = key.rows().subList(0, plan.digitCount());
    int[] order = Order.indicesBefore(key.galoisElement(), basis.logDegree());
    List<Storage> columns = new ArrayList<>();
    try {
      for (int c = 0; c < 2; c++) {
        int column = c;
        columns.add(card.allocate(basis, rows.size(), purpose));
        List<NttPoly> entries =
            rows.stream().map(row -> row.get(column).restrict(ring)).toList();
        columns.get(c).upload(entries, order);
      }
    } catch (RuntimeException e) {
      columns.forEach(Storage::release);
      throw e;
    }
    return new Key(
        columns,
        basis.limbs(plan.outputRing().limbCount(), basis.limbs()),
        limbsPerDigit(plan),
        plan.modDown().plaintextModulus(),
        key.galoisElement());
  }

  /** The first digit's gadget is a multiple of every prime of Q outside its group. */
  private static int limbsPerDigit(KeySwitch plan) {
    BigInteger gadget = plan.gadget().get(0);
    return (int) LongStream.of(plan.outputRing().limbModuli())
        .filter(q -> gadget.mod(BigInteger.valueOf(q)).signum() != 0)
        .count();
  }

  public long words() {
    return 2L * columns.get(0).size * columns.get(0).basis.words();
  }

  public void release() {
    columns.forEach(Storage::release);
  }
}
