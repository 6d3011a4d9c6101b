package org.polyring.examples;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.Poly;
import org.polyring.sampling.Noise;
import org.polyring.sampling.Sampler;

/** Adds two encrypted bytes with a ripple-carry adder, two bootstraps for each bit. */
final class TfheDemo {
  private static final int X = 173;
  private static final int Y = 94;

  private TfheDemo() {}

  static void run(Report report) {
    report.line(
        "TFHE: %d + %d on encrypted bits, with n = %d, N = %d and q = 2^32",
        X, Y, Tfhe.DIMENSION, Tfhe.DEGREE);
    var client = new Tfhe.Client(Sampler.create());
    Tfhe.Server server = report.time("make keys", client::newServer);
    List<long[]> x = report.time("encrypt 8 bits", () -> encrypt(client, X));
    List<long[]> y = encrypt(client, Y);

    Poly lowBit = Tfhe.table(total -> total % 2);
    Poly highBit = Tfhe.table(total -> total / 2);
    List<long[]> sum = new ArrayList<>();
    long[] carry = client.encrypt(0);
    for (int i = 0; i < Byte.SIZE; i++) {
      long[] total = Tfhe.add(Tfhe.add(x.get(i), y.get(i)), carry);
      sum.add(report.time("bootstrap sum " + i, () -> server.bootstrap(total, lowBit)));
      carry = report.time("bootstrap carry " + i, () -> server.bootstrap(total, highBit));
    }
    sum.add(carry);

    int decrypted = report.time("decrypt 9 bits", () -> decrypt(client, sum));
    report.compare(X + " + " + Y, X + Y, decrypted);
    Noise noise = Noise.of(sum.stream().mapToLong(client::noise).toArray());
    report.line("Noise: %.1f bits of the 28 that decryption allows", noise.bits());
  }

  private static List<long[]> encrypt(Tfhe.Client client, int value) {
    return IntStream.range(0, Byte.SIZE)
        .mapToObj(i -> client.encrypt((value >> i) & 1))
        .toList();
  }

  private static int decrypt(Tfhe.Client client, List<long[]> bits) {
    return IntStream.range(0, bits.size())
        .map(i -> client.decrypt(bits.get(i)) << i)
        .sum();
  }
}
