package org.polyring.schemes;

import java.util.List;
import java.util.Map;

/**
 * Makes keys for a secret that is the sum of several parties' secrets, so that only all of them
 * together can decrypt (Mouchet, Troncoso-Pastoriza, Bossuat and Hubaux, "Multiparty homomorphic
 * encryption from ring-learning-with-errors", 2021). The parties are trusted to follow the protocol.
 *
 * <p>Each party makes the same committee, takes a {@link #newParty}, and sends its shares to the
 * others. Anyone may combine them. A committee holds no secret, and is immutable and thread-safe.
 *
 * <p>So that some may drop out later, the parties exchange {@link #keyPieces}, and each makes its
 * {@link #thresholdKey}.
 */
public interface Committee {
  /** Draws the secrets of one party. */
  Party newParty();

  /** The joint public key, from the first share of every party. */
  PublicKey publicKey(List<Share> firstShares);

  /** The joint evaluation keys. Without multiplication, the second shares are not looked at. */
  EvaluationKeys evaluationKeys(List<Share> firstShares, List<Share> secondShares);

  /**
   * One party's <b>secret</b> pieces, by the name of the party that each must reach in private. A
   * second call gives the same pieces. Close each once it is sent.
   *
   * @param own the party's {@link Party#secretKey}
   * @param threshold how many parties will be able to decrypt, from 2 to all; all must give the same
   */
  Map<Long, KeyPiece> keyPieces(SecretKey own, List<Share> firstShares, int threshold);

  /**
   * One party's threshold key, from the piece that each other party sent it. If it succeeds, it closes
   * the pieces.
   *
   * @param own the party's {@link Party#secretKey}
   */
  ThresholdKey thresholdKey(SecretKey own, List<KeyPiece> received);
}
