package org.polyring.spark;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.integer.IntegerScheme;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Between what a cell of a column holds and what the schemes take. */
final class Cells {
  /** A scheme's or a program's way to read a ciphertext. */
  interface Reader<C> {
    C read(InputStream in) throws IOException;
  }

  private Cells() {}

  static byte[] bytes(Ciphertext ciphertext) {
    var out = new ByteArrayOutputStream();
    try {
      ciphertext.writeTo(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  /** Reads a cell that must hold one ciphertext, under the secret with this fingerprint. */
  static <C extends Ciphertext> C ciphertext(Object cell, Reader<C> reader, long fingerprint) {
    if (!(cell instanceof byte[] bytes)) {
      throw new IllegalArgumentException(
          "expected a binary column of ciphertexts, but found " + typeOf(cell));
    }
    var in = new ByteArrayInputStream(bytes);
    C ciphertext;
    try {
      ciphertext = reader.read(in);
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "a cell of %d bytes is no ciphertext of this job: %s"
              .formatted(bytes.length, e.getMessage()),
          e);
    }
    if (in.available() > 0) {
      throw new IllegalArgumentException(
          "a cell holds %d more bytes after its ciphertext".formatted(in.available()));
    }
    // A trivial ciphertext has the fingerprint 0, and suits every key.
    if (ciphertext.fingerprint() != fingerprint && ciphertext.fingerprint() != 0) {
      throw new IllegalArgumentException(
          "a cell is encrypted under the secret key %016x, but this job's keys belong to %016x"
              .formatted(ciphertext.fingerprint(), fingerprint));
    }
    return ciphertext;
  }

  /** An array fills the first slots. A number fills them all. */
  static Plaintext plaintext(Object cell, Scheme<?, ?> scheme) {
    List<?> values = cell instanceof Seq<?> array
        ? CollectionConverters.asJava(array)
        : Collections.nCopies(scheme.parameters().slotCount(), cell);
    if (scheme instanceof Ckks ckks) {
      double[] reals = new double[values.size()];
      for (int i = 0; i < reals.length; i++) {
        reals[i] = number(values, i).doubleValue();
      }
      return ckks.encode(reals);
    }
    long[] integers = new long[values.size()];
    for (int i = 0; i < integers.length; i++) {
      integers[i] = integer(number(values, i));
    }
    return ((IntegerScheme<?>) scheme).encode(integers);
  }

  static int step(Object cell) {
    if (cell instanceof Number step && step.doubleValue() == step.intValue()) {
      return step.intValue();
    }
    throw new IllegalArgumentException("the step of a rotation must be an integer of 32 bits");
  }

  /** An end of a range. */
  static double bound(Object cell) {
    if (cell instanceof Number bound) {
      return bound.doubleValue();
    }
    throw new IllegalArgumentException(
        "an end of a range must be a number, but is " + typeOf(cell));
  }

  /** Whether the column's type allows whole numbers only. That is the same in every row. */
  static boolean hasIntegerType(Number number) {
    return number instanceof BigDecimal decimal
        ? decimal.scale() <= 0
        : !(number instanceof Double || number instanceof Float);
  }

  private static Number number(List<?> values, int slot) {
    Object value = values.get(slot);
    if (value instanceof Number number) {
      return number;
    }
    throw new IllegalArgumentException(
        value == null
            ? "slot %d is null, which a ciphertext cannot hold; use coalesce".formatted(slot)
            : "expected a number or an array of numbers, but found " + typeOf(value));
  }

  static long integer(Number number) {
    if (number instanceof Double || number instanceof Float) {
      throw new IllegalArgumentException(
          "BGV and BFV take integers, but the column is floating-point; cast it, or use CKKS");
    }
    try {
      return number instanceof BigDecimal decimal ? decimal.longValueExact() : number.longValue();
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(
          "a decimal is no integer of 64 bits; round it, or use CKKS", e);
    }
  }

  private static String typeOf(Object cell) {
    return cell instanceof Seq<?> ? "an array" : "a " + cell.getClass().getSimpleName();
  }
}
