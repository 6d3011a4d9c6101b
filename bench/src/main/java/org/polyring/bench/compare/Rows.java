package org.polyring.bench.compare;

import static org.polyring.bench.compare.Contestant.AVX2;
import static org.polyring.bench.compare.Contestant.FLINT;
import static org.polyring.bench.compare.Contestant.HEXL;
import static org.polyring.bench.compare.Contestant.JDK_17;
import static org.polyring.bench.compare.Contestant.NARROW;
import static org.polyring.bench.compare.Contestant.NARROW_SCALAR;
import static org.polyring.bench.compare.Contestant.NTL;
import static org.polyring.bench.compare.Contestant.ONE_THREAD;
import static org.polyring.bench.compare.Contestant.POLYRING;
import static org.polyring.bench.compare.Contestant.RINGS;
import static org.polyring.bench.compare.Contestant.SCALAR;
import static org.polyring.bench.compare.Contestant.SEAL;
import static org.polyring.bench.compare.Contestant.SEAL_HEXL;
import static org.polyring.bench.compare.Contestant.TRANSFORMS;
import static org.polyring.bench.compare.Contestant.TWO_THREADS;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.polyring.Parameters;
import org.polyring.bench.Inputs;
import org.polyring.bench.compare.Row.Size;
import org.polyring.bench.compare.Row.Target;
import org.polyring.examples.Tfhe;
import org.polyring.ntt.NttPrimes;

/** What is compared, and the project's targets for it. */
final class Rows {
  private static final long BFV_PLAIN_MODULUS = 786433;

  private final List<Row> rows = new ArrayList<>();

  private Rows() {}

  static List<Row> all() {
    var table = new Rows();
    table.addKernels();
    table.addOtherJvms();
    table.addOtherModuli();
    table.addSchemes();
    table.addOtherPeers();
    return List.copyOf(table.rows);
  }

  private void addKernels() {
    addKernel("product", "Product", new Target(1.0, 0.8), 30, 50);
    addKernel("product", "Product", new Target(1.1, 0.9), 60);
    addKernel("forward", "Forward transform", new Target(1.2, 1.0), 50, 60);
    addKernel("inverse", "Inverse transform", new Target(1.2, 1.0), 50, 60);
    addKernel("multiply", "Elementwise multiply", new Target(1.25, 1.0), 50, 60);
    addKernel("multiply-add", "Elementwise multiply-add", new Target(1.25, 1.0), 50, 60);
  }

  private void addKernel(String operation, String work, Target target, int... widths) {
    for (int bits : widths) {
      String title = "%s, %d bits".formatted(work, bits);
      rows.add(
          new Row(operation + "-" + bits, title, POLYRING, HEXL, degrees(operation, bits), target));
    }
  }

  private void addOtherJvms() {
    addVariant("jdk17", 50, "JDK 17", JDK_17, HEXL, new Target(1.4, 1.2));
    addVariant("avx2", 50, "AVX2", AVX2, SEAL, new Target(0.3, 0.2));
    addVariant("scalar", 60, "scalar backend", SCALAR, SEAL, new Target(1.2, 0.9));
    addVariant("narrow", 50, "128-bit vectors", NARROW, NARROW_SCALAR, new Target(1.0, 1.0));
    // Two long lanes lose, so both sides run the scalar kernels, and a target would judge noise.
    addVariant("narrow", 60, "128-bit vectors", NARROW, NARROW_SCALAR, null);
    List<Size> usual = List.of(size("product", 4096, 50));
    rows.add(new Row(
        "speedup-50",
        "Product, 50 bits, N = 4096",
        POLYRING,
        SCALAR,
        usual,
        new Target(0.25, 0.25)));
  }

  private void addVariant(
      String id, int bits, String how, Contestant ours, Contestant peer, @Nullable Target target) {
    String work = "Product, %d bits, %s".formatted(bits, how);
    rows.add(new Row(id + "-" + bits, work, ours, peer, degrees("product", bits), target));
  }

  private void addOtherModuli() {
    var word = new Target(0.15, 0.08);
    addModulus("torus-32", "2^32", 1024, BigInteger.TWO.pow(32), word);
    addModulus("torus-64", "2^64", 2048, BigInteger.TWO.pow(64), word);
    addModulus("mersenne-61", "2^61-1", 4096, BigInteger.valueOf((1L << 61) - 1), word);
    var wide = new Target(1.0, 0.4);
    addModulus("wide-109", "109 bits", 4096, Inputs.widePrime(109), wide);
    addModulus("wide-438", "438 bits", 16384, Inputs.widePrime(438), wide);
    addModulus("wide-881", "881 bits", 32768, Inputs.widePrime(881), wide);
  }

  private void addModulus(String id, String name, int degree, BigInteger q, Target target) {
    String work = "Product mod %s, N = %d".formatted(name, degree);
    rows.add(
        new Row(id, work, POLYRING, NTL, List.of(new Size("product", degree, List.of(q))), target));
  }

  private void addSchemes() {
    for (String step : List.of("multiply", "relinearize", "rotate")) {
      addScheme("bfv-" + step, "BFV " + step, new Target(0.75, 0.4), BFV_PLAIN_MODULUS);
    }
    addScheme("ckks-rescale", "CKKS rescale", new Target(1.25, 0.9));
    List<Size> twoBits = List.of(size("tfhe-bootstrap", Tfhe.DEGREE, LongStream.of(Tfhe.MESSAGES)));
    rows.add(new Row(
        "tfhe-bootstrap", "TFHE bootstrap", POLYRING, TRANSFORMS, twoBits, new Target(2.0, 1.4)));
    List<Size> limbs =
        List.of(size("rns-product", 32768, LongStream.of(NttPrimes.find(32768, 50, 16))));
    String work = "16 limbs, N = 32768, two threads";
    rows.add(new Row("two-threads", work, TWO_THREADS, ONE_THREAD, limbs, new Target(0.6, 0.53)));
  }

  /** The chains have the bit sizes of SEAL's defaults for 128-bit security. */
  private void addScheme(String id, String work, Target target, long... plainModulus) {
    List<Size> sizes = List.of(
        chain(id, 8192, plainModulus, 43, 43, 44, 44, 44),
        chain(id, 16384, plainModulus, 48, 48, 48, 49, 49, 49, 49, 49, 49));
    rows.add(new Row(id, work, POLYRING, SEAL_HEXL, sizes, target));
  }

  private static Size chain(String operation, int degree, long[] first, int... bits) {
    long[] primes = Parameters.modulusChain(degree, bits);
    return size(operation, degree, LongStream.concat(LongStream.of(first), LongStream.of(primes)));
  }

  /** These rows have no target. Rings takes seconds for a larger product than the one here. */
  private void addOtherPeers() {
    for (Contestant peer : List.of(SEAL, NTL, FLINT)) {
      rows.add(new Row(
          peer.id() + "-60", "Product, 60 bits", POLYRING, peer, degrees("product", 60), null));
    }
    List<Size> word = List.of(size("product", 4096, 60));
    rows.add(new Row("rings-60", "Product, 60 bits, N = 4096", POLYRING, RINGS, word, null));
    List<Size> wide = List.of(new Size("product", 4096, List.of(Inputs.widePrime(109))));
    for (Contestant peer : List.of(FLINT, RINGS)) {
      rows.add(new Row(
          peer.id() + "-109", "Product mod 109 bits, N = 4096", POLYRING, peer, wide, null));
    }
  }

  private static List<Size> degrees(String operation, int bits) {
    return IntStream.of(1024, 4096, 16384, 65536)
        .mapToObj(n -> size(operation, n, bits))
        .toList();
  }

  private static Size size(String operation, int degree, int bits) {
    return size(operation, degree, LongStream.of(Inputs.prime(degree, bits)));
  }

  private static Size size(String operation, int degree, LongStream moduli) {
    return new Size(operation, degree, moduli.mapToObj(BigInteger::valueOf).toList());
  }
}
