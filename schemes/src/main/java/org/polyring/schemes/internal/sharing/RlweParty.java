package org.polyring.schemes.internal.sharing;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.Party;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.keys.Encryption;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.RlweSecretKey;
import org.polyring.schemes.internal.keys.Secret;

/** One party's side of the two rounds of key generation. */
final class RlweParty implements Party {
  private final Agreement agreement;
  private final KeySpace space;
  private final RlweSecretKey key;

  /** The u that hides the secret between the two rounds of the relinearization key. */
  private final Secret ephemeral;

  private int sharesGiven;

  RlweParty(Agreement agreement) {
    this.agreement = agreement;
    space = agreement.space;
    key = RlweSecretKey.generate(space);
    try (Sampler sampler = Sampler.create()) {
      ephemeral = Secret.draw(space.chain, sampler);
    }
  }

  @Override
  public SecretKey secretKey() {
    return key;
  }

  @Override
  public Share firstShare() {
    requireTurn(0);
    List<List<NttPoly>> groups = new ArrayList<>();
    try (Sampler sampler = Sampler.create()) {
      groups.add(List.of(key.publicKeyBody(agreement.seedOf(Agreement.PUBLIC_KEY), sampler)));
      agreement.levels.forEach((g, level) -> {
        KeySwitch plan = space.chain.keySwitch(level);
        groups.add(withSecrets(plan, (s, u) -> firstRows(g, plan, s, u, sampler)));
      });
    }
    return give(Fingerprints.NONE, groups);
  }

  private List<NttPoly> firstRows(int g, KeySwitch plan, NttPoly s, NttPoly u, Sampler sampler) {
    NttPoly from = s.automorphism(g);
    boolean relinearizes = g == KeySet.RELINEARIZATION;
    NttPoly to = relinearizes ? u : s;
    List<NttPoly> masks = SwitchingKey.masks(plan, agreement.seedOf(g));
    List<BigInteger> gadget = plan.gadget();
    List<NttPoly> rows = new ArrayList<>();
    for (int i = 0; i < masks.size(); i++) {
      NttPoly body = Encryption.error(s.ring(), sampler);
      rows.add(
          masks.get(i).multiplySubtract(to, from.multiplyAdd(gadget.get(i), body, body), body));
      if (relinearizes) {
        NttPoly error = Encryption.error(s.ring(), sampler);
        rows.add(masks.get(i).multiplyAdd(s, error, error));
      }
    }
    from.wipe();
    return rows;
  }

  @Override
  public Share secondShare(List<Share> firstShares) {
    requireTurn(1);
    Round first = agreement.firstRound(firstShares);
    first.requireOwn(key.fingerprint());
    List<List<NttPoly>> groups = new ArrayList<>();
    Integer level = agreement.levels.get(KeySet.RELINEARIZATION);
    if (level != null) {
      KeySwitch plan = space.chain.keySwitch(level);
      List<NttPoly> pairs = Agreement.relinearizationPairs(first, plan);
      groups.add(withSecrets(plan, (s, u) -> secondRows(pairs, s, u)));
    }
    ephemeral.close();
    return give(first.fingerprint(), groups);
  }

  /** s·h0 + (u - s)·h1 + e. Their sum, with the mask h1, encrypts the gadget times the joint s². */
  private static List<NttPoly> secondRows(List<NttPoly> pairs, NttPoly s, NttPoly u) {
    NttPoly difference = u.subtract(s);
    List<NttPoly> rows = new ArrayList<>();
    try (Sampler sampler = Sampler.create()) {
      for (int i = 0; i < pairs.size(); i += 2) {
        NttPoly row = Encryption.error(s.ring(), sampler);
        pairs.get(i).multiplyAdd(s, row, row);
        rows.add(pairs.get(i + 1).multiplyAdd(difference, row, row));
      }
    }
    difference.wipe();
    return rows;
  }

  private List<NttPoly> withSecrets(
      KeySwitch plan, BiFunction<NttPoly, NttPoly, List<NttPoly>> work) {
    Ring ring = plan.extendedRing();
    return key.secret.in(ring, s -> ephemeral.in(ring, u -> work.apply(s, u)));
  }

  private void requireTurn(int turn) {
    if (sharesGiven != turn) {
      throw new IllegalStateException(
          "a party gives its first share once, and then its second once");
    }
  }

  private Share give(long joint, List<List<NttPoly>> groups) {
    sharesGiven++;
    return new RlweShare(
        space, key.fingerprint(), agreement.topic(joint), 0, Terms.DEFAULT, groups);
  }

  @Override
  public void close() {
    key.close();
    ephemeral.close();
  }
}
