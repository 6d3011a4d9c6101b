package org.polyring.gpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.polyring.programs.gpu.Checks.ring;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.polyring.Ring;
import org.polyring.gpu.internal.field.Arithmetic;
import org.polyring.gpu.internal.vulkan.Settings;
import org.polyring.programs.gpu.Checks;
import org.polyring.rns.KeySwitch;
import org.polyring.schemes.EvaluationKeys;
import org.polyring.schemes.KeyRequest;
import org.polyring.schemes.SecretKey;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksCiphertext;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * The kernels in doubles. A software driver has no fused multiply-add, so here each is split. That changes
 * no bound and no other instruction. {@code .ci/gpu} runs this.
 */
class DoublesIT {
  private static Device device;

  @BeforeAll
  static void open() {
    device = Device.open(Settings.of(""), List.of(Arithmetic.SPLIT_DOUBLES));
  }

  @AfterAll
  static void close() {
    device.close();
  }

  @Test
  void bothPassesHoldTheirBoundsWithTheLargestPrimes() {
    new Checks(device, 2).transforms(ring(65536, 50, 20));
  }

  @Test
  void wideDigitsAreLiftedToNarrowPrimesInLongSums() {
    Ring all = ring(16, 61, 50, 11, 50, 50, 50, 50, 50, 50, 33, 50, 50, 61, 50);
    var checks = new Checks(device, 2);
    checks.keySwitch(KeySwitch.of(all.limbs(0, 12), all.limbs(12, 14), 11), 12, 5);
    checks.keySwitch(KeySwitch.of(all.limbs(0, 12), all.limbs(12, 14), 1), 12, 1);
  }

  @Test
  void aCkksProductHasTheProcessorsBits() {
    Ckks ckks = Ckks.of(CkksParameters.builder().insecureDegree(16).depth(3).build());
    SecretKey secret = ckks.newSecretKey();
    EvaluationKeys keys = secret.evaluationKeys(KeyRequest.multiplication());
    CkksCiphertext x = ckks.encrypt(new double[] {0.5, -1}, secret);
    assertEquals(
        ckks.evaluator(keys).multiply(x, x).polynomials(),
        ckks.evaluator(keys, device).multiply(x, x).polynomials());
  }
}
