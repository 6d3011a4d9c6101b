package org.polyring.schemes.internal.base;

import java.util.Locale;
import org.polyring.Ring;
import org.polyring.internal.Lazy;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.chain.Request;
import org.polyring.schemes.internal.plain.IntegerCodec;
import org.polyring.schemes.internal.plain.IntegerPlain;
import org.polyring.schemes.internal.plain.Plain;
import org.polyring.schemes.internal.rules.IntegerRules;
import org.polyring.schemes.internal.rules.Integers;
import org.polyring.schemes.internal.rules.Slots;

/** The parameters of BGV and BFV, whose values are residues modulo t. */
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class ResidueParameters extends BaseParameters {
  public final IntegerRules integerRules;
  private final Lazy<IntegerCodec> codec;

  protected ResidueParameters(String name, IntegerRules rules, Request request) {
    super(rules, request.security(), format(name, rules, request), null);
    integerRules = rules;
    codec = new Lazy<>(() -> new IntegerCodec(rules));
  }

  private static ParametersFormat format(String name, IntegerRules rules, Request request) {
    Integers integers = rules.integers;
    return new ParametersFormat(
        name, rules, request, integers.modular() ? 1 : 2, (fields, version) -> {
          fields.putLong(integers.t()).putChar((char) integers.reserveBits());
          if (version > 1) {
            fields.put((byte) (integers.modular() ? 1 : 0));
          }
        });
  }

  @Override
  protected final Plain mask(Number c, Slots slots) {
    return IntegerPlain.mask(this, codec(), c.longValue(), slots);
  }

  public final boolean isModular() {
    return integerRules.integers.modular();
  }

  public final IntegerCodec codec() {
    return codec.get();
  }

  public final long plaintextModulus() {
    return integerRules.t.value();
  }

  public final Ring plaintextRing() {
    return codec().ring;
  }

  public final double noiseBudget(NoiseEstimate noise, int level) {
    return integerRules.noiseBudget(noise, level);
  }

  @Override
  public final String explain() {
    return explain(String.format(
        Locale.ROOT,
        "Values: %s, with a fresh noise budget of %.0f bits",
        isModular()
            ? "integers modulo " + plaintextModulus()
            : "inputs in %s, and exact integers up to ±%d"
                .formatted(inputRange(), plaintextModulus() / 2),
        Math.floor(noiseBudget(rules.model.fresh(), topLevel()))));
  }
}
