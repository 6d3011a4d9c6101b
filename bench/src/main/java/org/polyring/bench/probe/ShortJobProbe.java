package org.polyring.bench.probe;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksParameters;

/** Processes that end before the vector kernels could repay their warm-up. */
public enum ShortJobProbe {
  PRODUCTS("100 products at N = 4096") {
    @Override
    void run(long idleMillis) {
      Product.of(4096, 50).time(100);
    }
  },

  CLIENT("a CKKS client that makes keys, encrypts, waits and decrypts") {
    @Override
    void run(long idleMillis) throws InterruptedException {
      Ckks ckks = Ckks.of(
          CkksParameters.builder().depth(6).scaleBits(40).guardPrime(false).build());
      try (SecretKey secret = ckks.newSecretKey()) {
        secret.evaluationKeys(KeyRequest.multiplication().and(KeyRequest.rotations(1)));
        CkksCiphertext x = ckks.encrypt(new double[] {0.5}, secret);
        Thread.sleep(idleMillis);
        if (Math.abs(ckks.decrypt(x, secret)[0] - 0.5) > 1e-6) {
          throw new IllegalStateException("the client did not decrypt what it encrypted");
        }
      }
    }
  };

  private final String work;

  ShortJobProbe(String work) {
    this.work = work;
  }

  /** What the process does. */
  public String work() {
    return work;
  }

  abstract void run(long idleMillis) throws InterruptedException;

  /**
   * Takes a job's name, and how many milliseconds a client waits for its server. Prints the CPU
   * nanoseconds of all threads of the process.
   */
  public static void main(String[] args) throws InterruptedException {
    valueOf(args[0]).run(Long.parseLong(args[1]));
    System.out.println(
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime());
  }
}
