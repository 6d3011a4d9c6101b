package org.polyring.schemes.internal.sharing;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.ThresholdKey;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.keys.KeySpace;

/** One party's Shamir share of the joint secret, and the keys of its pads. */
public final class RlweThresholdKey implements ThresholdKey {
  private record Fields(long party, Roster roster, Pads pads) implements AutoCloseable {
    @Override
    public void close() {
      pads.close();
    }
  }

  final KeySpace space;
  final Roster roster;
  private final long party;
  private final Pads pads;
  private final NttPoly value;
  private boolean closed;

  /** Takes over the secrets. */
  RlweThresholdKey(KeySpace space, long party, Roster roster, Pads pads, NttPoly value) {
    this.space = space;
    this.party = party;
    this.roster = roster;
    this.pads = pads;
    this.value = value;
  }

  @Override
  public long party() {
    return party;
  }

  @Override
  public Set<Long> parties() {
    return Collections.unmodifiableSet(new TreeSet<>(roster.parties()));
  }

  @Override
  public int threshold() {
    return roster.threshold();
  }

  /** The terms of all those present add up to the mask times the joint secret. */
  synchronized NttPoly term(NttPoly mask, Roster present, byte[] occasion) {
    requireOpen();
    Ring ring = mask.ring();
    int[] points = present.parties().stream().mapToInt(roster::point).toArray();
    NttPoly term = mask.multiply(Shamir.weight(roster.point(party), points, ring.modulus()));
    term.multiply(value.restrict(ring), term);
    pads.cover(term, present.others(party), occasion);
    return term;
  }

  synchronized Sampler sampler(byte[] input) {
    requireOpen();
    return pads.own.sampler(Prf.Use.NOISE, input);
  }

  @Override
  public synchronized void writeTo(OutputStream out) throws IOException {
    requireOpen();
    Header.write(
        out,
        Header.Kind.THRESHOLD_KEY,
        this::writeFields,
        records -> ByteFormat.write(value, records));
  }

  private void writeFields(ByteBuffer fields) {
    fields.putLong(space.parameters.fingerprint()).putLong(party);
    roster.writeTo(fields);
    pads.writeTo(fields, roster.others(party));
  }

  public static RlweThresholdKey read(InputStream in, KeySpace space) throws IOException {
    return Header.read(
        in,
        Header.Kind.THRESHOLD_KEY,
        (fields, version) -> readFields(fields, version, space),
        (fields, records) -> new RlweThresholdKey(
            space,
            fields.party,
            fields.roster,
            fields.pads,
            ByteFormat.readNttPoly(records, RlweKeyPiece.ring(space))));
  }

  private static Fields readFields(ByteBuffer fields, int version, KeySpace space) {
    Checks.range("the format version of a threshold key", version, 2, Header.VERSION);
    space.requireOwn("the threshold key", fields);
    long party = fields.getLong();
    Roster listed = Roster.read(fields, space);
    if (listed.parties().size() != space.parameters.parties()
        || !listed.parties().contains(party)) {
      throw new IllegalArgumentException(
          "the threshold key does not list its owner and all the other parties");
    }
    Roster roster = Roster.of(space, listed.threshold(), listed.parties());
    return new Fields(party, roster, Pads.read(fields, roster.others(party)));
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the threshold key is closed");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    pads.close();
    value.wipe();
    Ring.wipeScratch();
  }

  /** Names the party, and never shows a secret. */
  @Override
  public String toString() {
    return "threshold key of party %016x, for %d of %d parties, under %s"
        .formatted(party, threshold(), roster.parties().size(), space.parameters);
  }
}
