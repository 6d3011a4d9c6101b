package org.polyring.ir.internal.dialect.lwe;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Rns;
import org.polyring.RingAttr;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.Chain;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.CiphertextSpace;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.KeyAttribute;
import org.polyring.ir.internal.dialect.lwe.LweAttributes.PlaintextSpace;
import org.polyring.ir.internal.model.Attributes.Opaque;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.Fields;

/** The types of HEIR's lwe dialect. */
public final class LweTypes {
  /**
   * What a ciphertext or a plaintext counts for in a tensor, which so holds at most 2^20. Their real
   * size depends on the module's parameters, and is checked when those are known.
   */
  private static final int NOMINAL_BYTES = 1024;

  public record PlaintextType(PlaintextSpace plain) implements ValueType {
    @Override
    public long bytes() {
      return NOMINAL_BYTES;
    }

    @Override
    public String summary(Function<ValueType, String> part) {
      return plain.isScalar()
          ? "plaintext<" + plain.ring().coefficientType() + ">"
          : "plaintext<scale " + plain.encoding().scale() + ">";
    }

    @Override
    public String toString() {
      return "!lwe.lwe_plaintext<plaintext_space = " + plain + ">";
    }
  }

  public record CiphertextType(
      PlaintextSpace plain,
      CiphertextSpace space,
      KeyAttribute key,
      @Nullable Chain chain) implements ValueType {
    public CiphertextType {
      if (key.slotIndex() != 0 && space.size() != 2) {
        throw new IllegalArgumentException(
            "a ciphertext with a nonzero slot_index must have size 2, but has size "
                + space.size());
      }
      if (chain != null
          && space.ring().coefficientType() instanceof Rns rns
          && rns.limbs().size() - 1 != chain.current()) {
        throw new IllegalArgumentException(
            "the ring's %s limbs are level %s, but the modulus chain's current is %s"
                .formatted(rns.limbs().size(), rns.limbs().size() - 1, chain.current()));
      }
    }

    public List<BigInteger> moduli() {
      return Types.moduli(space.ring());
    }

    /** Returns the number of its moduli, less one. */
    public int level() {
      return moduli().size() - 1;
    }

    /** Returns the level that HEIR's rules go by: the chain's, if there is one. */
    public long current() {
      return chain == null ? level() : chain.current();
    }

    CiphertextType with(PlaintextSpace newPlain, long size) {
      return new CiphertextType(
          newPlain, new CiphertextSpace(space.ring(), space.encryption(), size), key, chain);
    }

    @Override
    public long bytes() {
      return NOMINAL_BYTES;
    }

    @Override
    public boolean isEncrypted() {
      return true;
    }

    @Override
    public String summary(Function<ValueType, String> part) {
      if (plain.isScalar()) {
        return "ciphertext<" + plain.ring().coefficientType() + ">";
      }
      return "ciphertext<level %s, size %s, scale %s>"
          .formatted(level(), space.size(), plain.encoding().scale());
    }

    @Override
    public String toString() {
      return "!lwe.lwe_ciphertext<plaintext_space = %s, ciphertext_space = %s, key = %s%s>"
          .formatted(plain, space, key, chain == null ? "" : ", modulus_chain = " + chain);
    }
  }

  public record KeyType(boolean secret, KeyAttribute key, RingAttr ring) implements ValueType {
    @Override
    public String summary(Function<ValueType, String> part) {
      return "%s_key<level %s>"
          .formatted(secret ? "secret" : "public", Types.moduli(ring).size() - 1);
    }

    @Override
    public String toString() {
      return "!lwe.lwe_%s_key<key = %s, ring = %s>"
          .formatted(secret ? "secret" : "public", key, ring);
    }
  }

  /** One polynomial of a ciphertext, inside a key switch. */
  public record RingElementType(RingAttr ring) implements ValueType {
    @Override
    public String toString() {
      return "!lwe.lwe_ring_elt<ring = " + ring + ">";
    }
  }

  private LweTypes() {}

  /** Returns the type of a ciphertext, or of the elements of a tensor of them. */
  public static CiphertextType ciphertexts(Op op, ValueType type) {
    return op.as(Types.element(type), CiphertextType.class, "a ciphertext");
  }

  static PlaintextType plaintexts(Op op, ValueType type) {
    return op.as(Types.element(type), PlaintextType.class, "a plaintext");
  }

  /** Returns the plaintext space of a ciphertext or a plaintext, or of a tensor's elements. */
  public static PlaintextSpace space(Op op, ValueType type) {
    return Types.element(type) instanceof PlaintextType plaintext
        ? plaintext.plain()
        : ciphertexts(op, type).plain();
  }

  static Dialect addTo(Dialect dialect) {
    return dialect
        .type("!lwe.lwe_ciphertext", LweTypes::ciphertext)
        .type(
            "!lwe.lwe_plaintext",
            (p, offset) -> new PlaintextType(new Fields(
                    p.in(),
                    "a plaintext type",
                    Map.of(
                        "plaintext_space",
                        () -> plaintextSpace(p),
                        "application_data",
                        () -> applicationData(p)))
                .get("plaintext_space", PlaintextSpace.class)))
        .type("!lwe.lwe_secret_key", (p, offset) -> key(p, true))
        .type("!lwe.lwe_public_key", (p, offset) -> key(p, false))
        .type(
            "!lwe.lwe_ring_elt",
            (p, offset) -> new RingElementType(
                new Fields(p.in(), "a ring element type", Map.of("ring", p.rings()::ring))
                    .get("ring", RingAttr.class)));
  }

  private static PlaintextSpace plaintextSpace(AttributeParser p) {
    return p.nested("#lwe.plaintext_space", PlaintextSpace.class);
  }

  private static Opaque applicationData(AttributeParser p) {
    return p.nested("#lwe.application_data", Opaque.class);
  }

  private static ValueType ciphertext(AttributeParser p, int offset) {
    var fields = new Fields(
        p.in(),
        "a ciphertext type",
        Map.of(
            "plaintext_space", () -> plaintextSpace(p),
            "application_data", () -> applicationData(p),
            "ciphertext_space", () -> p.nested("#lwe.ciphertext_space", CiphertextSpace.class),
            "key", () -> p.nested("#lwe.key", KeyAttribute.class),
            "modulus_chain", () -> p.nested("#lwe.modulus_chain", Chain.class)));
    return p.at(
        offset,
        () -> new CiphertextType(
            fields.get("plaintext_space", PlaintextSpace.class),
            fields.get("ciphertext_space", CiphertextSpace.class),
            fields.get("key", KeyAttribute.class),
            fields.find("modulus_chain", Chain.class)));
  }

  private static ValueType key(AttributeParser p, boolean secret) {
    var fields = new Fields(
        p.in(),
        "a key type",
        Map.of("key", () -> p.nested("#lwe.key", KeyAttribute.class), "ring", p.rings()::ring));
    return new KeyType(
        secret, fields.get("key", KeyAttribute.class), fields.get("ring", RingAttr.class));
  }
}
