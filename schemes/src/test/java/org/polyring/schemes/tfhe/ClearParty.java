package org.polyring.schemes.tfhe;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.schemes.internal.lookup.Lookup;

/**
 * Integers with masks of zero, and an engine that only reads its tables. All the evaluator's own
 * work is real, with as little room for noise as a published set has.
 */
final class ClearParty {
  static final ClearParty QUATERNARY =
      new ClearParty(TfheParameters.UINT4.withInsecureSizes(8, 256), TfheNoiseTest.ROOM);

  /** {@code ORIGINAL} has the least room of the sets for bits. */
  static final ClearParty BINARY =
      new ClearParty(TfheParameters.ORIGINAL.withInsecureSizes(1, 16), 19);

  final Party party;
  final TfheEvaluator on;
  final TfheIntegerEvaluator integers;

  /** The sizes of the batches that the engine has got. */
  final List<Integer> batches = new ArrayList<>();

  private final TfheParameters parameters;

  private ClearParty(TfheParameters loose, int room) {
    party = withRoomFor(room, loose);
    parameters = party.tfhe.parameters();
    on = party.tfhe.evaluator(party.on.keys(), new TestAccelerator(key -> batch -> {
      batches.add(batch.size());
      return batch.stream().map(this::lookUp).toList();
    }));
    integers = on.integers();
  }

  static List<ClearParty> all() {
    return List.of(QUATERNARY, BINARY);
  }

  /** Small sizes leave room for any sum, so this takes it away by the failure probability. */
  static Party withRoomFor(int variances, TfheParameters loose) {
    int bits = Integer.numberOfTrailingZeros(loose.messageModulus());
    double safe = 0x1p-10, tooLow = 0x1p-512;
    for (int i = 0; i < 50; i++) {
      double middle = Math.sqrt(safe) * Math.sqrt(tooLow);
      var noise = new NoiseFormula(
          new Settings(loose.set, loose.lweDimension(), loose.degree(), bits, middle));
      if (noise.survivesLookup(variances * noise.bootstrapped, loose.margin())) {
        safe = middle;
      } else {
        tooLow = middle;
      }
    }
    TfheParameters tight = loose.withFailureProbability(safe);
    assertFalse(
        tight.noise.survivesLookup((variances + 1) * tight.noise.bootstrapped, tight.margin()));
    return new Party(tight, 4);
  }

  private long[] lookUp(Lookup lookup) {
    int body = parameters.dimension(), degree = parameters.degree();
    int droppedBits = parameters.set.modulusBits - Integer.numberOfTrailingZeros(2 * degree);
    int exponent = (int) (lookup.ciphertext()[body] >>> droppedBits);
    long entry = lookup.testPolynomial()[exponent % degree];
    long[] words = new long[body + 1];
    words[body] = parameters.torus.reduce(exponent < degree ? entry : -entry);
    return words;
  }

  /** Each digit has the deviation of so many bootstraps. */
  TfheInteger encrypt(BigInteger value, IntegerType type, int bootstraps) {
    int[] digits = type.digits(value);
    double variance = bootstraps * bootstraps * parameters.noise.bootstrapped;
    return new TfheInteger(
        type,
        IntStream.range(0, digits.length)
            .mapToObj(i -> {
              long[] words = on.constant(digits[i]).words;
              NoiseTerms noise = NoiseTerms.source(words, variance);
              return new TfheCiphertext(
                  parameters, party.key.fingerprint(), words, 0, type.largest(i), noise);
            })
            .toList());
  }

  IntegerType type(int bits, boolean signed) {
    return IntegerType.of(parameters, bits, signed);
  }

  @Override
  public String toString() {
    return party.toString();
  }
}
