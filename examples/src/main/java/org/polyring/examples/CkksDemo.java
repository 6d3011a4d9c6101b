package org.polyring.examples;

import static java.util.stream.Collectors.toMap;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.polyring.NttPoly;
import org.polyring.encoding.Rotations;
import org.polyring.sampling.Sampler;

/** A household's electricity bill for every run of seven days, from encrypted use and tariffs. */
final class CkksDemo {
  static final int DEGREE = 16384;
  static final double SCALE = 0x1p40;

  private static final int DAYS = DEGREE / 2;
  private static final int WEEK = 7;
  private static final double TOLERANCE = 1e-4;

  private CkksDemo() {}

  /** Room for seven products in a row, in 380 of the 438 bits that 128-bit security allows. */
  static Ckks scheme() {
    return new Ckks(DEGREE, 50, 40, 40, 40, 40, 40, 40, 40, 50);
  }

  static void run(Report report) {
    Random data = new Random(1);
    double[] kwh = data.doubles(DAYS, 4, 20).toArray();
    double[] euros = data.doubles(DAYS, 0.15, 0.45).toArray();
    report.line("CKKS at N = %d: the weekly electricity bill, from each of %d days", DEGREE, DAYS);

    // The household makes the keys and encrypts.
    Sampler sampler = Sampler.create();
    Ckks ckks = report.time("plan", CkksDemo::scheme);
    SecretKey secret = report.time("secret key", () -> ckks.secretKey(sampler));
    PublicKey key = report.time("public key", secret::publicKey);
    var relinearizationKey = report.time("relinearization key", secret::relinearizationKey);
    var rotationKeys = report.time("6 rotation keys", () -> weekKeys(ckks.rotations(), secret));
    var use = report.time("encode, encrypt use", () -> ckks.encrypt(kwh, SCALE, key, sampler));
    var rate = report.time("encode, encrypt rate", () -> ckks.encrypt(euros, SCALE, key, sampler));

    // The supplier computes, with public keys alone.
    var product = report.time("multiply", () -> ckks.multiply(use, rate));
    var linear = report.time("relinearize", () -> ckks.relinearize(product, relinearizationKey));
    var daily = report.time("rescale", () -> ckks.rescale(linear));
    var weekly = report.time("6 hoisted rotations", () -> ckks.addRotations(daily, rotationKeys));

    double[] bills = report.time("decrypt, decode", () -> ckks.decrypt(weekly, secret));
    double[] plain =
        IntStream.range(0, DAYS).mapToDouble(day -> bill(kwh, euros, day)).toArray();
    int worst = IntStream.range(0, DAYS)
        .boxed()
        .max(Comparator.comparingDouble(day -> Math.abs(bills[day] - plain[day])))
        .orElseThrow();
    report.compare("The first week, in euros", plain[0], bills[0], TOLERANCE);
    report.compare("The week with the most noise", plain[worst], bills[worst], TOLERANCE);
    report.line(
        "Noise: at most %.1e euros, with limbs left for %d more products",
        Math.abs(bills[worst] - plain[worst]), weekly.ring().limbCount() - 1);
  }

  /** Keys, by g, to bring each of the next six days into a slot. */
  private static Map<Integer, List<List<NttPoly>>> weekKeys(Rotations rotations, SecretKey secret) {
    return IntStream.range(1, WEEK)
        .mapToObj(rotations::element)
        .collect(toMap(g -> g, secret::rotationKey));
  }

  /** Like the slots, the days wrap around. */
  private static double bill(double[] kwh, double[] euros, int firstDay) {
    return IntStream.range(firstDay, firstDay + WEEK)
        .mapToDouble(day -> kwh[day % DAYS] * euros[day % DAYS])
        .sum();
  }
}
