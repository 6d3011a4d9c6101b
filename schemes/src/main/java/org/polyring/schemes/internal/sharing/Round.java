package org.polyring.schemes.internal.sharing;

import java.util.List;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.schemes.Share;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.keys.KeySpace;

/** One share of each party, all on one topic. */
final class Round {
  private final List<RlweShare> shares;

  /** Checks the shares. The purpose says what the topic stands for. */
  Round(KeySpace space, List<Share> given, long topic, String purpose) {
    int parties = space.parameters.parties();
    long senders = given.stream().mapToLong(Share::party).distinct().count();
    if (given.size() != parties || senders != parties) {
      throw new IllegalArgumentException(
          "there are %d shares from %d parties, but each of the %d parties must give one"
              .formatted(given.size(), senders, parties));
    }
    shares = given.stream().map(share -> Checks.ours(share, RlweShare.class)).toList();
    for (RlweShare share : shares) {
      space.requireOwn("a share", share.parameters());
      if (share.topic != topic) {
        throw new IllegalArgumentException(
            "the share of party %016x was not made for %s".formatted(share.party(), purpose));
      }
    }
  }

  /** The fingerprint of the sum of the parties' secrets. */
  long fingerprint() {
    return shares.stream().mapToLong(Share::party).reduce(0, (a, b) -> a ^ b);
  }

  boolean includes(long party) {
    return shares.stream().anyMatch(share -> share.party() == party);
  }

  int floodingBits() {
    return shares.stream().mapToInt(share -> share.floodingBits).max().orElseThrow();
  }

  /** The sum over the shares of one group, which has so many polynomials of this ring. */
  List<NttPoly> sum(int group, Ring ring, int count) {
    List<NttPoly> sums = Stream.generate(ring::zeroNtt).limit(count).toList();
    for (RlweShare share : shares) {
      if (group >= share.groups.size() || share.groups.get(group).size() != count) {
        throw new IllegalArgumentException(
            "the share of party %016x lacks polynomials".formatted(share.party()));
      }
      for (int i = 0; i < count; i++) {
        sums.get(i).add(share.groups.get(group).get(i), sums.get(i));
      }
    }
    return sums;
  }

  /** The same for a key, which has so many polynomials for each digit. */
  List<NttPoly> sum(int group, KeySwitch plan, int perDigit) {
    return sum(group, plan.extendedRing(), perDigit * plan.digitCount());
  }
}
