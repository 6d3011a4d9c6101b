package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.tfhe.Party.assertFails;
import static org.polyring.schemes.tfhe.Party.assertRefused;
import static org.polyring.schemes.tfhe.TfheBytesTest.stream;

import java.io.IOException;
import java.math.BigInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.NoiseException;

class TfheResultTest {
  private static final String ALL = "org.polyring.schemes.tfhe.Party#all";

  private static TfheResult sent(Party p, TfheResult result) throws IOException {
    return p.tfhe.readResult(stream(result::writeTo));
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void resultsDecryptToWhatTheyWere(Party p) throws IOException {
    TfheInteger x = p.on.integers().negate(p.tfhe.encryptSigned(1900, 13, p.key));
    assertEquals(-1900, p.tfhe.decrypt(sent(p, p.on.compact(x)), p.key));
    BigInteger ones = BigInteger.ONE.shiftLeft(256).subtract(BigInteger.ONE);
    TfheResult wide = sent(p, p.on.compact(p.tfhe.encryptInteger(ones, 256, p.key)));
    assertEquals(ones, p.tfhe.decryptBigInteger(wide, p.key));
    assertRefused(() -> p.tfhe.decrypt(wide, p.key), "decryptBigInteger");
    TfheCiphertext bit = p.on.or(p.encrypt(1, 1), p.encrypt(0, 1));
    assertTrue(p.tfhe.decryptBit(sent(p, p.on.compact(bit)), p.key));
    assertEquals(-2, p.tfhe.decrypt(sent(p, p.on.compact(p.on.multiply(bit, -2))), p.key));
    assertEquals(7, p.tfhe.decrypt(sent(p, p.on.compact(p.on.constant(7))), p.key));
  }

  /** The mean square of the error that decides a decryption, over the formula's. */
  private static double noise(Party p, int samples) {
    TfheParameters parameters = p.tfhe.parameters();
    return IntStream.range(0, samples)
        .mapToDouble(i -> {
          TfheResult zero = p.on.compact(p.key.encrypt(0, 1, p.sampler));
          long phase = parameters.torus.center(zero.phases(p.key)[0]);
          // The body is rounded down, which loses half a unit on average, and does not move a
          // decision.
          double unit = Math.scalb(1.0, -zero.wordBits());
          double error = Math.scalb((double) phase, -parameters.set.modulusBits) + unit / 2;
          double variance = parameters.noise.fresh + parameters.noise.compaction(zero.wordBits());
          assertTrue(parameters.noise.survives(variance, parameters.margin()));
          return (error * error - unit * unit / 12) / variance;
        })
        .average()
        .orElseThrow();
  }

  @Test
  void noiseFollowsTheFormula() {
    assertEquals(
        1, noise(new Party(TfheParameters.GATES.withInsecureSizes(96, 128), 7), 1000), 0.15);
    assertEquals(
        1, noise(new Party(TfheParameters.ORIGINAL.withInsecureSizes(60, 128), 7), 1000), 0.15);
  }

  @ParameterizedTest
  @MethodSource("org.polyring.schemes.tfhe.TfheNoiseTest#published")
  @EnabledIfSystemProperty(named = "polyring.fullSize", matches = "true")
  void atFullSizeNoiseFollowsTheFormulaAndAWordIsSmall(TfheParameters parameters)
      throws IOException {
    Party p = new Party(parameters, 7);
    TfheInteger x = p.tfhe.encryptSigned(-1900, 32, p.key);
    TfheResult larger = p.on.compact(p.on.integers().max(x, -2000));
    int bytes = stream(larger::writeTo).available();
    double ratio = noise(p, 1000);
    System.out.printf(
        "%s: 32 bits take %d bytes, at %d bits a word; measured variance over the formula's %.2f%n",
        parameters, bytes, larger.wordBits(), ratio);
    assertEquals(-1900, p.tfhe.decrypt(larger, p.key));
    assertTrue(bytes < 32_000);
    assertEquals(1, ratio, 0.15);
  }

  @Test
  void aNoisierValueKeepsMoreBitsOrIsRefused() {
    Party p = Party.UINT4;
    TfheParameters parameters = p.tfhe.parameters();
    double limit = Math.pow(parameters.noise.room(parameters.margin()), 2) + parameters.noise.entry;
    TfheResult quiet = p.on.compact(withVariance(p, 0)),
        loud = p.on.compact(withVariance(p, 0.9 * limit));
    assertTrue(loud.wordBits() > quiet.wordBits());
    assertFails(
        NoiseException.class,
        () -> p.on.compact(withVariance(p, 0.9999 * limit)),
        "bootstrap it first");
  }

  private static TfheCiphertext withVariance(Party p, double variance) {
    long[] words = p.encrypt(1, 1).words;
    return new TfheCiphertext(
        p.tfhe.parameters(), p.key.fingerprint(), words, 0, 1, NoiseTerms.source(words, variance));
  }

  @Test
  void otherKeysAreRefused() {
    Party p = Party.GATES;
    TfheResult result = p.on.compact(p.encrypt(1, 1));
    try (TfheSecretKey other = p.tfhe.newSecretKey()) {
      assertRefused(() -> p.tfhe.decrypt(result, other), "secret key");
      assertRefused(() -> p.on.compact(p.tfhe.encryptInteger(1, 8, other)), "secret key");
    }
    assertRefused(() -> Party.UINT4.tfhe.decrypt(result, Party.UINT4.key), "parameters");
    assertRefused(() -> Party.UINT4.tfhe.readResult(stream(result::writeTo)), "parameters");
  }
}
