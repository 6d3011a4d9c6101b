package org.polyring.gpu.internal.torus;

import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;
import org.polyring.schemes.internal.lookup.LookupEngine;

/**
 * The modulus switch of {@link LookupEngine}, in place. A workgroup takes one ciphertext. The arguments are
 * n and the ciphertexts.
 */
record Exponents(boolean centred) implements Kernel {
  private static final int WIDTH = 64;

  @Override
  public String label() {
    return "modulus switch";
  }

  @Override
  public int threads(int logDegree) {
    return WIDTH;
  }

  @Override
  public void write(Shader shader) {
    U32 n = shader.arguments().number(), thread = shader.thread();
    Words words = shader.arguments().data().from(shader.group(0).times(n.plus(1)));
    int dropped = Long.SIZE - 1 - shader.logDegree();
    long half = 1L << (dropped - 1);

    // How far each thread's words of the mask have moved, together.
    Words moved = shader.sharedWords(WIDTH);
    moved.set(thread, shader.u64(0));
    shader.loop(
        n.plus(WIDTH - 1).minus(thread).shiftRight(Integer.numberOfTrailingZeros(WIDTH)), turn -> {
          U32 i = turn.times(WIDTH).plus(thread);
          U64 word = words.get(i), rounded = word.plus(half).shiftRight(dropped);
          moved.set(thread, moved.get(thread).plus(rounded.shiftLeft(dropped).minus(word)));
          words.set(i, rounded.negated());
        });
    shader.barrier();

    shader.when(thread.isZero(), () -> {
      U64 shift = centred ? total(shader, moved).shiftRightSigned(1).negated() : shader.u64(half);
      words.set(n, words.get(n).plus(shift).shiftRight(dropped).negated());
    });
  }

  private static U64 total(Shader shader, Words parts) {
    Words sum = shader.privateWords(1);
    sum.set(0, shader.u64(0));
    shader.loop(shader.u32(WIDTH), i -> sum.set(0, sum.get(0).plus(parts.get(i))));
    return sum.get(0);
  }
}
