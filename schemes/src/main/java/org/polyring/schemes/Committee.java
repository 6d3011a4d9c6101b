package org.polyring.schemes;

import java.util.List;

/**
 * Makes keys for a secret that is the sum of several parties' secrets, so that only all of them
 * together can decrypt (Mouchet, Troncoso-Pastoriza, Bossuat and Hubaux, "Multiparty homomorphic
 * encryption from ring-learning-with-errors", 2021). The parties are trusted to follow the protocol.
 *
 * <p>Each party makes the same committee, takes a {@link #newParty}, and sends its shares to the
 * others. Anyone may combine them. A committee holds no secret, and is immutable and thread-safe.
 */
public interface Committee {
  /** Draws the secrets of one party. */
  Party newParty();

  /** The joint public key, from the first share of every party. */
  PublicKey publicKey(List<Share> firstShares);

  /** The joint evaluation keys. Without multiplication, the second shares are not looked at. */
  EvaluationKeys evaluationKeys(List<Share> firstShares, List<Share> secondShares);
}
