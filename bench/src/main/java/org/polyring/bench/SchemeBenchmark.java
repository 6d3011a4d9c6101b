package org.polyring.bench;

import java.util.function.UnaryOperator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.Evaluator;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;

/**
 * What CKKS, BGV and BFV share: the default evaluator on all slots, at the top level.
 *
 * @param <C> the ciphertexts
 * @param <V> the values
 */
public abstract class SchemeBenchmark<C extends Ciphertext, V> extends BenchmarkBase {
  @Param("16384")
  public int degree;

  @Param("4")
  public int depth;

  /** The rows and the columns of a dense matrix. */
  @Param("16")
  public int matrixSize;

  /** Its bit length must not exceed the depth. */
  @Param("15")
  public int polynomialDegree;

  private C x;
  private C y;
  private V values;
  private Scheme<C, V> scheme;
  private SecretKey secret;
  private PublicKey publicKey;
  private Evaluator<C, V> on;
  private UnaryOperator<C> matrixProduct;
  private UnaryOperator<C> polynomial;

  /** The scheme at this degree and depth. */
  abstract Scheme<C, V> newScheme();

  /** Seeded values for so many slots. */
  abstract V values(int count, long seed);

  /** The product with a seeded matrix, with its keys already made. */
  abstract UnaryOperator<C> newMatrixProduct(SecretKey secret);

  /** A seeded polynomial with all its terms. */
  abstract UnaryOperator<C> newPolynomial(EvaluationKeys keys);

  @Setup
  public void prepare() {
    scheme = newScheme();
    secret = scheme.newSecretKey();
    publicKey = secret.publicKey();
    on = scheme.evaluator(
        secret.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.rotations(1))));
    matrixProduct = newMatrixProduct(secret);
    polynomial = newPolynomial(on.keys());
    int slots = scheme.parameters().slotCount();
    values = values(slots, 1);
    x = scheme.encrypt(values, secret);
    y = scheme.encrypt(values(slots, 2), secret);
  }

  /** Encodes, and encrypts with the public key. */
  @Benchmark
  public C encrypt() {
    return scheme.encrypt(values, publicKey);
  }

  /** Decrypts and decodes. */
  @Benchmark
  public V decrypt() {
    return scheme.decrypt(x, secret);
  }

  /** Also relinearizes. CKKS and BGV then drop a prime. */
  @Benchmark
  public C multiply() {
    return on.multiply(x, y);
  }

  @Benchmark
  public C rotate() {
    return on.rotate(x, 1);
  }

  @Benchmark
  public C matrix() {
    return matrixProduct.apply(x);
  }

  @Benchmark
  public C polynomial() {
    return polynomial.apply(x);
  }
}
