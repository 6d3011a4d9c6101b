package org.polyring.ntt.internal.fft;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.polyring.ntt.internal.platform.Backend;
import org.polyring.ntt.internal.platform.Barriers;

/** The FFT's vector loops, each called through one of the {@link Barriers}. */
final class VectorLoops implements Loops {
  /** A loop with its three kinds of operands. */
  interface Loop<A, B> {
    void run(A a, B b, int first, double[] points);
  }

  private final Loops scalar = new ScalarLoops(Backend.LANES);
  private final MethodHandle barrier = Barriers.before(Loop.class, MethodHandles.lookup());

  @Override
  public void forward(Pass pass, double[] in, double[] out) {
    if (pass.radix == 4) {
      run((p, from, first, to) -> VectorButterflies.forward4(p, from, to), pass, in, 0, out);
    } else if (canTrade(pass)) {
      run((p, from, first, to) -> VectorButterflies.forward2(p, from, to), pass, in, 0, out);
    } else {
      scalar.forward(pass, in, out);
    }
  }

  @Override
  public void inverse(Pass pass, double[] in, double[] out) {
    if (pass.radix == 4) {
      run((p, from, first, to) -> VectorButterflies.inverse4(p, from, to), pass, in, 0, out);
    } else if (canTrade(pass)) {
      run((p, from, first, to) -> VectorButterflies.inverse2(p, from, to), pass, in, 0, out);
    } else {
      scalar.inverse(pass, in, out);
    }
  }

  private static boolean canTrade(Pass pass) {
    return pass.trade == 0 || Backend.LANES > 2;
  }

  @Override
  public void innerProduct(double[][] a, double[] b, double[] out) {
    Loop<double[][], double[]> pass =
        Loops.streams(a.length) == 2 ? VectorPoints::twoProducts : VectorPoints::threeProducts;
    for (int first = 0; first < Loops.passes(a.length); first++) {
      run(pass, a, b, first, out);
    }
  }

  @Override
  public void addTimesMonomialMinusOne(Monomials monomials, double[] a, int k, double[] out) {
    run(VectorPoints::addTimesMonomialMinusOne, monomials, a, k, out);
  }

  @Override
  public void load(BitField field, long[] words, double[] out) {
    run((f, from, first, to) -> VectorPoints.load(f, from, to), field, words, 0, out);
  }

  @Override
  public void addFractions(BitField field, long[] words, double[] in) {
    run((f, to, first, from) -> VectorPoints.addFractions(f, to, from), field, words, 0, in);
  }

  private <A, B> void run(Loop<A, B> loop, A a, B b, int first, double[] points) {
    try {
      barrier.invokeExact(loop, a, b, first, points);
    } catch (Throwable e) {
      throw Barriers.unchecked(e);
    }
  }
}
