package org.polyring.schemes.internal.sharing;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.keys.KeySpace;

/**
 * Some parties, and how many a decryption needs.
 *
 * @param parties their names in rising order, which gives each its point in Shamir's scheme
 */
record Roster(int threshold, List<Long> parties) {
  /** That of a decryption by all the parties, which needs no names. */
  static final Roster EVERYONE = new Roster(0, List.of());

  /** A whole committee. */
  static Roster of(KeySpace space, int threshold, List<Long> parties) {
    requireThreshold(space, threshold);
    long smallest = LongStream.of(space.chain.ring(space.chain.topLevel()).limbModuli())
        .min()
        .orElseThrow();
    if (smallest <= parties.size()) {
      throw new IllegalArgumentException(
          "a threshold among %d parties needs primes above that number, but one is %d; use larger primes"
              .formatted(parties.size(), smallest));
    }
    return new Roster(threshold, parties.stream().sorted().toList());
  }

  /** At a threshold of 1, every party would hold the whole secret. */
  static int requireThreshold(KeySpace space, int threshold) {
    return Checks.range("the threshold", threshold, 2, space.parameters.parties());
  }

  /** Those who decrypt together, and among them the party who asks. */
  Roster present(Set<Long> present, long own) {
    for (long party : present) {
      if (!parties.contains(party)) {
        throw new IllegalArgumentException(
            "party %016x is not of this committee; choose among the key's parties()"
                .formatted(party));
      }
    }
    if (!present.contains(own)) {
      throw new IllegalArgumentException(
          "this key's party %016x is not among those present; only they give shares"
              .formatted(own));
    }
    if (present.size() < threshold) {
      throw new IllegalArgumentException(
          "decryption needs %d parties, but those present number %d; wait for more"
              .formatted(threshold, present.size()));
    }
    return new Roster(threshold, present.stream().sorted().toList());
  }

  int point(long party) {
    return parties.indexOf(party) + 1;
  }

  List<Long> others(long own) {
    return parties.stream().filter(party -> party != own).toList();
  }

  /** The fingerprint of the sum of the parties' secrets. */
  long jointKey() {
    return parties.stream().reduce(0L, (a, b) -> a ^ b);
  }

  Transcript transcript() {
    return new Transcript().add(threshold).add(parties);
  }

  void writeTo(ByteBuffer fields) {
    fields.putChar((char) threshold).putChar((char) parties.size());
    parties.forEach(fields::putLong);
  }

  static Roster read(ByteBuffer fields, KeySpace space) {
    int threshold = fields.getChar(), count = fields.getChar();
    if (threshold == 0 && count == 0) {
      return EVERYONE;
    }
    requireThreshold(space, threshold);
    Checks.range("the number of parties", count, threshold, space.parameters.parties());
    List<Long> parties = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      parties.add(fields.getLong());
      if (i > 0 && parties.get(i) <= parties.get(i - 1)) {
        throw new IllegalArgumentException("the parties are not in rising order");
      }
    }
    return new Roster(threshold, List.copyOf(parties));
  }
}
