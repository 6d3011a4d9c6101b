package org.polyring.bench;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.polyring.Poly;
import org.polyring.Ring;
import org.polyring.RingAttr;
import org.polyring.ntt.NttPrimes;

/** The write-into product in each kind of ring. */
public class ProductBenchmark extends BenchmarkBase {
  /** One ring for each method. The degree is 4096 unless the ring comes from a standard. */
  public enum Kind {
    PRIME_30,
    PRIME_50,
    PRIME_60,
    PRIME_63,
    ML_KEM,
    TORUS_32,
    TORUS_64,
    MERSENNE_61,
    RNS_4_LIMBS,
    WIDE_438,
    SPARSE_F,
    DENSE_F,
    NO_F,
    NO_Q,
    TINY
  }

  private static final int N = 4096;

  @Param
  public Kind ring;

  private Poly a;
  private Poly b;
  private Poly out;

  @Setup
  public void prepare() {
    Ring chosen = ring();
    int length = chosen.hasDegree() ? chosen.degree() : N;
    BigInteger bound = chosen.hasModulus() ? chosen.modulus() : BigInteger.TWO.pow(32);
    a = chosen.fromBigIntegers(Inputs.residues(length, bound, 1));
    b = chosen.fromBigIntegers(Inputs.residues(length, bound, 2));
    out = chosen.zero();
  }

  private Ring ring() {
    return switch (ring) {
      case PRIME_30 -> Ring.negacyclic(N, Inputs.prime(N, 30));
      case PRIME_50 -> Ring.negacyclic(N, Inputs.prime(N, 50));
      case PRIME_60 -> Ring.negacyclic(N, Inputs.prime(N, 60));
      case PRIME_63 -> Ring.negacyclic(N, Inputs.prime(N, 63));
      case ML_KEM -> Ring.negacyclic(256, 3329);
      case TORUS_32 -> Ring.negacyclic(N, 1L << 32);
      case TORUS_64 -> Ring.negacyclic(N, BigInteger.TWO.pow(64));
      case MERSENNE_61 -> Ring.negacyclic(N, (1L << 61) - 1);
      case RNS_4_LIMBS -> Ring.rns(N, NttPrimes.find(N, 50, 4));
      case WIDE_438 -> Ring.negacyclic(N, Inputs.widePrime(438));
      case SPARSE_F -> over32Bits("coefficientModulus=4591, polynomialModulus=<-1 + -1x + x**761>");
      case DENSE_F -> over32Bits("coefficientModulus=12289, polynomialModulus=<" + dense() + ">");
      case NO_F -> over32Bits("coefficientModulus=12289");
      case NO_Q -> over32Bits("polynomialModulus=<1 + x**" + N + ">");
      case TINY -> Ring.negacyclic(8, 12289);
    };
  }

  private static String dense() {
    return IntStream.rangeClosed(0, N).mapToObj(i -> "x**" + i).collect(joining(" + "));
  }

  private static Ring over32Bits(String moduli) {
    return Ring.of(RingAttr.parse("#polynomial.ring<coefficientType=i32, " + moduli + ">"));
  }

  @Benchmark
  public Poly multiply() {
    return a.multiply(b, out);
  }
}
