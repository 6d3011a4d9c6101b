package org.polyring.examples;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinPool;
import org.polyring.schemes.tfhe.Tfhe;
import org.polyring.schemes.tfhe.TfheEvaluator;
import org.polyring.schemes.tfhe.TfheInteger;
import org.polyring.schemes.tfhe.TfheIntegerEvaluator;
import org.polyring.schemes.tfhe.TfheParameters;
import org.polyring.schemes.tfhe.TfheSecretKey;

/**
 * A sealed-bid auction. The bidders hold only the public key, and the server only the evaluation
 * keys. The seller holds the secret, and is sent only the highest bid and who made it.
 */
final class Auction {
  private static final int BID_BITS = 16;
  private static final int BIDDER_BITS = 4;
  private static final int BIDDERS = 1 << BIDDER_BITS;

  private final Tfhe tfhe;
  private final Report report;

  Auction(TfheParameters parameters, Report report) {
    tfhe = Tfhe.of(parameters);
    this.report = report;
  }

  void run() throws IOException {
    run(new Random(1).ints(BIDDERS, 0, 1 << BID_BITS).boxed().toList());
  }

  /** The seller's part. Of equal bids, the earliest wins. */
  void run(List<Integer> bids) throws IOException {
    report.line("%s: %d sealed bids of %d bits", tfhe, bids.size(), BID_BITS);
    try (TfheSecretKey secret = tfhe.newSecretKey()) {
      TfheEvaluator server = tfhe.evaluator(report.time("make keys", secret::evaluationKeys));
      var publicKey = new ByteArrayOutputStream();
      secret.publicKey().writeTo(publicKey);

      List<byte[]> sealed = new ArrayList<>();
      for (int bid : bids) {
        sealed.add(seal(bid, publicKey.toByteArray()));
      }
      byte[] answer = decide(sealed, server.withExecutor(ForkJoinPool.commonPool()));
      report.line(
          "  bytes: %d in the public key, %d in a bid, %d in the answer",
          publicKey.size(), sealed.get(0).length, answer.length);

      InputStream in = new ByteArrayInputStream(answer);
      int highest = Collections.max(bids);
      report.compare("the highest bid", (long) highest, tfhe.decrypt(tfhe.readResult(in), secret));
      report.compare(
          "its bidder", (long) bids.indexOf(highest), tfhe.decrypt(tfhe.readResult(in), secret));
    }
  }

  /** A bidder's part. */
  private byte[] seal(int bid, byte[] publicKey) throws IOException {
    var out = new ByteArrayOutputStream();
    tfhe.newList()
        .addInteger(bid, BID_BITS)
        .encrypt(tfhe.readPublicKey(new ByteArrayInputStream(publicKey)))
        .writeTo(out);
    return out.toByteArray();
  }

  /** The server's part. Below each bid go bits that name its bidder, so one maximum finds both. */
  private byte[] decide(List<byte[]> sealed, TfheEvaluator on) throws IOException {
    TfheIntegerEvaluator integers = on.integers();
    List<TfheInteger> entries = new ArrayList<>();
    for (int bidder = 0; bidder < sealed.size(); bidder++) {
      TfheInteger bid = open(sealed.get(bidder));
      TfheInteger raised =
          integers.shiftLeft(integers.cast(bid, BID_BITS + BIDDER_BITS), BIDDER_BITS);
      entries.add(integers.or(raised, BIDDERS - 1 - bidder));
    }
    TfheInteger best = report.time("find the highest", () -> integers.max(entries));

    var out = new ByteArrayOutputStream();
    on.compact(integers.cast(integers.shiftRight(best, BIDDER_BITS), BID_BITS)).writeTo(out);
    on.compact(integers.not(integers.cast(best, BIDDER_BITS))).writeTo(out);
    return out.toByteArray();
  }

  /** A list's sender chooses its types, so the server checks them. */
  private TfheInteger open(byte[] sealed) throws IOException {
    TfheInteger bid = tfhe.readList(new ByteArrayInputStream(sealed)).integer(0);
    if (bid.bits() != BID_BITS || bid.isSigned()) {
      throw new IllegalArgumentException(
          "a bid must have %d bits and no sign, but this is %s".formatted(BID_BITS, bid));
    }
    return bid;
  }
}
