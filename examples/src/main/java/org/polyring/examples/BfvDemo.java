package org.polyring.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.polyring.Parameters;
import org.polyring.Poly;
import org.polyring.encoding.Rotations;
import org.polyring.ntt.NttPrimes;
import org.polyring.rns.SwitchingKey;
import org.polyring.sampling.Sampler;

/** A shop's revenue, from its encrypted prices and the encrypted sales of two branches. */
final class BfvDemo {
  static final int DEGREE = 8192;

  /** 214 bits, the most that 128-bit security allows at this degree. */
  private static final long[] MODULI = Parameters.modulusChain(DEGREE, 42, 43, 43, 43, 43);

  /** Above any revenue that the data below can reach. */
  static final long T = NttPrimes.find(DEGREE, 34, 1)[0];

  private BfvDemo() {}

  static Bfv scheme() {
    return new Bfv(DEGREE, T, MODULI);
  }

  static void run(Report report) {
    Random data = new Random(1);
    long[] cents = data.longs(DEGREE, 50, 10_000).toArray();
    long[] soldNorth = data.longs(DEGREE, 0, 50).toArray();
    long[] soldSouth = data.longs(DEGREE, 0, 50).toArray();
    report.line("BFV at N = %d: the revenue of two shops, with one article in each slot", DEGREE);

    // The owner makes the keys and encrypts.
    Sampler sampler = Sampler.create();
    Bfv bfv = report.time("plan", BfvDemo::scheme);
    SecretKey secret = report.time("secret key", () -> bfv.secretKey(sampler));
    PublicKey publicKey = report.time("public key", secret::publicKey);
    var relinearizationKey = report.time("relinearization key", secret::relinearizationKey);
    var rotationKeys = report.time("13 rotation keys", () -> sumKeys(bfv.rotations(), secret));
    var prices = report.time("encrypt prices", () -> bfv.encrypt(cents, publicKey, sampler));
    var north = report.time("encrypt north", () -> bfv.encrypt(soldNorth, publicKey, sampler));
    var south = report.time("encrypt south", () -> bfv.encrypt(soldSouth, publicKey, sampler));

    // The accountant computes, with public keys alone.
    var sold = report.time("add", () -> bfv.add(north, south));
    var product = report.time("multiply", () -> bfv.multiply(prices, sold));
    var revenues = report.time("relinearize", () -> bfv.relinearize(product, relinearizationKey));
    var total = report.time("rotate and add, 13 times", () -> sum(bfv, revenues, rotationKeys));

    long[] decrypted = report.time("decrypt", () -> bfv.decrypt(total, secret));
    long expected = IntStream.range(0, DEGREE)
        .mapToLong(i -> cents[i] * (soldNorth[i] + soldSouth[i]))
        .sum();
    report.compare("Revenue in cents", expected, decrypted[0]);
    report.line(
        "Noise budget: %.0f bits fresh, %.0f after the product, %.0f left",
        bfv.noiseBudget(prices, secret),
        bfv.noiseBudget(revenues, secret),
        bfv.noiseBudget(total, secret));
  }

  /** Keys to rotate the rows by 1, 2, 4, ... and to swap them. */
  private static List<SwitchingKey> sumKeys(Rotations rotations, SecretKey secret) {
    List<SwitchingKey> keys = new ArrayList<>();
    for (int step = 1; step < DEGREE / 2; step *= 2) {
      keys.add(secret.rotationKey(rotations.element(step)));
    }
    keys.add(secret.rotationKey(rotations.conjugation()));
    return keys;
  }

  /** Each step doubles the number of terms in a slot, until every slot holds the sum of all. */
  private static List<Poly> sum(Bfv bfv, List<Poly> terms, List<SwitchingKey> keys) {
    List<Poly> sum = terms;
    for (SwitchingKey key : keys) {
      sum = bfv.add(sum, bfv.rotate(sum, key));
    }
    return sum;
  }
}
