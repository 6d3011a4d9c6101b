package org.polyring.schemes.internal.sharing;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.polyring.ByteFormat;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.schemes.KeyPiece;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.Header;
import org.polyring.schemes.internal.keys.KeySpace;

/** The value of the sender's Shamir polynomial at the recipient's point, and a key for their pads. */
public final class RlweKeyPiece implements KeyPiece {
  /**
   * What is public of a piece.
   *
   * @param roster a hash of the threshold and all the parties
   */
  record Label(long sender, long recipient, int threshold, long roster) {}

  private record Fields(Label label, Prf pad) implements AutoCloseable {
    @Override
    public void close() {
      pad.close();
    }
  }

  final KeySpace space;
  final Label label;
  private final Prf pad;
  private final NttPoly value;
  private boolean closed;

  /** Takes over the secrets. */
  RlweKeyPiece(KeySpace space, Label label, Prf pad, NttPoly value) {
    this.space = space;
    this.label = label;
    this.pad = pad;
    this.value = value;
  }

  /** The ring of pieces and of threshold keys, which serves every level. */
  static Ring ring(KeySpace space) {
    return space.chain.ring(space.chain.topLevel());
  }

  @Override
  public long sender() {
    return label.sender;
  }

  @Override
  public long recipient() {
    return label.recipient;
  }

  /** Adds the value to a sum, and returns a copy of the key of the pads. */
  synchronized Prf addTo(NttPoly sum) {
    requireOpen();
    sum.add(value, sum);
    return pad.copy();
  }

  @Override
  public synchronized void writeTo(OutputStream out) throws IOException {
    requireOpen();
    Header.write(
        out, Header.Kind.KEY_PIECE, this::writeFields, records -> ByteFormat.write(value, records));
  }

  private void writeFields(ByteBuffer fields) {
    fields.putLong(space.parameters.fingerprint()).putLong(label.sender).putLong(label.recipient);
    fields.putChar((char) label.threshold).putLong(label.roster);
    pad.writeTo(fields);
  }

  public static RlweKeyPiece read(InputStream in, KeySpace space) throws IOException {
    return Header.read(
        in,
        Header.Kind.KEY_PIECE,
        (fields, version) -> readFields(fields, version, space),
        (fields, records) -> new RlweKeyPiece(
            space, fields.label, fields.pad, ByteFormat.readNttPoly(records, ring(space))));
  }

  private static Fields readFields(ByteBuffer fields, int version, KeySpace space) {
    Checks.range("the format version of a key piece", version, 2, Header.VERSION);
    space.requireOwn("the key piece", fields);
    var label = new Label(
        fields.getLong(),
        fields.getLong(),
        Roster.requireThreshold(space, fields.getChar()),
        fields.getLong());
    return new Fields(label, Prf.read(fields));
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("the key piece is closed; its sender can make it again");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    pad.close();
    value.wipe();
  }

  /** Names the two parties, and never shows a secret. */
  @Override
  public String toString() {
    return "secret key piece from party %016x for party %016x".formatted(sender(), recipient());
  }
}
