package org.polyring.schemes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.polyring.schemes.bgv.Bgv;
import org.polyring.schemes.bgv.BgvCiphertext;
import org.polyring.schemes.bgv.BgvParameters;

/** Files of a committee of three, at degree 8, which every later release must read. Never write them again. */
class StoredCommitteeTest {
  private final Bgv bgv;
  private final BgvCiphertext fortyTwo;
  private final List<SecretKey> secrets;
  private final List<Share> first;
  private final List<Share> withNoFloodingBits;

  /** Release b13eed8 wrote this file. */
  StoredCommitteeTest() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/format-1/committee.bin")) {
      bgv = Bgv.of(BgvParameters.readInsecure(in));
      fortyTwo = bgv.readCiphertext(in);
      secrets = List.of(bgv.readSecretKey(in), bgv.readSecretKey(in), bgv.readSecretKey(in));
      first = List.of(bgv.readShare(in), bgv.readShare(in), bgv.readShare(in));
      withNoFloodingBits = List.of(bgv.readShare(in), bgv.readShare(in), bgv.readShare(in));
    }
  }

  @Test
  void oldSharesDecryptAloneAndWithNewOnes() {
    assertEquals(42, bgv.decrypt(fortyTwo, withNoFloodingBits)[0]);
    Share fresh = bgv.decryptionShare(fortyTwo, secrets.get(2));
    List<Share> mixed = List.of(withNoFloodingBits.get(0), withNoFloodingBits.get(1), fresh);
    assertEquals(42, bgv.decrypt(fortyTwo, mixed)[0]);
  }

  /** All that is stored here is the second party's. It fits only if every derivation is unchanged. */
  @Test
  void storedPiecesKeysAndSharesWorkWithNewOnes() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/format-2/threshold.bin")) {
      Committee committee = bgv.committee(new byte[32], KeyRequest.none());
      KeyPiece fromThird =
          committee.keyPieces(secrets.get(2), first, 2).get(secrets.get(0).fingerprint());
      ThresholdKey made =
          committee.thresholdKey(secrets.get(0), List.of(bgv.readKeyPiece(in), fromThird));
      ThresholdKey stored = bgv.readThresholdKey(in);
      Set<Long> present = Set.of(made.party(), stored.party());

      Share own = bgv.decryptionShare(fortyTwo, made, present);
      for (Share other :
          List.of(bgv.readShare(in), bgv.decryptionShare(fortyTwo, stored, present))) {
        assertEquals(42, bgv.decrypt(fortyTwo, List.of(own, other))[0]);
      }

      SecretKey recipient = bgv.readSecretKey(in);
      Share forRecipient = bgv.reencryptionShare(fortyTwo, made, present, bgv.readPublicKey(in));
      BgvCiphertext result = bgv.reencrypt(fortyTwo, List.of(forRecipient, bgv.readShare(in)));
      assertEquals(42, bgv.decrypt(result, recipient)[0]);
      assertEquals(-1, in.read());
    }
  }
}
