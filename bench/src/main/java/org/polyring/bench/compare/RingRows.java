package org.polyring.bench.compare;

import static org.polyring.bench.compare.Contestant.AVX2;
import static org.polyring.bench.compare.Contestant.COPIES;
import static org.polyring.bench.compare.Contestant.ENCODING;
import static org.polyring.bench.compare.Contestant.FLINT;
import static org.polyring.bench.compare.Contestant.HEXL;
import static org.polyring.bench.compare.Contestant.JDK_17;
import static org.polyring.bench.compare.Contestant.NARROW;
import static org.polyring.bench.compare.Contestant.NARROW_SCALAR;
import static org.polyring.bench.compare.Contestant.NTL;
import static org.polyring.bench.compare.Contestant.ONE_THREAD;
import static org.polyring.bench.compare.Contestant.RINGS;
import static org.polyring.bench.compare.Contestant.SCALAR;
import static org.polyring.bench.compare.Contestant.SEAL;
import static org.polyring.bench.compare.Sizes.degrees;
import static org.polyring.bench.compare.Sizes.limbs;
import static org.polyring.bench.compare.Sizes.onePrime;

import java.math.BigInteger;
import java.util.List;
import org.polyring.bench.Inputs;
import org.polyring.ntt.NttPrimes;

/** The rows on arrays and polynomials. A product is negacyclic, with coefficients in and out. */
final class RingRows {
  private final Rows rows;

  RingRows(Rows rows) {
    this.rows = rows;
  }

  void addAll() {
    addKernels();
    addOtherJvms();
    addOtherModuli();
    addOtherPeers();
    addManyLimbs();
    addFreshStart();
  }

  /** The multiply-add is HEXL's: an array times a constant, plus an array. */
  private void addKernels() {
    addKernel("product", "Product", 30, 40, 50, 60);
    addKernel("forward", "Forward transform", 50, 60);
    addKernel("inverse", "Inverse transform", 50, 60);
    addKernel("multiply", "Elementwise multiply", 50, 60);
    addKernel("multiply-add", "Elementwise multiply-add", 50, 60);
  }

  private void addKernel(String operation, String work, int... widths) {
    for (int bits : widths) {
      rows.add(
          operation + "-" + bits, work + ", " + bits + " bits", HEXL, degrees(operation, bits));
    }
  }

  private void addOtherJvms() {
    addOtherJvm("jdk17", 50, "JDK 17", JDK_17, HEXL);
    addOtherJvm("avx2", 50, "AVX2", AVX2, SEAL);
    addOtherJvm("scalar", 60, "scalar backend", SCALAR, SEAL);
    addOtherJvm("narrow", 50, "128-bit vectors", NARROW, NARROW_SCALAR);
    addOtherJvm("narrow", 60, "128-bit vectors", NARROW, NARROW_SCALAR);
    rows.add("speedup-50", "Product, 50 bits", SCALAR, onePrime("product", 4096, 50));
  }

  private void addOtherJvm(String id, int bits, String how, Contestant ours, Contestant peer) {
    String work = "Product, %d bits, %s".formatted(bits, how);
    rows.add(id + "-" + bits, work, ours, peer, degrees("product", bits));
  }

  private void addOtherModuli() {
    addModulus("torus-32", "2^32", NTL, 1024, BigInteger.TWO.pow(32));
    addModulus("torus-64", "2^64", NTL, 2048, BigInteger.TWO.pow(64));
    addModulus("mersenne-61", "2^61-1", NTL, 4096, BigInteger.valueOf((1L << 61) - 1));
    addModulus("wide-109", "109 bits", NTL, 4096, Inputs.widePrime(109));
    addModulus("wide-438", "438 bits", NTL, 16384, Inputs.widePrime(438));
    addModulus("wide-881", "881 bits", NTL, 32768, Inputs.widePrime(881));
  }

  private void addModulus(String id, String name, Contestant peer, int degree, BigInteger q) {
    rows.add(id, "Product mod " + name, peer, Size.of("product", degree, q));
  }

  /** Rings takes seconds for a larger product than the ones here. */
  private void addOtherPeers() {
    for (Contestant peer : List.of(SEAL, NTL, FLINT)) {
      rows.add(peer.id() + "-60", "Product, 60 bits", peer, degrees("product", 60));
    }
    rows.add("rings-60", "Product, 60 bits", RINGS, onePrime("product", 4096, 60));
    for (Contestant peer : List.of(FLINT, RINGS)) {
      addModulus(peer.id() + "-109", "109 bits", peer, 4096, Inputs.widePrime(109));
    }
  }

  /** Polyring against itself. */
  private void addManyLimbs() {
    Size slots = limbs("decode", 16384, 9, 0).approximate();
    rows.add("decode", "CKKS decoding, 9 limbs", ENCODING, slots);
    rows.add("bytes", "Writing and reading bytes, 9 limbs", COPIES, limbs("bytes", 16384, 9, 0));
    Size wide = Size.of("two-threads", 32768, NttPrimes.find(32768, 50, 16));
    rows.add("two-threads", "Product, 16 limbs, two threads", ONE_THREAD, wide);
  }

  private void addFreshStart() {
    var wholeProcess = new FreshStart(100_000, /* fromLaunch= */ true);
    Size product = onePrime("product", 4096, 50);
    rows.add("fresh-products", "Fresh JVM: 100,000 products, 50 bits", HEXL, wholeProcess, product);
  }
}
