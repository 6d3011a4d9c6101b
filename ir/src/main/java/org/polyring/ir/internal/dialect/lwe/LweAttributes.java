package org.polyring.ir.internal.dialect.lwe;

import static java.math.BigInteger.ONE;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.polyring.CoefficientType.ModArith;
import org.polyring.RingAttr;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.internal.syntax.Lexer;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.model.Attributes.Opaque;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.Fields;
import org.polyring.ir.internal.value.Roots;

/** The attributes of HEIR's lwe dialect. They print in full, without aliases. */
public final class LweAttributes {
  /** How values lie in a plaintext polynomial. */
  public enum Packing {
    FULL_CRT_PACKING,
    INVERSE_CANONICAL,
    COEFFICIENT,
    CONSTANT_COEFFICIENT;

    String attribute() {
      return "#lwe." + name().toLowerCase(Locale.ROOT) + "_encoding";
    }
  }

  /** Where the message lies in the phase: BGV's place, BFV's and CKKS's. */
  public enum EncryptionType {
    LSB,
    MSB,
    MIX
  }

  /**
   * A packing and its scale.
   *
   * @param scale a factor modulo t for integers, and a rounded base-2 logarithm for CKKS; 0 and -1
   *     say that the compiler has not filled it in
   */
  public record Encoding(Packing packing, BigInteger scale) {
    @Override
    public String toString() {
      return packing.attribute() + "<scaling_factor = " + scale + ">";
    }
  }

  public record PlaintextSpace(RingAttr ring, Encoding encoding) {
    private static final BigInteger UNKNOWN = BigInteger.valueOf(-1);

    public PlaintextSpace {
      if (encoding.packing() == Packing.FULL_CRT_PACKING) {
        if (!Roots.isNegacyclic(ring)) {
          throw new IllegalArgumentException(
              "full CRT packing needs a polynomial modulus of the form x^n + 1");
        }
        int n = Types.degree(ring);
        if (ring.coefficientType() instanceof ModArith t
            && !t.modulus().mod(BigInteger.valueOf(n)).equals(ONE)) {
          throw new IllegalArgumentException(
              "the modulus must be 1 mod n for full CRT packing, and n is " + n);
        }
      }
    }

    /** Tells whether a plaintext is one number, as in CGGI. */
    public boolean isScalar() {
      return encoding.packing() == Packing.CONSTANT_COEFFICIENT;
    }

    /** Returns the bits of a coefficient. */
    public int width() {
      return Types.width(ring.coefficientType());
    }

    /** Returns the space of a product with a value of another space. */
    PlaintextSpace times(PlaintextSpace other) {
      BigInteger a = encoding.scale();
      BigInteger b = other.encoding.scale();
      if (a.equals(UNKNOWN) || b.equals(UNKNOWN)) {
        return withScale(UNKNOWN);
      }
      return switch (encoding.packing()) {
        case INVERSE_CANONICAL -> withScale(a.add(b));
        case FULL_CRT_PACKING ->
          withScale(
              ring.coefficientType() instanceof ModArith t
                  ? a.multiply(b).mod(t.modulus())
                  : a.multiply(b));
        default -> this;
      };
    }

    /** Returns the space after a ciphertext's modulus has been divided by a number. */
    PlaintextSpace dividedBy(BigInteger divisor) {
      BigInteger scale = encoding.scale();
      if (scale.signum() == 0 || scale.equals(UNKNOWN)) {
        return this;
      }
      if (encoding.packing() == Packing.INVERSE_CANONICAL) {
        // The logarithm is rounded by the bit below the leading one, as LLVM's nearestLogBase2
        // does.
        int floor = divisor.bitLength() - 1;
        return withScale(
            scale.subtract(BigInteger.valueOf(floor + (divisor.testBit(floor - 1) ? 1L : 0L))));
      }
      if (encoding.packing() != Packing.FULL_CRT_PACKING
          || !(ring.coefficientType() instanceof ModArith t)) {
        return this;
      }
      if (!divisor.gcd(t.modulus()).equals(ONE)) {
        throw new IllegalArgumentException(
            "the dropped modulus shares a factor with the plaintext modulus");
      }
      return withScale(scale.multiply(divisor.modInverse(t.modulus())).mod(t.modulus()));
    }

    private PlaintextSpace withScale(BigInteger scale) {
      return new PlaintextSpace(ring, new Encoding(encoding.packing(), scale));
    }

    @Override
    public String toString() {
      return "<ring = " + ring + ", encoding = " + encoding + ">";
    }
  }

  /** The ring of a ciphertext's polynomials, and how many it has. */
  public record CiphertextSpace(RingAttr ring, EncryptionType encryption, long size) {
    @Override
    public String toString() {
      return "<ring = %s, encryption_type = %s, size = %s>"
          .formatted(ring, encryption.name().toLowerCase(Locale.ROOT), size);
    }
  }

  public record KeyAttribute(long slotIndex) {
    @Override
    public String toString() {
      return "#lwe.key<slot_index = " + slotIndex + ">";
    }
  }

  /** The moduli of all levels, and the level that a ciphertext is at. */
  public record Chain(List<IntegerLiteral> elements, long current) {
    @Override
    public String toString() {
      return "<elements = <%s>, current = %s>"
          .formatted(elements.stream().map(String::valueOf).collect(joining(", ")), current);
    }
  }

  private LweAttributes() {}

  static Dialect addTo(Dialect dialect) {
    for (Packing packing : Packing.values()) {
      dialect.attribute(packing.attribute(), (p, offset) -> {
        var fields =
            new Fields(p.in(), packing.attribute(), Map.of("scaling_factor", () -> scale(p)));
        return new Encoding(packing, fields.get("scaling_factor", BigInteger.class));
      });
    }
    // These describe the source's values, and say nothing that a run needs.
    for (String name : List.of("no_overflow", "preserve_overflow", "application_data")) {
      dialect.attribute("#lwe." + name, (p, offset) -> {
        if (p.in().at("<")) {
          p.skipBracketed();
        }
        return Opaque.INSTANCE;
      });
    }
    return dialect
        .attribute("#lwe.plaintext_space", LweAttributes::plaintextSpace)
        .attribute("#lwe.ciphertext_space", LweAttributes::ciphertextSpace)
        .attribute(
            "#lwe.key",
            (p, offset) -> new KeyAttribute(
                p.in().at("<")
                    ? new Fields(p.in(), "#lwe.key", Map.of("slot_index", p::word))
                        .get("slot_index", Long.class, 0L)
                    : 0))
        .attribute("#lwe.modulus_chain", LweAttributes::chain)
        .property("ring", "#polynomial.ring")
        .property("to_ring", "#polynomial.ring");
  }

  private static BigInteger scale(AttributeParser p) {
    BigInteger scale = p.in().integer();
    if (p.in().accept(":")) {
      p.types().type();
    }
    return scale;
  }

  private static PlaintextSpace plaintextSpace(AttributeParser p, int offset) {
    var fields = new Fields(
        p.in(), "#lwe.plaintext_space", Map.of("ring", p.rings()::ring, "encoding", p::attribute));
    if (!(fields.get("encoding", Object.class) instanceof Encoding encoding)) {
      throw p.in().error(offset, "a plaintext space needs one of the lwe dialect's encodings");
    }
    return p.at(offset, () -> new PlaintextSpace(fields.get("ring", RingAttr.class), encoding));
  }

  private static CiphertextSpace ciphertextSpace(AttributeParser p, int offset) {
    var fields = new Fields(
        p.in(),
        "#lwe.ciphertext_space",
        Map.of(
            "ring", p.rings()::ring,
            "encryption_type", () -> Fields.keyword(p.in(), EncryptionType.class),
            "size", p::word));
    long size = fields.get("size", Long.class, 2L);
    if (size < 0 || size > Integer.MAX_VALUE) {
      throw p.in().error(offset, "the size of a ciphertext must be from 0 to 2^31 - 1");
    }
    return new CiphertextSpace(
        fields.get("ring", RingAttr.class),
        fields.get("encryption_type", EncryptionType.class),
        size);
  }

  private static Chain chain(AttributeParser p, int offset) {
    Lexer in = p.in();
    var elements = new ArrayList<IntegerLiteral>();
    List.of("<", "elements", "=", "<").forEach(in::expect);
    in.list(">", () -> {
      if (elements.size() == Limits.MAX_LIMBS) {
        throw in.error("the chain is past the limit of " + Limits.MAX_LIMBS + " moduli");
      }
      elements.add(p.rings().integer());
    });
    List.of(",", "current", "=").forEach(in::expect);
    long current = p.word();
    in.expect(">");
    return new Chain(List.copyOf(elements), current);
  }
}
