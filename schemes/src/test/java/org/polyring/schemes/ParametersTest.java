package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.polyring.schemes.Fixtures.assertMentions;
import static org.polyring.schemes.Fixtures.assertRefused;
import static org.polyring.schemes.Fixtures.stream;

import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.polyring.Parameters;
import org.polyring.ntt.NttPrimes;
import org.polyring.schemes.bfv.BfvParameters;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvParameters;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;
import org.polyring.schemes.internal.Bits;

class ParametersTest {
  @ParameterizedTest
  @CsvSource({"0, 128", "1, 256", "3, 128", "8, 128", "8, 192", "20, 256", "60, 128"})
  void everyChoiceKeepsToTheTableAndSurvivesItsBytes(int depth, int security) throws IOException {
    var ckks = CkksParameters.builder().depth(depth).securityBits(security).build();
    var bgv = BgvParameters.builder()
        .plaintextModulus(65537)
        .depth(depth)
        .securityBits(security)
        .build();
    var bfv = BfvParameters.builder()
        .plaintextModulus(65537)
        .depth(depth)
        .securityBits(security)
        .build();
    for (RlweParameters p : List.of(ckks, bgv, bfv)) {
      long[] special = p.specialPrimes();
      double bits = p.modulusBits(p.topLevel()) + Bits.ofProduct(special, 0, special.length);
      assertTrue(bits <= Parameters.maxModulusBits2024(p.degree(), security), p.explain());
      assertTrue(
          LongStream.concat(LongStream.of(p.primes()), LongStream.of(special))
              .allMatch(q -> q < 1L << 50),
          p.explain());
      assertEquals(List.of(depth, security), List.of(p.depth(), p.securityBits()));
    }
    assertEquals(ckks, CkksParameters.read(stream(ckks::writeTo)));
    assertEquals(bgv, BgvParameters.read(stream(bgv::writeTo)));
    assertEquals(bfv, BfvParameters.read(stream(bfv::writeTo)));
  }

  @Test
  void theDegreeIsTheSmallestThatServes() {
    assertEquals(16384, CkksParameters.builder().depth(7).scaleBits(40).build().degree());
    assertEquals(
        8192, BgvParameters.builder().plaintextModulus(65537).depth(2).build().degree());
    assertEquals(
        8192, BfvParameters.builder().plaintextModulus(65537).depth(3).build().degree());
    assertEquals(65536, CkksParameters.builder().slots(20000).build().degree());
    assertEquals(32768, BgvParameters.builder().slots(20000).build().degree());
    assertEquals(1 << 17, CkksParameters.builder().depth(60).build().degree());
  }

  @Test
  void theAccountNamesTheChoice() {
    String text = CkksParameters.builder().depth(7).build().explain();
    List.of(
            "degree 16384",
            "8192 slots",
            "128-bit security allows 430",
            "2^-128",
            "at most 256",
            "each evaluation key")
        .forEach(part -> assertMentions(part, text));
    assertMentions("INSECURE", Fixtures.bgv(64, 1).parameters().explain());
  }

  @Test
  void anImpossibleRequestSaysWhatToRelax() {
    assertRefused("lower depth", () -> CkksParameters.builder().depth(100).build());
    assertRefused(
        "raise the degree", () -> BgvParameters.builder().degree(4096).depth(5).build());
    assertRefused(
        "use BFV", () -> BgvParameters.builder().plaintextModulus(1L << 50).build());
    assertRefused(
        "1 modulo 2n",
        () -> BfvParameters.builder().plaintextModulus(257).slots(256).build());
    assertRefused(
        "lower precisionBits",
        () -> CkksParameters.builder().precisionBits(45).depth(9).build());
    assertRefused("raise scaleBits", () -> CkksParameters.builder()
        .degree(1 << 17)
        .depth(0)
        .parties(16)
        .scaleBits(16)
        .build());
    assertRefused(
        "lower depth",
        () -> BfvParameters.builder().plaintextModulus(1L << 59).depth(120).build());
    assertRefused(
        "fewer or smaller primes",
        () -> CkksParameters.builder().primes(NttPrimes.find(4096, 40, 9)).build());
    assertRefused("128, 192 and 256", () -> CkksParameters.builder().securityBits(80));
    assertRefused("from 1024", () -> CkksParameters.builder().degree(512));
  }

  @Test
  void explicitPrimesAreCheckedAndKept() {
    long[] q = NttPrimes.find(8192, 40, 5), p = NttPrimes.find(8192, 45, 2);
    var builder = BgvParameters.builder().primes(q).specialPrimes(p);
    assertRefused("fewer or smaller primes", () -> builder.degree(8192).build());
    BgvParameters weak = builder.insecureDegree(8192).build();
    assertArrayEquals(q, weak.primes());
    assertArrayEquals(p, weak.specialPrimes());
    assertEquals(
        List.of(4, 2, 0), List.of(weak.depth(), weak.limbsPerDigit(), weak.securityBits()));
    assertRefused("readInsecure", () -> BgvParameters.read(stream(weak::writeTo)));
    assertRefused("allow 4", () -> builder.depth(5).build());
    assertRefused("twice", () -> builder.specialPrimes(q[0]).build());
    assertRefused("not a prime", () -> builder.specialPrimes(1L << 60).build());
    assertRefused(
        "divides", () -> builder.specialPrimes(p).plaintextModulus(q[1]).build());
  }

  @Test
  void chosenPrimesAvoidTheSpecialOnes() {
    long[] special = NttPrimes.find(8192, 50, 2);
    var ckks = CkksParameters.builder().degree(8192).specialPrimes(special).build();
    assertArrayEquals(special, ckks.specialPrimes());
    assertEquals(1, ckks.topLevel());
  }

  @Test
  void theMagnitudeBoundHoldsAtTheScaleThatExplicitPrimesLeave() throws IOException {
    // The scale goes from 2^45 to 2^45 and 2^50, so level 0 has ten bits above it and not fifteen.
    var builder =
        CkksParameters.builder().insecureDegree(64).primes(Parameters.modulusChain(64, 60, 40, 45));
    CkksParameters drifting = builder.build();
    assertEquals(256, drifting.magnitudeBound());
    assertEquals(drifting, CkksParameters.readInsecure(stream(drifting::writeTo)));
    assertRefused("lower magnitudeBound", () -> builder.magnitudeBound(4096).build());

    CkksParameters wide = CkksParameters.builder()
        .insecureDegree(64)
        .primes(NttPrimes.find(64, 61, 3))
        .build();
    assertEquals(wide, CkksParameters.readInsecure(stream(wide::writeTo)));
  }

  @Test
  void aPrecisionIsMetAtTheLastLevel() {
    Ckks ckks = Ckks.of(CkksParameters.builder()
        .insecureDegree(256)
        .depth(3)
        .precisionBits(20)
        .inputRange(-1, 1)
        .build());
    SecretKey secret = ckks.newSecretKey();
    var on =
        ckks.evaluator(secret.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.sums(2))));
    var x = on.rotate(ckks.encrypt(new double[] {0, 1}, secret.publicKey()), 1);
    for (int i = 0; i < 3; i++) {
      x = on.multiply(x, x);
    }
    Fixtures.assertBetween(20, 25, x.precisionBits());
    assertEquals(1, ckks.decrypt(x, secret)[0], 0x1p-17);
  }

  @Test
  void manyAdditionsAndASmallerFailureProbabilityBuyRoom() {
    var builder = BgvParameters.builder().insecureDegree(256).depth(2).plaintextModulus(65537);
    BgvParameters usual = builder.build();
    assertEquals(0x1p-128, usual.failureProbability());
    BgvParameters safer = builder.failureProbability(0x1p-256).build();
    assertTrue(safer.modulusBits(2) > usual.modulusBits(2));
    assertNotEquals(usual.fingerprint(), safer.fingerprint());

    Fixtures.assertExhausted("additions", () -> squareSumsTwice(Bgv.of(usual)));
    Bgv roomy = Bgv.of(builder.failureProbability(0x1p-128).additions(1 << 14).build());
    assertEquals(1024, squareSumsTwice(roomy)); // 2^84 modulo 2^16 + 1 is -16; times -64.
  }

  private static long squareSumsTwice(Bgv bgv) {
    SecretKey secret = bgv.newSecretKey();
    var on = bgv.evaluator(secret.evaluationKeys(KeyRequest.multiplication()));
    var x = bgv.encrypt(new long[] {1}, secret.publicKey());
    for (int i = 0; i < 2; i++) {
      for (int j = 0; j < 14; j++) {
        x = on.add(x, x);
      }
      x = on.multiply(x, x);
    }
    return bgv.decrypt(on.multiply(x, -64), secret)[0];
  }
}
