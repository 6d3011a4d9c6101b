package org.polyring;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.format.Envelope;
import org.polyring.internal.format.RecordHeader;
import org.polyring.internal.format.RingRecord;
import org.polyring.internal.format.RowCodec;
import org.polyring.internal.format.Sections;
import org.polyring.internal.limb.Rows;
import org.polyring.ntt.internal.Scratch;

/**
 * The portable binary form of rings, polynomials and prepared operands: versioned, bit-packed and checksummed. Java
 * serialization goes through it too.
 *
 * <p>A call writes or reads exactly one record and neither flushes nor closes the stream, so
 * records can follow one another. A record holds f, the limb moduli and the roots, which is what
 * makes rings equal; it does not hold the coefficient type or the executor.
 *
 * <p>Input that is truncated, corrupt, past a limit or not canonical is refused with an {@link
 * IllegalArgumentException}; an {@link IOException} comes only from the stream. Unless the caller
 * names the ring, memory is taken as bytes arrive, and the ring is built once the checksums hold. Thread-safe.
 */
public final class ByteFormat {
  private ByteFormat() {}

  /** Writes a ring. */
  public static void write(Ring ring, OutputStream out) throws IOException {
    new RecordHeader(Envelope.RING, ring.record.get(), 0, 0).write(out);
  }

  /** Writes a polynomial and its ring. */
  public static void write(Poly poly, OutputStream out) throws IOException {
    if (poly.rows instanceof Rows.Words) {
      RowCodec.write(Envelope.COEFFICIENTS, poly.ring().record.get(), poly.rows.words(), out);
    } else {
      RowCodec.write(poly.ring().record.get(), poly.toBigIntegers(), out);
    }
  }

  /** Writes evaluations and their ring, whose roots give them their meaning. */
  public static void write(NttPoly poly, OutputStream out) throws IOException {
    RowCodec.write(Envelope.EVALUATIONS, poly.ring().record.get(), poly.rows.words(), out);
  }

  /** Writes a compact polynomial, as compactly. */
  public static void write(CompactPoly poly, OutputStream out) throws IOException {
    Envelope.COMPACT_POLY.write(out);
    RowCodec.write(Envelope.EVALUATIONS, poly.ring().record.get(), poly.rows, out);
  }

  /** Writes a prepared polynomial as its coefficients, which reading prepares again. */
  public static void write(PreparedPoly poly, OutputStream out) throws IOException {
    Envelope.PREPARED_POLY.write(out);
    writeEntries(poly.matrix, out);
  }

  /** Writes a prepared matrix as its coefficients, at most 1 GiB, which reading prepares again. */
  public static void write(PreparedMatrix matrix, OutputStream out) throws IOException {
    checkSize(matrix.rowCount, matrix.columnCount, matrix.ring());
    Envelope.PREPARED_MATRIX.write(out, matrix.rowCount, matrix.columnCount);
    writeEntries(matrix, out);
  }

  private static void checkSize(int rows, int columns, Ring ring) {
    Limits.checkRows(
        (long) rows * columns, ring.degree() * ring.limbCount(), "the matrix", "store it in parts");
  }

  private static void writeEntries(PreparedMatrix matrix, OutputStream out) throws IOException {
    Poly entry = matrix.ring().zero();
    for (int row = 0; row < matrix.rowCount; row++) {
      for (int column = 0; column < matrix.columnCount; column++) {
        write(matrix.entry(row, column, entry), out);
      }
    }
    entry.wipe();
  }

  /** Reads a record that holds a ring alone. */
  public static Ring readRing(InputStream in) throws IOException {
    return ring(RecordHeader.read(in, Envelope.RING, null).ring());
  }

  /** Reads a polynomial of whatever ring its record names. */
  public static Poly readPoly(InputStream in) throws IOException {
    return coefficients(in, null);
  }

  /**
   * Reads a polynomial of this ring. A record of another ring is refused, so that the sender does
   * not decide how much memory is taken.
   */
  public static Poly readPoly(InputStream in, Ring ring) throws IOException {
    return coefficients(in, Objects.requireNonNull(ring, "ring"));
  }

  /** Reads evaluations of whatever ring their record names. */
  public static NttPoly readNttPoly(InputStream in) throws IOException {
    return evaluations(in, null);
  }

  /** Reads evaluations of this ring, roots included; see {@link #readPoly(InputStream, Ring)}. */
  public static NttPoly readNttPoly(InputStream in, Ring ring) throws IOException {
    return evaluations(in, Objects.requireNonNull(ring, "ring"));
  }

  /** Reads a polynomial of out's ring into out, and returns that. A refused record leaves it as it was. */
  public static Poly readInto(InputStream in, Poly out) throws IOException {
    if (!(out.rows instanceof Rows.Words) || !out.ring().hasDegree()) {
      return readPoly(in, out.ring()).copyTo(out);
    }
    readInto(in, Envelope.COEFFICIENTS, out.ring(), out.rows.words());
    return out;
  }

  /** As {@link #readInto(InputStream, Poly)}, for evaluations. */
  public static NttPoly readInto(InputStream in, NttPoly out) throws IOException {
    readInto(in, Envelope.EVALUATIONS, out.ring(), out.rows.words());
    return out;
  }

  private static void readInto(InputStream in, Envelope form, Ring ring, long[][] out)
      throws IOException {
    Source source = open(in, form, ring).whole();
    try (Scratch scratch = Scratch.open()) {
      long[][] rows = source.words(scratch.rows(out.length, ring.degree()));
      for (int limb = 0; limb < out.length; limb++) {
        System.arraycopy(rows[limb], 0, out[limb], 0, ring.degree());
      }
    }
  }

  /** Reads a compact polynomial of this ring; see {@link #readPoly(InputStream, Ring)}. */
  public static CompactPoly readCompactPoly(InputStream in, Ring ring) throws IOException {
    return compact(in, Objects.requireNonNull(ring, "ring"));
  }

  /** Reads a prepared polynomial of this ring; see {@link #readPoly(InputStream, Ring)}. */
  public static PreparedPoly readPreparedPoly(InputStream in, Ring ring) throws IOException {
    return preparedPoly(in, Objects.requireNonNull(ring, "ring"));
  }

  /** Reads a prepared matrix of this ring, of at most 1 GiB of coefficients. */
  public static PreparedMatrix readPreparedMatrix(InputStream in, Ring ring) throws IOException {
    return preparedMatrix(in, Objects.requireNonNull(ring, "ring"));
  }

  static CompactPoly compact(InputStream in, @Nullable Ring expected) throws IOException {
    Envelope.COMPACT_POLY.read(in, 0);
    Source source = open(in, Envelope.EVALUATIONS, expected);
    return new CompactPoly(
        source.ring, source.words(CompactPoly.newRows(source.ring, source.header.count())));
  }

  static PreparedPoly preparedPoly(InputStream in, @Nullable Ring expected) throws IOException {
    Envelope.PREPARED_POLY.read(in, 0);
    return new PreparedPoly(entries(in, expected, 1, 1));
  }

  static PreparedMatrix preparedMatrix(InputStream in, @Nullable Ring expected) throws IOException {
    int[] shape = Envelope.PREPARED_MATRIX.read(in, 2);
    if (shape[0] < 1 || shape[1] < 1) {
      throw new IllegalArgumentException(
          "the record's matrix needs at least one row and one column");
    }
    return entries(in, expected, shape[0], shape[1]);
  }

  private static PreparedMatrix entries(
      InputStream in, @Nullable Ring expected, int rows, int columns) throws IOException {
    Poly first = coefficients(in, expected);
    Ring ring = first.ring();
    checkSize(rows, columns, ring);
    List<List<Poly>> entries = new ArrayList<>();
    for (int r = 0; r < rows; r++) {
      entries.add(new ArrayList<>());
      for (int c = 0; c < columns; c++) {
        entries.get(r).add(r + c == 0 ? first : coefficients(in, ring));
      }
    }
    PreparedMatrix matrix = PreparedMatrix.of(entries);
    entries.forEach(row -> row.forEach(Poly::wipe));
    return matrix;
  }

  private static Poly coefficients(InputStream in, @Nullable Ring expected) throws IOException {
    Source source = open(in, Envelope.COEFFICIENTS, expected).whole();
    Ring ring = source.ring;
    int count = source.header.count();
    Poly poly = ring.basis.hasWords()
        ? new Poly(
            ring, new Rows.Words(ring.basis, source.words(new long[ring.limbCount()][count])))
        : ring.fromBigIntegers(RowCodec.readIntegers(source.header, source.rows));
    Sections.requireCanonical(
        ring.hasDegree() || poly.rows.leadingIndex() == count - 1,
        "without f, a polynomial ends at its leading term");
    return poly;
  }

  private static NttPoly evaluations(InputStream in, @Nullable Ring expected) throws IOException {
    Source source = open(in, Envelope.EVALUATIONS, expected).whole();
    NttPoly poly = source.ring.zeroNtt();
    source.words(poly.rows.words());
    return poly;
  }

  /** A record whose header has been read, with its ring and the stream of its rows. */
  private record Source(RecordHeader header, Ring ring, InputStream rows) {
    Source whole() {
      if (ring.hasDegree() && header.count() != ring.degree()) {
        throw new IllegalArgumentException(
            "the record has %d coefficients, but its ring has degree %d"
                .formatted(header.count(), ring.degree()));
      }
      return this;
    }

    long[][] words(long[][] out) throws IOException {
      return RowCodec.readWords(header, rows, out);
    }
  }

  private static Source open(InputStream in, Envelope form, @Nullable Ring expected)
      throws IOException {
    RecordHeader header =
        RecordHeader.read(in, form, expected == null ? null : expected.record.get());
    // Without f, even a known ring does not bound the rows.
    InputStream rows =
        expected != null && expected.hasDegree() ? in : RowCodec.verified(header, in);
    return new Source(header, expected == null ? ring(header.ring()) : expected, rows);
  }

  /** Builds a ring through the factories, which validate it. */
  private static Ring ring(RingRecord record) {
    List<BigInteger> moduli = record.moduli();
    // Only a type that wraps reaches the modulus 2^16384.
    RingAttr attr = moduli.isEmpty() || moduli.get(0).equals(RingRecord.WIDEST_WRAP)
        ? RingAttr.of(CoefficientType.integer(Limits.MAX_BITS))
        : moduli.size() == 1 ? RingAttr.modulo(moduli.get(0)) : RingAttr.rns(moduli);
    if (!record.f().isEmpty()) {
      // Making it monic could widen each of its small terms to the size of q.
      Sections.requireCanonical(
          BigInteger.ONE.equals(record.f().get(record.f().lastKey())), "f is not monic");
      attr = attr.withPolynomialModulus(IntPolynomial.of(record.f()));
    }
    Ring ring = Ring.of(attr, moduli.isEmpty() ? Ring.Overflow.WIDEN : Ring.Overflow.WRAP);
    if (!record.roots().isEmpty()) {
      ring = ring.withRoots(record.roots().stream().mapToLong(root -> root).toArray());
    }
    record.requireSameAs(ring.record.get());
    return ring;
  }
}
