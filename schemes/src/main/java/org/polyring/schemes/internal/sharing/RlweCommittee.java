package org.polyring.schemes.internal.sharing;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.polyring.NttPoly;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.schemes.Committee;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyPiece;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Party;
import org.polyring.schemes.PublicKey;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.Share;
import org.polyring.schemes.ThresholdKey;
import org.polyring.schemes.internal.Fingerprints;
import org.polyring.schemes.internal.keys.KeySet;
import org.polyring.schemes.internal.keys.KeySpace;
import org.polyring.schemes.internal.keys.RlwePublicKey;

/** Combines the parties' shares into keys. */
public final class RlweCommittee implements Committee {
  private final KeySpace space;
  private final Agreement agreement;

  public RlweCommittee(KeySpace space, byte[] seed, KeyRequest request) {
    this.space = space;
    this.agreement = new Agreement(space, seed, request);
  }

  @Override
  public Party newParty() {
    return new RlweParty(agreement);
  }

  @Override
  public PublicKey publicKey(List<Share> firstShares) {
    Round first = agreement.firstRound(firstShares);
    NttPoly body = first.sum(0, space.encryption.publicKeyRing(), 1).get(0);
    return new RlwePublicKey(
        space.parameters, first.fingerprint(), agreement.seedOf(Agreement.PUBLIC_KEY), body);
  }

  @Override
  public EvaluationKeys evaluationKeys(List<Share> firstShares, List<Share> secondShares) {
    Round first = agreement.firstRound(firstShares);
    SortedMap<Integer, SwitchingKey> keys = new TreeMap<>();
    agreement.levels.forEach((g, level) -> {
      KeySwitch plan = space.chain.keySwitch(level);
      keys.put(
          g,
          g == KeySet.RELINEARIZATION
              ? relinearizationKey(plan, first, secondShares)
              : SwitchingKey.seeded(
                  plan, g, agreement.seedOf(g), first.sum(1 + keys.size(), plan, 1)));
    });
    return new KeySet(space, first.fingerprint(), keys, List.of());
  }

  @Override
  public Map<Long, KeyPiece> keyPieces(SecretKey own, List<Share> firstShares, int threshold) {
    Round first = agreement.firstRound(firstShares);
    first.requireOwn(own.fingerprint());
    return new Dealing(space, space.own(own), Roster.of(space, threshold, first.parties()))
        .pieces();
  }

  @Override
  public ThresholdKey thresholdKey(SecretKey own, List<KeyPiece> received) {
    return Dealing.collect(space, space.own(own), received);
  }

  private SwitchingKey relinearizationKey(KeySwitch plan, Round first, List<Share> secondShares) {
    long joint = first.fingerprint();
    var second = new Round(space, secondShares, agreement.topic(joint), "this second round");
    Fingerprints.common(joint, second.fingerprint());
    List<NttPoly> pairs = Agreement.relinearizationPairs(first, plan);
    List<NttPoly> bodies = second.sum(0, plan, 1);
    return SwitchingKey.of(
        plan,
        KeySet.RELINEARIZATION,
        IntStream.range(0, bodies.size())
            .mapToObj(i -> List.of(bodies.get(i), pairs.get(2 * i + 1)))
            .toList());
  }
}
