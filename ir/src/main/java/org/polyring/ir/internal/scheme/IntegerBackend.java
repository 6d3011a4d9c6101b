package org.polyring.ir.internal.scheme;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.ScalarType;
import org.polyring.ir.internal.model.Types;
import org.polyring.schemes.Accelerator;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.DryRun;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerEvaluator;
import org.polyring.schemes.integer.IntegerMatrix;
import org.polyring.schemes.integer.IntegerScheme;

/** BGV and BFV. A BGV scale is a factor modulo t, which the phase holds times the message. */
public sealed class IntegerBackend<C extends IntegerCiphertext> extends Backend<C, long[]>
    permits NoiseProbe {
  private final IntegerScheme<C> scheme;
  private final IntegerEvaluator<C> evaluator;
  private final Class<C> kind;
  private final PlainModulus modulus;

  public IntegerBackend(IntegerScheme<C> scheme, Class<C> kind) {
    this(scheme, scheme.evaluator(), kind, null);
  }

  IntegerBackend(
      IntegerScheme<C> scheme,
      IntegerEvaluator<C> evaluator,
      Class<C> kind,
      @Nullable DryRun<C, long[]> dry) {
    super(scheme, evaluator, kind, dry);
    this.scheme = scheme;
    this.evaluator = evaluator;
    this.kind = kind;
    this.modulus = new PlainModulus(scheme.parameters().plaintextModulus());
  }

  @Override
  public IntegerBackend<C> withKeys(EvaluationKeys keys, @Nullable Accelerator device) {
    return new IntegerBackend<>(
        scheme,
        device == null ? scheme.evaluator(keys) : scheme.evaluator(keys, device),
        kind,
        null);
  }

  @Override
  public IntegerBackend<C> inTheClear() {
    DryRun<C, long[]> run = scheme.dryRun();
    return new IntegerBackend<>(scheme, scheme.evaluator(run), kind, run);
  }

  @Override
  public ScalarType slotType() {
    return new ScalarType(CoefficientType.integer(Long.SIZE));
  }

  /** Returns the same ops in a new dry run, which takes each plain factor to be a noisy one. */
  public IntegerBackend<C> withUnknownFactors() {
    return new NoiseProbe<>(scheme, kind, scheme.dryRun());
  }

  public final PlainModulus modulus() {
    return modulus;
  }

  @Override
  public Message message(Cells numbers, int from, int length, boolean coefficients) {
    if (Types.kind(numbers.element()) instanceof Real) {
      throw new IllegalArgumentException("only CKKS takes floats");
    }
    BigInteger t = BigInteger.valueOf(modulus.t());
    BigInteger largest = BigInteger.ZERO;
    long[] values = new long[length];
    for (int i = 0; i < length; i++) {
      BigInteger value = numbers.integer(0, from + i);
      largest = largest.max(value.abs());
      values[i] = value.longValue();
    }
    if (largest.compareTo(t) >= 0) {
      throw new IllegalArgumentException(
          "an integer to encode would be cut modulo t: " + modulus.advice(largest));
    }
    return new Message(values, coefficients);
  }

  @Override
  Plaintext encode(Message message) {
    return message.coefficients
        ? scheme.encodeCoefficients(residues(message, message.length()))
        : scheme.encode(residues(message, parameters().slotCount()));
  }

  @Override
  Plaintext encodeInput(Message message, int level, double scale) {
    return encode(message);
  }

  private long[] residues(Message message, int count) {
    return Arrays.stream(message.integers(count)).map(modulus::centered).toArray();
  }

  @Override
  public Message decrypt(Ciphertext a, boolean coefficients, Key key) {
    long[] values = dry != null
        ? dry.decrypt(own(a))
        : coefficients
            ? scheme.decryptCoefficients(own(a), key.secret())
            : scheme.decrypt(own(a), key.secret());
    Arrays.setAll(values, i -> modulus.centered(values[i]));
    return new Message(values, coefficients);
  }

  @Override
  public double bitsLeft(Ciphertext a) {
    return own(a).noiseBudget();
  }

  @Override
  double freshScale(int level, BigInteger nominal) {
    return nominal.signum() <= 0 || scheme instanceof Bfv
        ? 1
        : nominal.mod(BigInteger.valueOf(modulus.t())).doubleValue();
  }

  @Override
  double factorScale(C a, BigInteger nominal) {
    return freshScale(a.level(), nominal);
  }

  @Override
  public Matrix matrix(int[] indices, List<Message> diagonals) {
    var matrix = IntegerMatrix.ofDiagonals(
        scheme.parameters(),
        indices,
        diagonals.stream()
            .map(diagonal -> residues(diagonal, period(diagonal)))
            .toArray(long[][]::new));
    return new Matrix.OfIntegers(matrix, Matrix.diagonals(indices, diagonals));
  }

  @Override
  public Ciphertext transform(Matrix matrix, Ciphertext a, int level, Ciphertext out) {
    C product = evaluator.multiply(matrix.integers(), own(a));
    // Only a division takes the product's noise away.
    while (product.level() > level) {
      steps.rescale(product, product);
    }
    return product;
  }
}
