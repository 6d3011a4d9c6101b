package org.polyring.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The first section of every record: what it holds, and 16 bytes of fields that depend on that. */
public enum Envelope {
  RING(1, "a ring", "readRing"),
  COEFFICIENTS(1, "coefficients", "readPoly"),
  EVALUATIONS(1, "evaluations", "readNttPoly"),
  PREPARED_POLY(2, "a prepared polynomial", "readPreparedPoly"),
  PREPARED_MATRIX(2, "a prepared matrix", "readPreparedMatrix"),
  COMPACT_POLY(2, "a compact polynomial", "readCompactPoly"),
  SWITCHING_KEY(2, "a switching key", "SwitchingKey.read");

  private static final int MAGIC = 0x504C5952; // "PLYR"
  private static final int LATEST = 2;
  private static final int FIELDS = 4;
  private static final int LENGTH = 6 + FIELDS * Integer.BYTES;

  private final int format;
  private final String content;
  private final String reader;

  Envelope(int format, String content, String reader) {
    this.format = format;
    this.content = content;
    this.reader = reader;
  }

  /** The byte that names this form. New forms therefore go last. */
  @SuppressWarnings("EnumOrdinal")
  private int code() {
    return ordinal();
  }

  /** Writes up to four fields, and zeros for the rest. */
  public void write(OutputStream out, int... fields) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.allocate(LENGTH).putInt(MAGIC).put((byte) format).put((byte) code());
    bytes.asIntBuffer().put(fields);
    Sections.write(bytes.array(), out);
  }

  /** Reads so many fields, and refuses a record of any other form. */
  public int[] read(InputStream in, int count) throws IOException {
    byte[] bytes = Sections.readFully(in, LENGTH, "the header");
    ByteBuffer header = ByteBuffer.wrap(bytes);
    if (header.getInt() != MAGIC) {
      throw new IllegalArgumentException("the input is no Polyring record: those start with PLYR");
    }
    int version = Byte.toUnsignedInt(header.get());
    if (version < 1 || version > LATEST) {
      throw new IllegalArgumentException(
          "the record has format %d, but this release reads formats 1 to %d"
              .formatted(version, LATEST));
    }
    Sections.verify(Sections.checksum(bytes), in, "the header");
    int code = Byte.toUnsignedInt(header.get());
    if (code != code() || version != format) {
      Envelope found = Arrays.stream(values())
          .filter(form -> form.code() == code && form.format == version)
          .findFirst()
          .orElseThrow(() -> new IllegalArgumentException(
              "the record's form is %d, which format %d does not have".formatted(code, version)));
      throw new IllegalArgumentException("the record holds %s, not %s; read it with %s"
          .formatted(found.content, content, found.reader));
    }
    int[] fields = new int[FIELDS];
    header.asIntBuffer().get(fields);
    for (int i = count; i < FIELDS; i++) {
      Sections.requireCanonical(fields[i] == 0, "unused fields must be zero");
    }
    return fields;
  }
}
