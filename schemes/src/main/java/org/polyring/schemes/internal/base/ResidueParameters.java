package org.polyring.schemes.internal.base;

import java.util.Locale;
import org.polyring.Ring;
import org.polyring.internal.Lazy;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.internal.chain.Security;
import org.polyring.schemes.internal.plain.IntegerCodec;
import org.polyring.schemes.internal.rules.IntegerRules;

/** The parameters of BGV and BFV, whose values are residues modulo t. */
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class ResidueParameters extends BaseParameters {
  public final IntegerRules integerRules;
  private final Lazy<IntegerCodec> codec;

  protected ResidueParameters(String name, IntegerRules rules, Security security) {
    super(name, rules, security, null, fields -> fields.putLong(rules.t.value()).putChar((char)
        rules.reserveBits));
    integerRules = rules;
    codec = new Lazy<>(() -> new IntegerCodec(rules));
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
        "Values: integers modulo %d, with a fresh noise budget of %.0f bits",
        plaintextModulus(),
        Math.floor(noiseBudget(rules.model.fresh(), topLevel()))));
  }
}
