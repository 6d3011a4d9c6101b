package org.polyring.schemes.internal.integer;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.polyring.Poly;
import org.polyring.sampling.Noise;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerScheme;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.base.BaseDryRun;
import org.polyring.schemes.internal.base.BaseScheme;
import org.polyring.schemes.internal.base.Cells;
import org.polyring.schemes.internal.base.ResidueParameters;
import org.polyring.schemes.internal.dry.IntegerMessages;
import org.polyring.schemes.internal.plain.IntegerPlain;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.sharing.JointDecryption;

/** Encoding and decryption of BGV and BFV. */
@SuppressWarnings("serial") // No field is written: each scheme has a serial form that stands in.
public abstract class BaseIntegerScheme<C extends IntegerCiphertext> extends BaseScheme<C, long[]>
    implements IntegerScheme<C> {
  private final ResidueParameters parameters;

  protected BaseIntegerScheme(ResidueParameters parameters, Supplier<C> emptyCiphertext) {
    super(new Cells<>(parameters, emptyCiphertext));
    this.parameters = parameters;
  }

  @Override
  public final DryRun<C, long[]> dryRun(Consumer<DryRun.Step<long[]>> observer) {
    return new BaseDryRun<>(
        this, cells, new IntegerMessages(parameters.codec()), this::slots, observer);
  }

  @Override
  public final Plaintext encode(long[] values) {
    return IntegerPlain.ofSlots(parameters, parameters.codec(), values.clone());
  }

  @Override
  public final Plaintext encodeCoefficients(long... coefficients) {
    return IntegerPlain.ofCoefficients(parameters, parameters.codec(), coefficients.clone());
  }

  @Override
  public final long[] decrypt(C ciphertext, SecretKey key) {
    return slots(message(ciphertext, key), cells.value(ciphertext).shape());
  }

  @Override
  public final long[] decrypt(C ciphertext, List<Share> shares) {
    JointDecryption.Opened opened = open(ciphertext, shares);
    return slots(message(opened.phase(), opened.shape()), opened.shape());
  }

  @Override
  public final long[] decryptCoefficients(C ciphertext, SecretKey key) {
    parameters.integerRules.requireModular("a message of coefficients");
    return message(ciphertext, key).toLongs();
  }

  @Override
  public final double measureNoiseBudget(C ciphertext, SecretKey key) {
    Value x = cells.value(ciphertext);
    Poly phase = phase(x, x.level(), key);
    double bits = Noise.of(phase.multiply(parameters.plaintextModulus(), phase)).bits();
    phase.wipe();
    return parameters.modulusBits(x.level()) - 1 - bits;
  }

  private long[] slots(Poly message, Shape shape) {
    long[] values = parameters.codec().toSlots(message);
    shape.slots().stray().forEach(i -> values[i] = 0);
    return values;
  }

  private Poly message(C ciphertext, SecretKey key) {
    Value x = cells.value(ciphertext);
    return message(phase(x, x.level(), key), x.shape());
  }

  private Poly message(Poly phase, Shape shape) {
    Poly message = parameters.codec().fromPhase(phase, shape.level(), shape.scale());
    phase.wipe();
    return message;
  }
}
