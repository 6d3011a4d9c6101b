package org.polyring.integration.stored;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import java.util.Arrays;
import java.util.List;
import org.polyring.schemes.Ciphertext;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.Scheme;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvCiphertext;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.integer.IntegerCiphertext;
import org.polyring.schemes.integer.IntegerScheme;

/** A sample of BGV, BFV or CKKS, opened. Slots are doubles here, so that one test serves all three. */
abstract class StoredScheme<C extends Ciphertext, V> {
  final Sample sample;
  private final Class<C> type;

  private StoredScheme(Sample sample, Class<C> type) {
    this.sample = sample;
    this.type = type;
  }

  static StoredScheme<?, ?> open(Sample sample) {
    return sample.folder().startsWith("ckks") ? ckks(sample) : integers(sample);
  }

  static Reals ckks(Sample sample) {
    Sample.Reader<CkksParameters> reader =
        sample.isSecure() ? CkksParameters::read : CkksParameters::readInsecure;
    return new Reals(
        sample,
        sample.form() == Sample.Form.BYTES
            ? Ckks.of(sample.bytes("parameters", reader))
            : sample.deserialized("scheme", Ckks.class));
  }

  static Integers<?> integers(Sample sample) {
    return sample.folder().startsWith("bgv")
        ? new Integers<>(sample, bgv(sample), BgvCiphertext.class)
        : new Integers<>(sample, bfv(sample), BfvCiphertext.class);
  }

  private static Bgv bgv(Sample sample) {
    Sample.Reader<BgvParameters> reader =
        sample.isSecure() ? BgvParameters::read : BgvParameters::readInsecure;
    return sample.form() == Sample.Form.BYTES
        ? Bgv.of(sample.bytes("parameters", reader))
        : sample.deserialized("scheme", Bgv.class);
  }

  private static Bfv bfv(Sample sample) {
    Sample.Reader<BfvParameters> reader =
        sample.isSecure() ? BfvParameters::read : BfvParameters::readInsecure;
    return sample.form() == Sample.Form.BYTES
        ? Bfv.of(sample.bytes("parameters", reader))
        : sample.deserialized("scheme", Bfv.class);
  }

  abstract Scheme<C, V> scheme();

  abstract V vector(double[] values);

  abstract void assertHolds(double[] expected, C ciphertext);

  abstract void assertHolds(double[] expected, C ciphertext, List<Share> consent);

  SecretKey secretKey() {
    return secretKey("secret-key");
  }

  SecretKey secretKey(String name) {
    return sample.get(name, SecretKey.class, scheme()::readSecretKey);
  }

  PublicKey publicKey() {
    return sample.get("public-key", PublicKey.class, scheme()::readPublicKey);
  }

  EvaluationKeys keys(String name) {
    return sample.get(name, EvaluationKeys.class, scheme()::readEvaluationKeys);
  }

  C ciphertext(String name) {
    return sample.get(name, type, scheme()::readCiphertext);
  }

  /** The release stored no range. In CKKS, the inputs and their products lie within ±1. */
  C vouchedFor(C ciphertext) {
    return ciphertext instanceof CkksCiphertext
        ? scheme().evaluator().assume(ciphertext, -1, 1)
        : ciphertext;
  }

  /** One share from each of the two parties. */
  List<Share> shares(String name) {
    return List.of(
        sample.get(name + "-0", Share.class, scheme()::readShare),
        sample.get(name + "-1", Share.class, scheme()::readShare));
  }

  @Override
  public String toString() {
    return sample.toString();
  }

  /** CKKS. */
  static final class Reals extends StoredScheme<CkksCiphertext, double[]> {
    private static final double TOLERANCE = 1e-4;

    private final Ckks ckks;

    private Reals(Sample sample, Ckks ckks) {
      super(sample, CkksCiphertext.class);
      this.ckks = ckks;
    }

    @Override
    Ckks scheme() {
      return ckks;
    }

    @Override
    double[] vector(double[] values) {
      return values;
    }

    /** The one place where the tests decrypt CKKS with its secret key: real and imaginary parts. */
    double[][] decrypt(CkksCiphertext ciphertext) {
      return ckks.decryptComplex(ciphertext, secretKey());
    }

    @Override
    void assertHolds(double[] expected, CkksCiphertext ciphertext) {
      assertArrayEquals(expected, decrypt(ciphertext)[0], TOLERANCE);
    }

    @Override
    void assertHolds(double[] expected, CkksCiphertext ciphertext, List<Share> consent) {
      assertArrayEquals(expected, ckks.decrypt(ciphertext, consent), 100 * TOLERANCE);
    }
  }

  /** BGV or BFV, whose samples all compute modulo 65537. */
  static final class Integers<C extends IntegerCiphertext> extends StoredScheme<C, long[]> {
    private final IntegerScheme<C> scheme;

    private Integers(Sample sample, IntegerScheme<C> scheme, Class<C> type) {
      super(sample, type);
      this.scheme = scheme;
    }

    @Override
    IntegerScheme<C> scheme() {
      return scheme;
    }

    @Override
    long[] vector(double[] values) {
      return Inputs.integers(values);
    }

    @Override
    void assertHolds(double[] expected, C ciphertext) {
      assertArrayEquals(residues(expected), scheme.decrypt(ciphertext, secretKey()));
    }

    @Override
    void assertHolds(double[] expected, C ciphertext, List<Share> consent) {
      assertArrayEquals(residues(expected), scheme.decrypt(ciphertext, consent));
    }

    private long[] residues(double[] values) {
      return Arrays.stream(vector(values)).map(v -> Math.floorMod(v, 65537)).toArray();
    }
  }
}
