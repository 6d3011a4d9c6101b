package org.polyring.examples;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;
import org.polyring.Poly;
import org.polyring.sampling.Noise;
import org.polyring.sampling.Sampler;

class TfheTest {
  private static final Tfhe.Client CLIENT = new Tfhe.Client(Sampler.fromSeed(new byte[32]));
  private static final Tfhe.Server SERVER = CLIENT.newServer();
  private static final Poly SUCCESSOR = Tfhe.table(m -> (m + 1) % Tfhe.MESSAGES);

  @Test
  void chainedBootstrapsCountAndKeepTheTextbookNoise() {
    long[] counter = CLIENT.encrypt(0);
    long[] errors = new long[64];
    for (int i = 0; i < errors.length; i++) {
      SERVER.bootstrap(counter, SUCCESSOR, counter);
      assertEquals((i + 1) % Tfhe.MESSAGES, CLIENT.decrypt(counter));
      errors[i] = CLIENT.noise(counter);
    }
    // Terms, times the digits' mean square (B^2 + 2)/12, times the key's variance.
    double rotation = Tfhe.DIMENSION * 6.0 * Tfhe.DEGREE * (128 * 128 + 2) / 12 * 0x1p14;
    double keySwitch = (Tfhe.DEGREE + 1) * 8.0 * (4 * 4 + 2) / 12 * 0x1p34;
    Noise noise = Noise.of(errors);
    // Three standard errors of a variance, and of a mean, over 64 samples.
    assertEquals(1, noise.variance() / (rotation + keySwitch), 0.53);
    assertEquals(0, noise.mean() / Math.sqrt(rotation + keySwitch), 0.375);
  }

  @Test
  void warmBootstrapAllocatesNothing() {
    var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] ciphertext = CLIENT.encrypt(1);
    // Vectors are objects until the JIT has compiled their kernels.
    int clean = 0;
    for (int attempt = 0; attempt < 500 && clean < 5; attempt++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      SERVER.bootstrap(ciphertext, SUCCESSOR, ciphertext);
      clean = threads.getCurrentThreadAllocatedBytes() == before ? clean + 1 : 0;
    }
    assertEquals(5, clean, "bootstraps in a row that allocated nothing");
  }
}
