package org.polyring;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.ByteHeader.Form;
import org.polyring.internal.Internals;

/**
 * The portable binary form of rings and polynomials: versioned, bit-packed and checksummed. Java
 * serialization goes through it too.
 *
 * <p>A call writes or reads exactly one record and neither flushes nor closes the stream, so
 * records can follow one another. A record holds f, the limb moduli and the roots, which is what
 * makes rings equal; it does not hold the coefficient type or the executor.
 *
 * <p>Input that is truncated, corrupt, past a limit or not canonical is refused with an {@link
 * IllegalArgumentException}; an {@link IOException} comes only from the stream. Memory is taken as
 * bytes arrive, and the ring is built only once the checksums hold. Thread-safe.
 */
public final class ByteFormat {
  private ByteFormat() {}

  /** Writes a ring. */
  public static void write(Ring ring, OutputStream out) throws IOException {
    new ByteHeader(Form.RING, RingRecord.of(ring), 0, 0).write(out);
  }

  /** Writes a polynomial and its ring. */
  public static void write(Poly poly, OutputStream out) throws IOException {
    Ring ring = poly.ring();
    if (ring.hasWords()) {
      long[][] limbs = ring.hasDegree() ? Internals.limbs(poly) : poly.toResidues();
      writeWords(Form.COEFFICIENTS, ring, limbs, out);
      return;
    }
    BigInteger[] values = poly.toBigIntegers();
    int signedWidth = ring.hasModulus() ? 0 : signedWidth(values);
    var header = new ByteHeader(Form.COEFFICIENTS, RingRecord.of(ring), values.length, signedWidth);
    header.write(out);
    var row = new BitPacking(new byte[header.rowBytes(0)]);
    int width = header.width(0);
    for (BigInteger value : values) {
      row.put(value, width);
    }
    Sections.write(row.finish(), out);
  }

  /** Writes evaluations and their ring, whose roots give them their meaning. */
  public static void write(NttPoly poly, OutputStream out) throws IOException {
    writeWords(Form.EVALUATIONS, poly.ring(), Internals.limbs(poly), out);
  }

  /** Reads a record that holds a ring alone. */
  public static Ring readRing(InputStream in) throws IOException {
    return ByteHeader.read(in, Form.RING).ring().toRing();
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

  private static void writeWords(Form form, Ring ring, long[][] limbs, OutputStream out)
      throws IOException {
    var header = new ByteHeader(form, RingRecord.of(ring), limbs[0].length, 0);
    header.write(out);
    for (int limb = 0; limb < limbs.length; limb++) {
      var row = new BitPacking(new byte[header.rowBytes(limb)]);
      int width = header.width(limb);
      for (long residue : limbs[limb]) {
        row.put(residue, width);
      }
      Sections.write(row.finish(), out);
    }
  }

  private static Poly coefficients(InputStream in, @Nullable Ring expected) throws IOException {
    ByteHeader header = ByteHeader.read(in, Form.COEFFICIENTS);
    BitPacking[] rows = readRows(in, header, expected);
    Ring ring = expected == null ? header.ring().toRing() : expected;
    requireCount(header, ring);
    Poly poly = ring.hasWords()
        ? ring.fromResidues(words(header, rows))
        : ring.fromBigIntegers(integers(header, rows[0]));
    if (!ring.hasDegree() && poly.toBigIntegers().length != header.count()) {
      throw new IllegalArgumentException(
          "the record is not canonical: without f, a polynomial ends at its leading term");
    }
    return poly;
  }

  private static NttPoly evaluations(InputStream in, @Nullable Ring expected) throws IOException {
    ByteHeader header = ByteHeader.read(in, Form.EVALUATIONS);
    BitPacking[] rows = readRows(in, header, expected);
    Ring ring = expected == null ? header.ring().toRing() : expected;
    requireCount(header, ring);
    ring.ntt(); // Refuses a ring without this form, whose rows need not be words.
    return ring.fromEvaluations(words(header, rows));
  }

  private static BitPacking[] readRows(InputStream in, ByteHeader header, @Nullable Ring expected)
      throws IOException {
    if (expected != null && !header.ring().equals(RingRecord.of(expected))) {
      throw new IllegalArgumentException("the record's ring has %s, but %s was expected"
          .formatted(header.ring(), RingRecord.of(expected)));
    }
    var rows = new BitPacking[header.rows()];
    for (int limb = 0; limb < rows.length; limb++) {
      rows[limb] = new BitPacking(Sections.read(in, header.rowBytes(limb), "row " + limb));
    }
    return rows;
  }

  private static void requireCount(ByteHeader header, Ring ring) {
    if (ring.hasDegree() && header.count() != ring.degree()) {
      throw new IllegalArgumentException(
          "the record has %d coefficients, but its ring has degree %d"
              .formatted(header.count(), ring.degree()));
    }
  }

  /** The ring checks these against its moduli when it imports them. */
  private static long[][] words(ByteHeader header, BitPacking[] rows) {
    long[][] limbs = new long[rows.length][header.count()];
    for (int limb = 0; limb < rows.length; limb++) {
      int width = header.width(limb);
      for (int i = 0; i < header.count(); i++) {
        limbs[limb][i] = rows[limb].get(width);
      }
      rows[limb].requireZeroPadding();
    }
    return limbs;
  }

  private static BigInteger[] integers(ByteHeader header, BitPacking row) {
    int width = header.width(0);
    boolean signed = header.ring().moduli().isEmpty();
    var values = new BigInteger[header.count()];
    for (int i = 0; i < values.length; i++) {
      values[i] = row.getUnsigned(width);
      if (signed && values[i].testBit(width - 1)) {
        values[i] = values[i].subtract(BigInteger.ONE.shiftLeft(width));
      } else if (!signed && values[i].compareTo(header.modulus(0)) >= 0) {
        throw new IllegalArgumentException(
            "the record is not canonical: coefficient %d is not below the modulus".formatted(i));
      }
    }
    row.requireZeroPadding();
    if (signed && width != signedWidth(values)) {
      throw new IllegalArgumentException(
          "the record is not canonical: its integers are wider than the largest one needs");
    }
    return values;
  }

  private static int signedWidth(BigInteger[] values) {
    return 1 + Arrays.stream(values).mapToInt(BigInteger::bitLength).max().orElse(0);
  }
}
