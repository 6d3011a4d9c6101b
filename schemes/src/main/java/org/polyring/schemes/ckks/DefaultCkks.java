package org.polyring.schemes.ckks;

import java.io.Serial;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.polyring.Poly;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.NoiseEstimate;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;
import org.polyring.schemes.internal.algebra.Value;
import org.polyring.schemes.internal.base.BaseDryRun;
import org.polyring.schemes.internal.base.BaseScheme;
import org.polyring.schemes.internal.base.Cell;
import org.polyring.schemes.internal.base.Cells;
import org.polyring.schemes.internal.dry.CkksMessages;
import org.polyring.schemes.internal.plain.CkksPlain;
import org.polyring.schemes.internal.rules.Shape;
import org.polyring.schemes.internal.sharing.Flooding;
import org.polyring.schemes.internal.sharing.JointDecryption;

@SuppressWarnings("serial") // No field is written.
final class DefaultCkks extends BaseScheme<CkksCiphertext, double[]> implements Ckks {
  private static final class Encrypted extends Cell<DefaultCkksParameters>
      implements CkksCiphertext {
    Encrypted(DefaultCkksParameters parameters) {
      super(parameters);
    }

    @Override
    public double precisionBits() {
      return parameters().ckksRules.precisionBits(value().shape());
    }
  }

  private final DefaultCkksParameters parameters;
  private final Decoding decoding;

  DefaultCkks(DefaultCkksParameters parameters) {
    super(new Cells<>(parameters, () -> new Encrypted(parameters)));
    this.parameters = parameters;
    this.decoding = new Decoding(parameters.ckksRules, parameters.codec);
  }

  @Override
  public CkksParameters parameters() {
    return parameters;
  }

  @Override
  public CkksEvaluator evaluator(EvaluationKeys keys) {
    return new DefaultCkksEvaluator(this, parameters, runner(keys));
  }

  @Override
  public CkksEvaluator evaluator(EvaluationKeys keys, Accelerator device) {
    return new DefaultCkksEvaluator(this, parameters, runner(keys, device));
  }

  @Override
  public CkksEvaluator evaluator() {
    return new DefaultCkksEvaluator(this, parameters, keylessRunner());
  }

  @Override
  public CkksEvaluator evaluator(DryRun<CkksCiphertext, double[]> run) {
    return new DefaultCkksEvaluator(this, parameters, runner(run));
  }

  @Override
  public DryRun<CkksCiphertext, double[]> dryRun(Consumer<DryRun.Step<double[]>> observer) {
    var messages = new CkksMessages(parameters.rules);
    return new BaseDryRun<>(
        this,
        cells,
        messages,
        (message, shape) -> {
          double[] values = messages.slots(message, shape).real();
          shape.slots().stray().forEach(i -> values[i] = 0);
          return values;
        },
        observer);
  }

  @Override
  public Plaintext encode(double[] values) {
    return CkksPlain.of(parameters, parameters.codec, values.clone(), null);
  }

  @Override
  public Plaintext encode(double[] real, double[] imaginary) {
    return CkksPlain.of(parameters, parameters.codec, real.clone(), imaginary.clone());
  }

  @Override
  public double[][] decryptComplex(CkksCiphertext ciphertext, SecretKey key) {
    Value x = cells.value(ciphertext);
    return decoding.slots(x.shape(), level -> phase(x, level, key));
  }

  @Override
  public double[] decryptForSharing(CkksCiphertext ciphertext, SecretKey key, int floodingBits) {
    Value x = cells.value(ciphertext);
    var flooding = new Flooding(parameters.rules, space);
    NoiseEstimate noise = flooding.noise(x.shape(), floodingBits);
    Shape flooded = flooding.flooded(x.shape(), noise, floodingBits);
    Poly phase = phase(x, x.level(), key), added = flooding.sample(noise, x.level());
    phase.add(added, phase);
    added.wipe();
    return decoding.slots(flooded, phase)[0];
  }

  @Override
  public double[] decrypt(CkksCiphertext ciphertext, List<Share> shares) {
    return decryptComplex(ciphertext, shares)[0];
  }

  @Override
  public double[][] decryptComplex(CkksCiphertext ciphertext, List<Share> shares) {
    JointDecryption.Opened opened = open(ciphertext, shares);
    return decoding.slots(opened.shape(), opened.phase());
  }

  @Serial
  private Object writeReplace() {
    return new Ckks$Stored(parameters);
  }
}

/** The serial form, under the name that stored streams have for it. */
record Ckks$Stored(CkksParameters parameters) implements Serializable {
  @Serial
  private Object readResolve() {
    return parameters.scheme();
  }
}
