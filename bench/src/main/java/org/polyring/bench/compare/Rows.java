package org.polyring.bench.compare;

import static org.polyring.bench.compare.Contestant.AVX2;
import static org.polyring.bench.compare.Contestant.BY_HAND;
import static org.polyring.bench.compare.Contestant.COPIES;
import static org.polyring.bench.compare.Contestant.ENCODING;
import static org.polyring.bench.compare.Contestant.FLINT;
import static org.polyring.bench.compare.Contestant.HEXL;
import static org.polyring.bench.compare.Contestant.JDK_17;
import static org.polyring.bench.compare.Contestant.LATTIGO;
import static org.polyring.bench.compare.Contestant.NARROW;
import static org.polyring.bench.compare.Contestant.NARROW_SCALAR;
import static org.polyring.bench.compare.Contestant.NTL;
import static org.polyring.bench.compare.Contestant.ONE_THREAD;
import static org.polyring.bench.compare.Contestant.POLYRING;
import static org.polyring.bench.compare.Contestant.RINGS;
import static org.polyring.bench.compare.Contestant.SCALAR;
import static org.polyring.bench.compare.Contestant.SEAL;
import static org.polyring.bench.compare.Contestant.SEAL_HEXL;
import static org.polyring.bench.compare.Contestant.TFHE_GO;
import static org.polyring.bench.compare.Contestant.TRANSFORMS;
import static org.polyring.bench.compare.Contestant.WHOLE_SWITCH;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.polyring.Parameters;
import org.polyring.bench.Inputs;
import org.polyring.examples.Tfhe;
import org.polyring.ntt.NttPrimes;

/** What is compared. */
final class Rows {
  private static final long PLAINTEXT_MODULUS = 786433;

  private final List<Trial> trials = new ArrayList<>();
  private final Duel duel = new Duel();

  private Rows() {}

  static List<Trial> all() {
    var table = new Rows();
    table.addKernels();
    table.addOtherJvms();
    table.addOtherModuli();
    table.addOtherPeers();
    table.addEngineSteps();
    table.addEngineOverheads();
    table.addFreshStarts();
    table.addSchemes();
    table.addBootstraps();
    table.addCircuits();
    table.trials.addAll(List.of(Probe.values()));
    return List.copyOf(table.trials);
  }

  private void addKernels() {
    addKernel("product", "Product", 30, 50, 60);
    addKernel("forward", "Forward transform", 50, 60);
    addKernel("inverse", "Inverse transform", 50, 60);
    addKernel("multiply", "Elementwise multiply", 50, 60);
    addKernel("multiply-add", "Elementwise multiply-add", 50, 60);
  }

  private void addKernel(String operation, String work, int... widths) {
    for (int bits : widths) {
      add(operation + "-" + bits, work + ", " + bits + " bits", HEXL, degrees(operation, bits));
    }
  }

  private void addOtherJvms() {
    addVariant("jdk17", 50, "JDK 17", JDK_17, HEXL);
    addVariant("avx2", 50, "AVX2", AVX2, SEAL);
    addVariant("scalar", 60, "scalar backend", SCALAR, SEAL);
    addVariant("narrow", 50, "128-bit vectors", NARROW, NARROW_SCALAR);
    addVariant("narrow", 60, "128-bit vectors", NARROW, NARROW_SCALAR);
    add("speedup-50", "Product, 50 bits", SCALAR, onePrime("product", 4096, 50));
  }

  private void addVariant(String id, int bits, String how, Contestant ours, Contestant peer) {
    String work = "Product, %d bits, %s".formatted(bits, how);
    trials.add(new Row(id + "-" + bits, work, ours, peer, List.of(degrees("product", bits)), duel));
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
    add(id, "Product mod " + name, peer, Size.of("product", degree, q));
  }

  /** Rings takes seconds for a larger product than the ones here. */
  private void addOtherPeers() {
    for (Contestant peer : List.of(SEAL, NTL, FLINT)) {
      add(peer.id() + "-60", "Product, 60 bits", peer, degrees("product", 60));
    }
    add("rings-60", "Product, 60 bits", RINGS, onePrime("product", 4096, 60));
    for (Contestant peer : List.of(FLINT, RINGS)) {
      addModulus(peer.id() + "-109", "109 bits", peer, 4096, Inputs.widePrime(109));
    }
  }

  /** The steps of schemes, written on {@code core}. */
  private void addEngineSteps() {
    for (String step : List.of("multiply", "relinearize", "rotate")) {
      String id = "bfv-" + step;
      add(id, "Engine: BFV " + step, SEAL_HEXL, sealChains(id, PLAINTEXT_MODULUS));
    }
    add("ckks-rescale", "Engine: CKKS rescale", SEAL_HEXL, sealChains("ckks-rescale"));
    add("ckks-steps", "Engine: CKKS multiply, in separate steps", LATTIGO, deepChain("ckks-steps"));
    add("ckks-fused", "Engine: CKKS multiply, fused", LATTIGO, deepChain("ckks-fused"));
    Size twoBits = Size.of("tfhe-bootstrap", Tfhe.DEGREE, Tfhe.MESSAGES);
    add("tfhe-bootstrap", "Engine: exact TFHE bootstrap", TRANSFORMS, twoBits);
  }

  /** Polyring against itself. */
  private void addEngineOverheads() {
    String hoisted = "One more hoisted rotation, 9 + 2 limbs";
    add("hoisted", hoisted, WHOLE_SWITCH, limbs("hoisted", 16384, 9, 2));
    add(
        "hoisted-down",
        hoisted + ", with ModDown",
        WHOLE_SWITCH,
        limbs("hoisted-down", 16384, 9, 2));
    add(
        "decode",
        "CKKS decoding, 9 limbs",
        ENCODING,
        limbs("decode", 16384, 9, 0).approximate());
    add("bytes", "Writing and reading bytes, 9 limbs", COPIES, limbs("bytes", 16384, 9, 0));
    Size wide = Size.of("two-threads", 32768, NttPrimes.find(32768, 50, 16));
    add("two-threads", "Product, 16 limbs, two threads", ONE_THREAD, wide);
  }

  private void addFreshStarts() {
    var wholeProcess = new FreshStart(100_000, /* fromLaunch= */ true);
    Size product = onePrime("product", 4096, 50);
    add("fresh-products", "Fresh JVM: 100,000 products, 50 bits", HEXL, wholeProcess, product);
    var afterSetUp = new FreshStart(10, /* fromLaunch= */ false);
    String ten = "Fresh JVM: ten CKKS multiplies, ";
    add("fresh-ckks-steps", ten + "separate steps", LATTIGO, afterSetUp, deepChain("ckks-steps"));
    add("fresh-ckks-fused", ten + "fused", LATTIGO, afterSetUp, deepChain("ckks-fused"));
  }

  /** The default evaluators of {@code schemes}. */
  private void addSchemes() {
    add("ckks-multiply", "CKKS multiply", LATTIGO, ckksChains("ckks-multiply"));
    add("ckks-rotate", "CKKS rotate", LATTIGO, ckksChains("ckks-rotate"));
    add("bgv-product", "BGV multiply", SEAL_HEXL, integerChains("bgv-product"));
    add("bfv-product", "BFV multiply", SEAL_HEXL, integerChains("bfv-product"));
    add("ckks-matrix", "CKKS 256 x 256 matrix times vector", LATTIGO, ckksChains("ckks-matrix")[0]);
    add(
        "ckks-polynomial",
        "CKKS polynomial of degree 63",
        LATTIGO,
        ckksChains("ckks-polynomial")[0]);
    add("ckks-keys", "CKKS key generation", LATTIGO, ckksChains("ckks-keys"));
    add("ckks-encrypt", "CKKS encode and encrypt", LATTIGO, ckksChains("ckks-encrypt"));
    add("ckks-decrypt", "CKKS decrypt and decode", LATTIGO, ckksChains("ckks-decrypt"));
    add("ckks-key-bytes", "CKKS stored keys", LATTIGO, new StoredKeys(), ckksChains("ckks-keys"));
  }

  private void addBootstraps() {
    addLookups("tfhe-original", "TFHE bootstrap, original set", 1024, 2);
    addLookups("tfhe-gates", "TFHE bootstrap, ParamsBinary", 512, 2);
    addLookups("tfhe-4-bit", "TFHE bootstrap, ParamsUint4", 2048, 16);
    addLookups("tfhe-4-bit-batch", "16 TFHE bootstraps, ParamsUint4", 2048, 16);
    addLookups("tfhe-gates-128", "TFHE bootstrap, GATES", 1024, 2);
    addLookups("tfhe-gates-128-batch", "16 TFHE bootstraps, GATES", 1024, 2);
    addLookups("tfhe-4-bit-128", "TFHE bootstrap, UINT4", 2048, 16);
    addLookups("tfhe-4-bit-128-batch", "16 TFHE bootstraps, UINT4", 2048, 16);
    trials.add(new TfheIntegerTrial());
    trials.add(new BootstrapTrial());
  }

  private void addLookups(String id, String work, int degree, int messages) {
    add(id, work, TFHE_GO, Size.of(id, degree, messages));
  }

  /** Each side chooses its own primes. The modulus only bounds the operands. */
  private void addCircuits() {
    Size image = Size.of("circuit-network", 16384, 1L << 52).approximate();
    add("circuit-network", "Circuit: a network with squares", BY_HAND, image);
    trials.add(new ReluTrial("circuit-relu", "Circuit: ReLU on 9 levels, with a bootstrap"));
    trials.add(new ReluTrial("circuit-relu-levels", "Circuit: ReLU on enough levels"));
  }

  private void add(String id, String work, Contestant peer, Size... sizes) {
    add(id, work, peer, duel, sizes);
  }

  private void add(String id, String work, Contestant peer, Row.Method method, Size... sizes) {
    trials.add(new Row(id, work, POLYRING, peer, List.of(sizes), method));
  }

  private static Size[] degrees(String operation, int bits) {
    return IntStream.of(1024, 4096, 16384, 65536)
        .mapToObj(degree -> onePrime(operation, degree, bits))
        .toArray(Size[]::new);
  }

  private static Size onePrime(String operation, int degree, int bits) {
    return Size.of(operation, degree, Inputs.prime(degree, bits));
  }

  /** Primes of 49 bits. */
  private static Size limbs(String operation, int degree, int limbs, int special) {
    return Size.of(operation, degree, NttPrimes.find(degree, 49, limbs + special))
        .withSpecial(special);
  }

  private static Size deepChain(String operation) {
    return limbs(operation, 65536, 24, 6).approximate();
  }

  /** The bit sizes are SEAL's defaults for 128-bit security. A plaintext modulus comes first. */
  private static Size[] sealChains(String operation, long... first) {
    return new Size[] {
      sealChain(operation, 8192, first, 43, 43, 44, 44, 44),
      sealChain(operation, 16384, first, 48, 48, 48, 49, 49, 49, 49, 49, 49)
    };
  }

  /** As many primes as SEAL's defaults have, within the 214 and 430 bits that our builders allow. */
  private static Size[] integerChains(String operation) {
    long[] first = {PLAINTEXT_MODULUS};
    return new Size[] {
      sealChain(operation, 8192, first, 42, 43, 43, 43, 43),
      sealChain(operation, 16384, first, 47, 47, 48, 48, 48, 48, 48, 48, 48)
    };
  }

  private static Size sealChain(String operation, int degree, long[] first, int... bits) {
    LongStream primes = LongStream.of(Parameters.modulusChain(degree, bits));
    return Size.of(
            operation, degree, LongStream.concat(LongStream.of(first), primes).toArray())
        .withSpecial(1);
  }

  /** 427 and 1263 bits. */
  private static Size[] ckksChains(String operation) {
    return new Size[] {ckksChain(operation, 16384, 7, 2), ckksChain(operation, 65536, 23, 6)};
  }

  /** A prime of 40 bits for each level, between a first prime and special primes of 49 bits. */
  private static Size ckksChain(String operation, int degree, int depth, int special) {
    int[] bits = IntStream.rangeClosed(0, depth + special)
        .map(limb -> limb == 0 || limb > depth ? 49 : 40)
        .toArray();
    return Size.of(operation, degree, Parameters.modulusChain(degree, bits))
        .withSpecial(special)
        .approximate();
  }
}
