package org.polyring.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyring.schemes.tfhe.TfheParameters;

class AuctionTest {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final Report report = new Report(new PrintStream(bytes, true, UTF_8));
  private final Auction auction =
      new Auction(TfheParameters.UINT4.withInsecureSizes(8, 256), report);

  @Test
  void theHighestOfSixteenWins() throws IOException {
    auction.run();
    String text = bytes.toString(UTF_8);
    assertTrue(report.agrees() && text.contains("16 sealed bids"), text);
  }

  @Test
  void theEarliestOfEqualBidsWins() throws IOException {
    auction.run(List.of(7, 65535, 0, 65535, 9));
    String text = bytes.toString(UTF_8);
    assertTrue(report.agrees() && text.contains("its bidder: plain 1, decrypted 1"), text);
  }
}
