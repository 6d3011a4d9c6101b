package org.polyring.schemes.internal.sharing;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.polyring.NttPoly;
import org.polyring.sampling.Sampler;

/**
 * One party's keys for the pads that cover its shares.
 *
 * <p>A bare share is the party's key times a weight that depends on who is present. Two of them, for
 * one ciphertext and different parties, give the key away however wide their noise is. So party i adds
 * F(k_ij) - F(k_ji) for each other party j present, where F is pseudorandom in the occasion. These
 * cancel in the sum of all the shares, and anything less looks uniform (Colin de Verdière, Passelègue
 * and Stehlé, "On threshold fully homomorphic encryption with synchronized decryptors", 2026).
 */
final class Pads implements AutoCloseable {
  /** Known to this party alone. Each k_ij is derived from it. */
  final Prf own;

  /** Each k_ji, by the name of j. */
  private final Map<Long, Prf> received = new HashMap<>();

  /** Takes over the key. */
  Pads(Prf own) {
    this.own = own;
  }

  /** The k_ij to send to another party. */
  Prf keyFor(long other) {
    return own.derive(
        Prf.Use.PAIR, ByteBuffer.allocate(Long.BYTES).putLong(other).array());
  }

  /** Takes over the k_ji that another party has sent. */
  void receive(long other, Prf key) {
    received.put(other, key);
  }

  /** Adds the pads that this party has with some others. */
  void cover(NttPoly term, List<Long> others, byte[] occasion) {
    NttPoly pad = term.ring().zeroNtt();
    for (long other : others) {
      try (Prf sent = keyFor(other);
          Sampler plus = sent.sampler(Prf.Use.PAD, occasion);
          Sampler minus = keyFrom(other).sampler(Prf.Use.PAD, occasion)) {
        term.add(plus.uniform(pad), term);
        term.subtract(minus.uniform(pad), term);
      }
    }
    pad.wipe();
  }

  private Prf keyFrom(long other) {
    return Objects.requireNonNull(received.get(other));
  }

  void writeTo(ByteBuffer fields, List<Long> others) {
    own.writeTo(fields);
    others.forEach(other -> keyFrom(other).writeTo(fields));
  }

  static Pads read(ByteBuffer fields, List<Long> others) {
    if (fields.remaining() < Prf.KEY_BYTES * (1 + others.size())) {
      throw new BufferUnderflowException(); // Before a key is copied that nobody would wipe.
    }
    var pads = new Pads(Prf.read(fields));
    others.forEach(other -> pads.receive(other, Prf.read(fields)));
    return pads;
  }

  @Override
  public void close() {
    own.close();
    received.values().forEach(Prf::close);
  }
}
