package org.polyring.schemes;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.Serial;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;

/**
 * What one party sends to the others, in a round of key generation or to decrypt a ciphertext. It
 * knows its sender and its purpose, and is refused for any other. Immutable and thread-safe.
 */
@SuppressWarnings("serial") // No field is written: SerialForm stands in.
public final class Share implements Serializable {
  @Serial
  private static final long serialVersionUID = 1;

  /** So many polynomials, modulo the primes up to a level and the first few special primes. */
  private record Layout(int level, int specialLimbs, int count) {}

  private record Contents(long party, long topic, int floodingBits, List<Layout> layouts) {}

  private final RlweParameters parameters;
  private final long party;

  /** A hash of what this is a share of. */
  private final long topic;

  final int floodingBits;

  /** The polynomials of each key. Those of a group have one ring. */
  final List<List<NttPoly>> groups;

  Share(
      RlweParameters parameters,
      long party,
      long topic,
      int floodingBits,
      List<List<NttPoly>> groups) {
    this.parameters = parameters;
    this.party = party;
    this.topic = topic;
    this.floodingBits = floodingBits;
    this.groups = groups;
  }

  /** The fingerprint of the sender's secret key. */
  public long party() {
    return party;
  }

  /** Checks that there is one share of each party on a topic, and names the sum of their secrets. */
  static long jointFingerprint(
      RlweParameters parameters, List<Share> shares, long topic, String purpose) {
    long senders = shares.stream().mapToLong(Share::party).distinct().count();
    if (shares.size() != parameters.parties() || senders != shares.size()) {
      throw new IllegalArgumentException(
          "there are %d shares from %d parties, but each of the %d parties must give one"
              .formatted(shares.size(), senders, parameters.parties()));
    }
    long joint = 0;
    for (Share share : shares) {
      parameters.requireOwn("a share", share.parameters);
      if (share.topic != topic) {
        throw new IllegalArgumentException(
            "the share of party %016x was not made for %s".formatted(share.party, purpose));
      }
      joint ^= share.party;
    }
    return joint;
  }

  /** The sum over the shares of one group, which has so many polynomials of this ring. */
  static List<NttPoly> sum(List<Share> shares, int group, Ring ring, int count) {
    List<NttPoly> sums = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      NttPoly sum = ring.zeroNtt();
      for (Share share : shares) {
        if (group >= share.groups.size() || share.groups.get(group).size() != count) {
          throw new IllegalArgumentException(
              "the share of party %016x lacks polynomials".formatted(share.party));
        }
        sum.add(share.groups.get(group).get(i), sum);
      }
      sums.add(sum);
    }
    return sums;
  }

  /** Writes this share, and neither flushes nor closes the stream. */
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.SHARE, fields -> {
      fields.putLong(parameters.fingerprint()).putLong(party).putLong(topic);
      fields.putChar((char) floodingBits);
      groups.forEach(group -> writeLayout(group, fields));
    });
    for (List<NttPoly> group : groups) {
      for (NttPoly polynomial : group) {
        ByteFormat.write(polynomial, out);
      }
    }
  }

  private void writeLayout(List<NttPoly> group, ByteBuffer fields) {
    long[] moduli = group.get(0).ring().limbModuli();
    int level = 0;
    while (level < Math.min(moduli.length - 1, parameters.topLevel())
        && moduli[level + 1] == parameters.prime(level + 1)) {
      level++;
    }
    fields.put((byte) level).put((byte) (moduli.length - level - 1)).putChar((char) group.size());
  }

  static Share read(InputStream in, RlweParameters parameters) throws IOException {
    Contents contents =
        Header.read(in, Header.Kind.SHARE, fields -> readHeader(fields, parameters));
    List<List<NttPoly>> groups = new ArrayList<>();
    for (Layout layout : contents.layouts) {
      Ring ring = parameters.ring(layout.level);
      if (layout.specialLimbs > 0) {
        ring = ring.join(parameters.chain().special().limbs(0, layout.specialLimbs));
      }
      List<NttPoly> group = new ArrayList<>();
      while (group.size() < layout.count) {
        group.add(ByteFormat.readNttPoly(in, ring));
      }
      groups.add(group);
    }
    return new Share(parameters, contents.party, contents.topic, contents.floodingBits, groups);
  }

  private static Contents readHeader(ByteBuffer fields, RlweParameters parameters) {
    parameters.requireOwn("the share", fields);
    Contents contents = new Contents(
        fields.getLong(),
        fields.getLong(),
        Checks.range("floodingBits", fields.getChar(), 0, Flooding.MAX_BITS),
        new ArrayList<>());
    int specials = parameters.specialPrimes().length;
    while (fields.hasRemaining()) {
      contents.layouts.add(new Layout(
          parameters.requireLevel(fields.get()),
          Checks.range(
              "the number of special primes", Byte.toUnsignedInt(fields.get()), 0, specials),
          Checks.range(
              "the size of a group", fields.getChar(), 1, 2 * (parameters.topLevel() + 1))));
    }
    return contents;
  }

  @Serial
  private Object writeReplace() {
    return new SerialForm(parameters, this);
  }

  @Serial
  private void readObject(ObjectInputStream in) throws InvalidObjectException {
    throw SerialForm.bypassed();
  }

  @Override
  public String toString() {
    return "share of party %016x under %s".formatted(party, parameters);
  }
}
