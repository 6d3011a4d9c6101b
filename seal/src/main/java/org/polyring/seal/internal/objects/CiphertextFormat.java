package org.polyring.seal.internal.objects;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.seal.internal.bytes.Seed;
import org.polyring.seal.internal.bytes.Sink;
import org.polyring.seal.internal.bytes.Source;

/** The members of SEAL's ciphertext, which is also its public key and each row of its other keys. */
record CiphertextFormat(Context context) {
  static final int MAX_SIZE = 16;

  /** The parms_id, the form, three counts, the scale and the correction factor. */
  private static final int FIELD_BYTES = EncryptionParameters.ID_BYTES + 1 + 5 * Long.BYTES;

  /**
   * SEAL's polynomials.
   *
   * @param scale in BGV its correction factor
   * @param seed what is written in place of the second polynomial
   */
  record Parts(
      List<NttPoly> polynomials, double scale, @Nullable Seed seed) {
    int level() {
      return polynomials.get(0).ring().limbCount() - 1;
    }
  }

  /** Takes memory as the rows arrive. */
  Parts parse(Source in, boolean isKey) throws IOException {
    Ring ring = context.ring(context.parseLevel(in, isKey));
    int form = in.unsignedByte();
    if (form > 1 || (isKey && form != 1)) {
      throw new IllegalArgumentException(
          "its flag for the NTT form is %d, so it may be another kind of object".formatted(form));
    }
    int size = (int) in.word("the number of polynomials", 2, isKey ? 2 : MAX_SIZE);
    in.word("the degree", ring.degree(), ring.degree());
    in.word("the number of primes", ring.limbCount(), ring.limbCount());
    double scale = parseScale(in, isKey);
    List<NttPoly> polynomials = in.nested(array -> parsePolynomials(array, ring, size, form == 1));
    if (polynomials.size() < size) {
      polynomials.add(mask(in.nested(Seed::parse), ring, form == 1));
    }
    return new Parts(List.copyOf(polynomials), scale, null);
  }

  private double parseScale(Source in, boolean isKey) throws IOException {
    Kind kind = context.seal.kind();
    double scale = Double.longBitsToDouble(in.word());
    if (scale != 1 && (isKey || kind != Kind.CKKS)) {
      throw new IllegalArgumentException("the scale is " + scale + ", but must be 1");
    }
    long correction =
        in.word("the correction factor", 1, kind == Kind.BGV && !isKey ? context.seal.t() - 1 : 1);
    return kind == Kind.BGV ? (double) correction : scale;
  }

  /** All the polynomials, or the first alone if a seed follows. */
  private static List<NttPoly> parsePolynomials(Source in, Ring ring, int size, boolean ntt)
      throws IOException {
    long each = words(ring), count = in.word();
    if (count != size * each && !(size == 2 && count == each)) {
      throw new IllegalArgumentException("it counts %s coefficients, but its %d polynomials have %d"
          .formatted(Long.toUnsignedString(count), size, size * each));
    }
    List<NttPoly> polynomials = new ArrayList<>();
    while (polynomials.size() < count / each) {
      polynomials.add(polynomial(parseRows(in, ring), ring, ntt));
    }
    return polynomials;
  }

  static long[][] parseRows(Source in, Ring ring) throws IOException {
    long[] primes = ring.limbModuli();
    long[][] rows = new long[primes.length][];
    for (int limb = 0; limb < primes.length; limb++) {
      rows[limb] = in.words(ring.degree());
      for (long residue : rows[limb]) {
        if (residue < 0 || residue >= primes[limb]) {
          throw new IllegalArgumentException(
              "a coefficient is out of range for the prime " + primes[limb]);
        }
      }
    }
    return rows;
  }

  private static NttPoly polynomial(long[][] rows, Ring ring, boolean ntt) {
    return ntt ? ring.wrapEvaluations(rows) : ring.fromResidues(rows).toNtt();
  }

  private static NttPoly mask(Seed seed, Ring ring, boolean ntt) {
    return polynomial(seed.expand(ring.limbModuli(), ring.degree()), ring, ntt);
  }

  /** The polynomial that a seed stands for once it is written at a level. */
  NttPoly mask(Seed seed, int level) {
    return mask(seed, context.ring(level), isNtt(level));
  }

  /** SEAL keeps the ciphertexts of BFV as coefficients, and its version 4.0 those of BGV too. */
  private boolean isNtt(int level) {
    Kind kind = context.seal.kind();
    return level == context.keyLevel()
        || kind == Kind.CKKS
        || (kind == Kind.BGV && context.seal.minor() > 0);
  }

  /** As an object of its own. */
  void write(Parts parts, OutputStream out) throws IOException {
    context.write(out, bytes(parts), members -> write(parts, members));
  }

  void write(Parts parts, Sink out) throws IOException {
    boolean ntt = isNtt(parts.level()), bgv = context.seal.kind() == Kind.BGV;
    Ring ring = context.ring(parts.level());
    context.writeLevel(parts.level(), out);
    out.unsignedByte(ntt ? 1 : 0);
    out.words(parts.polynomials.size(), ring.degree(), ring.limbCount());
    out.words(Double.doubleToLongBits(bgv ? 1 : parts.scale), bgv ? (long) parts.scale : 1);
    List<NttPoly> written =
        parts.seed == null ? parts.polynomials : parts.polynomials.subList(0, 1);
    long count = written.size() * words(ring);
    out.nested((1 + count) * Long.BYTES, array -> {
      array.words(count);
      for (NttPoly polynomial : written) {
        for (long[] row :
            ntt ? polynomial.toEvaluations() : polynomial.toCoefficients().toResidues()) {
          array.words(row);
        }
      }
    });
    if (parts.seed != null) {
      out.nested(Seed.BYTES, parts.seed::writeTo);
    }
  }

  long bytes(Parts parts) {
    return bytes(parts.level(), parts.polynomials.size(), parts.seed != null);
  }

  long bytes(int level, int size, boolean seeded) {
    long count = (seeded ? 1L : size) * (level + 1) * context.seal.degree();
    return FIELD_BYTES
        + Sink.nestedBytes((1 + count) * Long.BYTES)
        + (seeded ? Sink.nestedBytes(Seed.BYTES) : 0);
  }

  static long words(Ring ring) {
    return (long) ring.limbCount() * ring.degree();
  }
}
