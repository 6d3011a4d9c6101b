package org.polyring.gpu.internal.torus;

import org.polyring.gpu.internal.shader.Arguments;
import org.polyring.gpu.internal.shader.Kernel;
import org.polyring.gpu.internal.shader.Shader;
import org.polyring.gpu.internal.shader.U32;
import org.polyring.gpu.internal.shader.U64;
import org.polyring.gpu.internal.shader.Words;

/**
 * The second half of the key switch: the words that are not switched, plus all {@link SwitchShares}. The
 * first axis runs over ciphertexts, and the second over the words of a result.
 */
record SwitchSum() implements Kernel {
  @Override
  public String label() {
    return "LWE key switch";
  }

  @Override
  public void write(Shader shader) {
    Arguments arguments = shader.arguments();
    U32 ciphertext = shader.group(0), j = shader.group(1).times(THREADS).plus(shader.thread());
    U32 stretches = arguments.number(), maskWords = arguments.number();
    U32 sharedWords = arguments.number(), rowWords = arguments.number(), n = arguments.number();
    Words in = arguments.data().from(ciphertext.times(maskWords.plus(1)));
    Words shares = arguments.data().from(ciphertext.times(stretches).times(rowWords));
    Words out = arguments.data().from(ciphertext.times(n.plus(1)));
    shader.when(j.isBelow(n.plus(1)), () -> {
      U64 kept = in.get(j.min(maskWords)).where(j.isBelow(sharedWords), shader.u64(0));
      Words sum = shader.privateWords(1);
      sum.set(
          0,
          kept.where(j.isBelow(n), in.get(maskWords))
              .plus(1L << (Integer.SIZE - 1))
              .highHalf());
      shader.loop(stretches, stretch -> {
        U64 entries = shares.get(stretch.times(rowWords).plus(j.shiftRight(1)));
        sum.set(0, sum.get(0).plus(entries.shiftRight(j.and(1).times(Integer.SIZE))));
      });
      out.set(j, sum.get(0).shiftLeft(Integer.SIZE));
    });
  }
}
