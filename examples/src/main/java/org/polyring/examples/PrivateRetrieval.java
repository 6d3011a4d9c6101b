package org.polyring.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.ntt.Modulus;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.Plaintext;
import org.polyring.schemes.bfv.Bfv;
import org.polyring.schemes.bfv.BfvCiphertext;
import org.polyring.schemes.bfv.BfvEvaluator;
import org.polyring.schemes.bfv.BfvParameters;

/**
 * Fetches one page of a book from a server that does not learn which. The query is one ciphertext,
 * which the server expands into one for each page (Angel, Chen, Laine and Setty, "PIR with
 * compressed queries and amortized query processing", 2018).
 */
final class PrivateRetrieval {
  private static final int PAGES = 64;
  private static final int WANTED = 41;

  private PrivateRetrieval() {}

  static void run(Report report) {
    // t = 65537 holds one char in each coefficient, and a page is one polynomial.
    Bfv bfv = Bfv.of(BfvParameters.builder().depth(1).plaintextModulus(65537).build());
    int n = bfv.parameters().degree();
    report.line("Private retrieval of one of %d pages of %d characters", PAGES, n);
    List<Plaintext> book = IntStream.range(0, PAGES)
        .mapToObj(i -> bfv.encodeCoefficients(page(i, n).chars().asLongStream().toArray()))
        .toList();

    try (var secret = bfv.newSecretKey()) {
      // The client sends its keys once, and then X^WANTED / PAGES.
      int[] elements =
          IntStream.iterate(1, k -> k < PAGES, k -> 2 * k).map(k -> n / k + 1).toArray();
      var request = KeyRequest.automorphisms(elements);
      var on = bfv.evaluator(report.time("keys", () -> secret.evaluationKeys(request)));
      long[] monomial = new long[PAGES];
      monomial[WANTED] = Modulus.of(65537).inverse(PAGES);
      var query = report.time("query", () -> bfv.encrypt(bfv.encodeCoefficients(monomial), secret));

      // The server works alike on every page, and answers with as few primes as it can.
      var selectors = report.time("expansion", () -> expand(on, query));
      var answer = report.time("answer", () -> IntStream.range(0, PAGES)
          .mapToObj(i -> on.multiply(selectors.get(i), book.get(i)))
          .reduce(on::add)
          .map(sum -> on.toLevel(sum, 0))
          .orElseThrow());

      StringBuilder text = new StringBuilder();
      for (long c : bfv.decryptCoefficients(answer, secret)) {
        text.append((char) c);
      }
      report.compare("It starts", page(WANTED, n).substring(0, 16), text.substring(0, 16));
      report.compare("Its hash", page(WANTED, n).hashCode(), text.toString().hashCode());
    }
  }

  /** Entry i encrypts PAGES times coefficient i of the query: 1 for the wanted page, else 0. */
  private static List<BfvCiphertext> expand(BfvEvaluator on, BfvCiphertext query) {
    var steps = on.steps();
    List<BfvCiphertext> parts = new ArrayList<>(List.of(query));
    for (int k = 1; k < PAGES; k *= 2) {
      // Each part is a polynomial in X^k. This automorphism negates the odd powers of X^k.
      int g = on.parameters().degree() / k + 1;
      for (int i = 0; i < k; i++) {
        var flipped = steps.automorphism(parts.get(i), g, steps.newCiphertext());
        var odd = on.subtract(parts.get(i), flipped);
        parts.set(i, on.add(parts.get(i), flipped));
        parts.add(steps.multiplyByMonomial(odd, -k, odd));
      }
    }
    return parts;
  }

  private static String page(int number, int length) {
    return ("This is page " + number + ". ").repeat(length).substring(0, length);
  }
}
