package org.polyring.examples;

import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.polyring.schemes.Committee;
import org.polyring.schemes.KeyPiece;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Party;
import org.polyring.schemes.Share;
import org.polyring.schemes.ThresholdKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * Three parties average their models through a server that sees none of them. One party leaves once it
 * has sent its model, and the other two decrypt.
 */
final class FederatedAverage {
  private static final int WEIGHTS = 100_000;
  private static final int PARTIES = 3;
  private static final int THRESHOLD = 2;

  private FederatedAverage() {}

  static void run(Report report) {
    Ckks ckks = Ckks.of(
        CkksParameters.builder().depth(0).parties(PARTIES).inputRange(-1, 1).build());
    report.line("The average of %d models of %d weights, under %s", PARTIES, WEIGHTS, ckks);

    // Once, with everyone there: the joint public key, and a threshold key for each party.
    byte[] seed = new byte[32];
    new SecureRandom().nextBytes(seed);
    Committee committee = ckks.committee(seed, KeyRequest.none());
    List<Party> parties = Stream.generate(committee::newParty).limit(PARTIES).toList();
    List<Share> first = parties.stream().map(Party::firstShare).toList();
    var publicKey = committee.publicKey(first);
    List<ThresholdKey> keys = report.time("keys", () -> thresholdKeys(committee, parties, first));
    parties.forEach(Party::close);

    // Each party encrypts its model in blocks, and the server adds them up.
    Random random = new Random(1);
    List<double[]> models = Stream.generate(() -> random.doubles(WEIGHTS, -1, 1).toArray())
        .limit(PARTIES)
        .toList();
    int slots = ckks.parameters().slotCount();
    List<CkksCiphertext> sums = report.time("encryption and sums", () -> IntStream.iterate(
            0, from -> from < WEIGHTS, from -> from + slots)
        .mapToObj(from -> models.stream()
            .map(model -> Arrays.copyOfRange(model, from, Math.min(from + slots, WEIGHTS)))
            .map(block -> ckks.encrypt(block, publicKey))
            .reduce(ckks.evaluator()::add)
            .orElseThrow())
        .toList());

    keys.get(2).close();
    report.line("The third party leaves.");
    try (ThresholdKey alice = keys.get(0);
        ThresholdKey bob = keys.get(1)) {
      double[] average = report.time("decryption by two", () -> sums.stream()
          .flatMapToDouble(sum -> Arrays.stream(decrypt(ckks, sum, alice, bob)))
          .limit(WEIGHTS)
          .map(sum -> sum / PARTIES)
          .toArray());
      check(models, average, report);
    }
  }

  /** The pieces are secret. Between machines, each needs an encrypted channel to its recipient. */
  private static List<ThresholdKey> thresholdKeys(
      Committee committee, List<Party> parties, List<Share> first) {
    List<KeyPiece> pieces = parties.stream()
        .flatMap(
            party -> committee.keyPieces(party.secretKey(), first, THRESHOLD).values().stream())
        .toList();
    List<ThresholdKey> keys = new ArrayList<>();
    for (Party party : parties) {
      long name = party.secretKey().fingerprint();
      List<KeyPiece> received =
          pieces.stream().filter(piece -> piece.recipient() == name).toList();
      keys.add(committee.thresholdKey(party.secretKey(), received));
    }
    return keys;
  }

  private static double[] decrypt(Ckks ckks, CkksCiphertext sum, ThresholdKey a, ThresholdKey b) {
    Set<Long> present = Set.of(a.party(), b.party());
    return ckks.decrypt(
        sum, List.of(ckks.decryptionShare(sum, a, present), ckks.decryptionShare(sum, b, present)));
  }

  private static void check(List<double[]> models, double[] average, Report report) {
    double[] plain = new double[WEIGHTS];
    Arrays.setAll(plain, i -> models.stream().mapToDouble(model -> model[i]).sum() / PARTIES);
    double error = IntStream.range(0, WEIGHTS)
        .mapToDouble(i -> Math.abs(plain[i] - average[i]))
        .max()
        .orElseThrow();
    report.compare("The first weight", plain[0], average[0], 1e-4);
    report.compare("The largest error", 0, error, 1e-4);
  }
}
