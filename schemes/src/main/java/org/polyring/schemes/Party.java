package org.polyring.schemes;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.polyring.NttPoly;
import org.polyring.Ring;
import org.polyring.rns.KeySwitch;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;
import org.polyring.schemes.internal.Fingerprints;

/**
 * One member of a {@link Committee}, while keys are made. It gives each share once, since two
 * shares over the same masks would leak its secret. Not thread-safe.
 */
public final class Party implements AutoCloseable {
  private final Committee committee;
  private final RlweParameters parameters;
  private final SecretKey secret;

  /** The u that hides the secret between the two rounds of the relinearization key. */
  private final SecretKey ephemeral;

  private int sharesGiven;

  Party(Committee committee, SecretKey secret) {
    this.committee = committee;
    this.parameters = committee.parameters;
    this.secret = secret;
    this.ephemeral = SecretKey.generate(parameters);
  }

  /** This party's part of the secret, for {@link Scheme#decryptionShare}. Store it, or lose the data. */
  public SecretKey secretKey() {
    return secret;
  }

  /** This party's share of the public key, the rotation keys, and half the relinearization key. */
  public Share firstShare() {
    requireTurn(0);
    List<List<NttPoly>> groups = new ArrayList<>();
    try (Sampler sampler = Sampler.create()) {
      groups.add(List.of(secret.publicKeyBody(committee.seedOf(Committee.PUBLIC_KEY), sampler)));
      committee.levels.forEach(
          (g, level) -> groups.add(rows(g, parameters.keySwitch(level), sampler)));
    }
    return give(Fingerprints.NONE, groups);
  }

  private List<NttPoly> rows(int g, KeySwitch plan, Sampler sampler) {
    Ring ring = plan.extendedRing();
    NttPoly s = secret.in(ring);
    NttPoly from = s.automorphism(g);
    boolean relinearizes = g == KeyRequest.RELINEARIZATION;
    NttPoly to = relinearizes ? ephemeral.in(ring) : s;
    List<NttPoly> masks = SwitchingKey.masks(plan, committee.seedOf(g));
    List<BigInteger> gadget = plan.gadget();
    List<NttPoly> rows = new ArrayList<>();
    for (int i = 0; i < masks.size(); i++) {
      NttPoly body = Encryption.error(ring, sampler);
      rows.add(
          masks.get(i).multiplySubtract(to, from.multiplyAdd(gadget.get(i), body, body), body));
      if (relinearizes) {
        NttPoly error = Encryption.error(ring, sampler);
        rows.add(masks.get(i).multiplyAdd(s, error, error));
      }
    }
    from.wipe();
    return rows;
  }

  /** This party's share of the rest of the relinearization key, given everyone's first share. */
  public Share secondShare(List<Share> firstShares) {
    requireTurn(1);
    long joint = committee.checkFirst(firstShares);
    if (firstShares.stream().noneMatch(share -> share.party() == secret.fingerprint())) {
      throw new IllegalArgumentException("this party's own first share is not among those given");
    }
    Integer level = committee.levels.get(KeyRequest.RELINEARIZATION);
    return give(
        joint,
        level == null ? List.of() : List.of(secondRows(parameters.keySwitch(level), firstShares)));
  }

  /** s·h0 + (u - s)·h1 + e. Their sum, with the mask h1, encrypts the gadget times the joint s². */
  private List<NttPoly> secondRows(KeySwitch plan, List<Share> firstShares) {
    Ring ring = plan.extendedRing();
    List<NttPoly> pairs = Committee.relinearizationPairs(plan, firstShares);
    NttPoly s = secret.in(ring);
    NttPoly difference = ephemeral.in(ring).subtract(s);
    List<NttPoly> rows = new ArrayList<>();
    try (Sampler sampler = Sampler.create()) {
      for (int i = 0; i < pairs.size(); i += 2) {
        NttPoly row = Encryption.error(ring, sampler);
        pairs.get(i).multiplyAdd(s, row, row);
        rows.add(pairs.get(i + 1).multiplyAdd(difference, row, row));
      }
    }
    difference.wipe();
    ephemeral.close();
    return rows;
  }

  private void requireTurn(int turn) {
    if (sharesGiven != turn) {
      throw new IllegalStateException(
          "a party gives its first share once, and then its second once");
    }
  }

  private Share give(long joint, List<List<NttPoly>> groups) {
    sharesGiven++;
    return new Share(parameters, secret.fingerprint(), committee.topic(joint), 0, groups);
  }

  /** Wipes this party's secrets, its {@link #secretKey} among them. */
  @Override
  public void close() {
    secret.close();
    ephemeral.close();
  }
}
