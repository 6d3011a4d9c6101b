package org.polyring.schemes.internal.sharing;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.RlweParameters;
import org.polyring.schemes.Share;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.chain.Chain;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.Storable;

/** A share: groups of polynomials, with their sender and their topic. */
@SuppressWarnings("serial") // No field is written.
public final class RlweShare extends Storable implements Share {
  /** So many polynomials, modulo the primes up to a level and the first few special primes. */
  private record Layout(int level, int specialLimbs, int count) {}

  private record Contents(
      long party, long topic, int floodingBits, Terms terms, List<Layout> layouts) {}

  /** A byte that is no level, and so starts no layout. */
  private static final byte TERMS_FOLLOW = -1;

  private final KeySpace space;
  private final long party;

  /** A hash of what this is a share of. */
  final long topic;

  final int floodingBits;
  final Terms terms;

  /** The polynomials of each key. Those of a group have one ring. */
  final List<List<NttPoly>> groups;

  RlweShare(
      KeySpace space,
      long party,
      long topic,
      int floodingBits,
      Terms terms,
      List<List<NttPoly>> groups) {
    this.space = space;
    this.party = party;
    this.topic = topic;
    this.floodingBits = floodingBits;
    this.terms = terms;
    this.groups = groups;
  }

  @Override
  public RlweParameters parameters() {
    return space.parameters;
  }

  @Override
  public long party() {
    return party;
  }

  @Override
  public void writeTo(OutputStream out) throws IOException {
    Header.write(out, Header.Kind.SHARE, this::writeHeader, this::writeRecords);
  }

  private void writeHeader(ByteBuffer fields) {
    fields.putLong(parameters().fingerprint()).putLong(party).putLong(topic);
    fields.putChar((char) floodingBits);
    if (!terms.equals(Terms.DEFAULT)) {
      terms.writeTo(fields.put(TERMS_FOLLOW));
    }
    groups.forEach(group -> writeLayout(group, fields));
  }

  private void writeRecords(OutputStream out) throws IOException {
    for (List<NttPoly> group : groups) {
      for (NttPoly polynomial : group) {
        ByteFormat.write(polynomial, out);
      }
    }
  }

  private void writeLayout(List<NttPoly> group, ByteBuffer fields) {
    long[] moduli = group.get(0).ring().limbModuli();
    int special = (int) LongStream.of(space.chain.special().primes())
        .filter(p -> LongStream.of(moduli).anyMatch(q -> q == p))
        .count();
    fields.put((byte) space.chain.level(moduli.length - special)).put((byte) special);
    fields.putChar((char) group.size());
  }

  public static RlweShare read(InputStream in, KeySpace space) throws IOException {
    return Header.read(
        in,
        Header.Kind.SHARE,
        (fields, version) -> readHeader(fields, version, space),
        (contents, records) -> readRecords(contents, records, space));
  }

  private static RlweShare readRecords(Contents contents, InputStream in, KeySpace space)
      throws IOException {
    List<List<NttPoly>> groups = new ArrayList<>();
    for (Layout layout : contents.layouts) {
      Ring ring = space.chain.ring(layout.level);
      if (layout.specialLimbs > 0) {
        ring = ring.join(space.chain.plans().special().limbs(0, layout.specialLimbs));
      }
      List<NttPoly> group = new ArrayList<>();
      while (group.size() < layout.count) {
        group.add(ByteFormat.readNttPoly(in, ring));
      }
      groups.add(group);
    }
    return new RlweShare(
        space, contents.party, contents.topic, contents.floodingBits, contents.terms, groups);
  }

  private static Contents readHeader(ByteBuffer fields, int version, KeySpace space) {
    space.requireOwn("the share", fields);
    long party = fields.getLong(), topic = fields.getLong();
    int floodingBits = Checks.range("floodingBits", fields.getChar(), 0, Flooding.MAX_BITS);
    Terms terms = version > 1 ? readTerms(fields, space) : Terms.DEFAULT;
    List<Layout> layouts = new ArrayList<>();
    while (fields.hasRemaining()) {
      layouts.add(readLayout(fields, space.chain));
    }
    return new Contents(party, topic, floodingBits, terms, layouts);
  }

  private static Terms readTerms(ByteBuffer fields, KeySpace space) {
    if (!fields.hasRemaining() || fields.get(fields.position()) != TERMS_FOLLOW) {
      return Terms.DEFAULT;
    }
    fields.get();
    Terms terms = Terms.read(fields, space);
    if (terms.equals(Terms.DEFAULT)) {
      throw new IllegalArgumentException(
          "the share announces parties or a recipient, and has neither");
    }
    return terms;
  }

  private static Layout readLayout(ByteBuffer fields, Chain chain) {
    int specials = chain.special().primes().length;
    return new Layout(
        chain.requireLevel(fields.get()),
        Checks.range("the number of special primes", Byte.toUnsignedInt(fields.get()), 0, specials),
        Checks.range(
            "the size of a group", fields.getChar(), 1, 2 * chain.limbs(chain.topLevel())));
  }

  @Override
  public String toString() {
    return "share of party %016x under %s".formatted(party, parameters());
  }
}
