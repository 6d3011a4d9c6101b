package org.polyring.ir.internal.dialect.lwe;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.model.Attributes.Longs;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.Fields;

/**
 * A module's {@code #bgv.scheme_param} or {@code #ckks.scheme_param}. Its primes may be unusable;
 * HEIR does not check them, and here only running does.
 *
 * @param plain the plaintext modulus, or for CKKS the base-2 logarithm of the default scale
 */
public record SchemeParameters(boolean ckks, long logN, List<Long> q, List<Long> p, long plain) {
  private enum KeyKind {
    PK,
    SK
  }

  private enum Technique {
    STANDARD,
    EXTENDED
  }

  /** Reads the attribute's body. The key's kind shows in the client functions, so it is not kept. */
  public static SchemeParameters read(AttributeParser parser, boolean ckks) {
    String last = ckks ? "logDefaultScale" : "plaintextModulus";
    var fields = new Fields(
        parser.in(),
        "a scheme_param",
        Map.of(
            "logN",
            parser::word,
            "Q",
            () -> primes(parser),
            "P",
            () -> primes(parser),
            last,
            parser::word,
            "encryptionType",
            () -> Fields.keyword(parser.in(), KeyKind.class),
            "encryptionTechnique",
            () -> Fields.keyword(parser.in(), Technique.class)));
    return new SchemeParameters(
        ckks,
        fields.get("logN", Long.class),
        fields.get("Q", Longs.class).values(),
        fields.get("P", Longs.class).values(),
        fields.get(last, Long.class));
  }

  private static Longs primes(AttributeParser parser) {
    if (parser.in().at("array") && parser.attribute() instanceof Longs dense) {
      return dense;
    }
    var primes = new ArrayList<Long>();
    parser.in().expect("[");
    parser.in().list("]", () -> {
      if (primes.size() == Limits.MAX_LIMBS) {
        throw parser.in().error("the list is past the limit of " + Limits.MAX_LIMBS + " primes");
      }
      primes.add(parser.word());
    });
    return new Longs(primes);
  }

  /** Returns the nearest module around an op that has parameters, or null. */
  public static @Nullable Op owner(Op op) {
    if (op.is(OpKind.MODULE) && (op.has("ckks.schemeParam") || op.has("bgv.schemeParam"))) {
      return op;
    }
    return op.hasParent() ? owner(op.parent()) : null;
  }

  /** Returns how many slots the nearest module around an op was compiled for, or 0 if it does not say. */
  public static int requestedSlots(Op op) {
    if (op.is(OpKind.MODULE)) {
      return op.attributes().get("scheme.requested_slot_count") instanceof IntegerLiteral requested
          ? Math.max(0, requested.value().intValue())
          : 0;
    }
    return requestedSlots(op.parent());
  }

  /** Returns the parameters of an {@link #owner}. */
  public static SchemeParameters of(Op module) {
    return module.attribute(
        module.has("ckks.schemeParam") ? "ckks.schemeParam" : "bgv.schemeParam",
        SchemeParameters.class,
        "a scheme_param");
  }
}
