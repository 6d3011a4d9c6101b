package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.schemes.tfhe.Party.assertRefused;

import java.math.BigInteger;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.polyring.schemes.NoiseException;

class TfheIntegerTest {
  private static final String ALL = "org.polyring.schemes.tfhe.Party#all";

  private static IntegerOracle oracle(Party p, TfheInteger x, TfheInteger y) {
    return new IntegerOracle(p, p.on.integers(), x, y);
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void everyOperationRunsOnRealKeys(Party p) {
    TfheInteger x = p.tfhe.encryptSigned(-43, 7, p.key), y = p.tfhe.encryptSigned(5, 7, p.key);
    oracle(p, x, y).all();
    TfheInteger chosen = p.on.integers().min(x, y).asUnsigned();
    oracle(p, chosen, chosen).cheap();
    oracle(p, chosen, p.on.integers().constant(100, 7)).products();
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void aCarryCrossesAWideInteger(Party p) {
    BigInteger largest = BigInteger.ONE.shiftLeft(255).subtract(BigInteger.ONE);
    var sum = p.on
        .integers()
        .overflowingAdd(
            p.tfhe.encryptSigned(largest, 256, p.key), p.tfhe.encryptSigned(1, 256, p.key));
    assertEquals(largest.not(), p.tfhe.decryptBigInteger(sum.value(), p.key));
    assertEquals(1, p.decrypt(sum.overflow()));
  }

  /** All digits of such a choice are one ciphertext, so their noise adds as badly as it can. */
  @Test
  void equalDigitsFitTheRoomOfTheFourBitSet() {
    Party p = ClearParty.withRoomFor(TfheNoiseTest.ROOM, Party.UINT4.tfhe.parameters());
    TfheIntegerEvaluator on = p.on.integers();
    TfheCiphertext bit = p.on.xor(p.encrypt(1, 1), p.encrypt(0, 1));
    TfheInteger chosen = on.select(bit, on.constant(0x55, 8), on.constant(0, 8));
    oracle(p, chosen, chosen).all();
  }

  @Test
  void parametersWithTooLittleRoomRefuse() {
    Party p = ClearParty.withRoomFor(3, Party.UINT4.tfhe.parameters());
    TfheInteger x = p.tfhe.encryptInteger(200, 8, p.key);
    Party.assertFails(
        NoiseException.class, () -> p.on.integers().multiply(x, x), "as it was published");
  }

  @Test
  void noNegativeValueGoesInOrComesOutAt64Bits() {
    Party p = Party.UINT4;
    TfheIntegerEvaluator on = p.on.integers();
    assertRefused(() -> p.tfhe.encryptInteger(-5, 64, p.key), "unsigned");
    assertRefused(() -> on.constant(-5, 64), "as a BigInteger");
    assertRefused(() -> on.constant(BigInteger.ONE.shiftLeft(64), 64), "2^64");
    TfheInteger largest = p.tfhe.encryptInteger(Long.MAX_VALUE, 64, p.key);
    assertEquals(Long.MAX_VALUE, p.tfhe.decrypt(largest, p.key));
    TfheInteger next = on.add(largest, on.constant(1, 64));
    assertRefused(() -> p.tfhe.decrypt(next, p.key), "decryptBigInteger");
    assertEquals(BigInteger.ONE.shiftLeft(63), p.tfhe.decryptBigInteger(next, p.key));
  }

  @Test
  void badArgumentsAreRefused() {
    Party p = Party.GATES;
    TfheIntegerEvaluator on = p.on.integers();
    assertRefused(() -> p.tfhe.encryptInteger(256, 8, p.key), "2^8");
    assertRefused(() -> p.tfhe.encryptInteger(-1, 32, p.key), "2^32");
    assertRefused(() -> p.tfhe.encryptSigned(128, 8, p.key), "-2^7 to 2^7 - 1");
    assertRefused(() -> p.tfhe.encryptSigned(-129, 8, p.key), "-2^7 to 2^7 - 1");
    assertRefused(() -> on.constant(0, 0), "256");
    TfheInteger x = on.constant(1, 8);
    assertRefused(() -> on.cast(x, 257), "256");
    assertRefused(() -> on.add(x, 256), "2^8");
    assertRefused(() -> on.lessThan(x, x.asSigned()), "asSigned or asUnsigned");
    assertRefused(() -> on.sum(List.of()), "at least one");
    assertRefused(() -> on.bit(x, 8), "index");
    assertRefused(() -> on.fromBits(List.of()), "number of bits");
    assertRefused(() -> on.fromDigits(x.digits(), 9), "8 digits");
    assertRefused(() -> on.fromDigits(List.of(p.on.constant(2)), 1), "from 0 to 1");
    assertRefused(() -> on.select(p.on.constant(2), x, x), "needs a bit");
    assertRefused(() -> on.shiftLeft(x, Party.UINT4.on.integers().constant(1, 8)), "parameters");
    assertRefused(() -> on.add(on.constant(1, 8), on.constant(1, 16)), "8 and 16 bits");
    assertRefused(
        () -> on.multiply(on.constant(1, 8), Party.UINT4.on.integers().constant(1, 8)),
        "parameters");
  }
}
