package org.polyring.schemes.internal.sharing;

import java.util.List;
import java.util.stream.Stream;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.schemes.Share;
import org.polyring.schemes.internal.Checks;
import org.polyring.schemes.internal.keys.KeySpace;

/** One share of each party that takes part, all on one topic and on the same terms. */
final class Round {
  final Terms terms;
  private final List<RlweShare> shares;

  /** Checks the shares. The purpose says what the topic stands for. */
  Round(KeySpace space, List<Share> given, long topic, String purpose) {
    shares = given.stream().map(share -> Checks.ours(share, RlweShare.class)).toList();
    terms = shares.isEmpty() ? Terms.DEFAULT : shares.get(0).terms;
    for (RlweShare share : shares) {
      space.requireOwn("a share", share.parameters());
      if (share.topic != topic) {
        throw new IllegalArgumentException(
            "the share of party %016x was not made for %s".formatted(share.party(), purpose));
      }
      requireSameTerms(shares.get(0), share);
    }
    if (terms.present().equals(Roster.EVERYONE)) {
      requireOneEach(space.parameters.parties(), "parties");
    } else {
      requireThosePresent();
    }
  }

  private static void requireSameTerms(RlweShare a, RlweShare b) {
    if (!a.terms.present().equals(b.terms.present())) {
      throw new IllegalArgumentException(
          "the shares of parties %016x and %016x were made for different sets of parties; all must name the same set, with keys of one threshold"
              .formatted(a.party(), b.party()));
    }
    if (!a.terms.equals(b.terms)) {
      throw new IllegalArgumentException(
          "the shares of parties %016x and %016x were made for different recipients; all must use copies of one public key"
              .formatted(a.party(), b.party()));
    }
  }

  private void requireThosePresent() {
    List<Long> present = terms.present().parties();
    if (shares.size() >= present.size()) {
      requireOneEach(present.size(), "parties present");
    }
    for (long party : present) {
      if (!includes(party)) {
        throw new IllegalArgumentException(
            "party %016x was named as present but gave no share; get it, or make new shares for %d or more parties who remain"
                .formatted(party, terms.present().threshold()));
      }
    }
  }

  private void requireOneEach(int count, String who) {
    int senders = parties().size();
    if (shares.size() != count || senders != count) {
      throw new IllegalArgumentException(
          "there are %d shares from %d parties, but each of the %d %s must give one"
              .formatted(shares.size(), senders, count, who));
    }
  }

  List<Long> parties() {
    return shares.stream().map(Share::party).distinct().toList();
  }

  /** The fingerprint of the sum of the parties' secrets. */
  long fingerprint() {
    return shares.stream().mapToLong(Share::party).reduce(0, (a, b) -> a ^ b);
  }

  void requireOwn(long party) {
    if (!includes(party)) {
      throw new IllegalArgumentException("this party's own first share is not among those given");
    }
  }

  private boolean includes(long party) {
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
