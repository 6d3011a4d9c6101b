package org.polyring.sampling;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.security.DrbgParameters;
import java.security.DrbgParameters.Capability;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class EntropyTest {
  @Test
  void seedsComeFromAGeneratorOfStrength256() {
    SecureRandom generator = Entropy.strongGenerator();
    assertEquals(256, ((DrbgParameters.Instantiation) generator.getParameters()).getStrength());
    assertSame(generator, Entropy.requireNotWeaker(generator));
    assertFalse(Arrays.equals(Sampler.create().nextSeed(), Sampler.create().nextSeed()));
  }

  @Test
  void aWeakerGeneratorIsRefused() throws NoSuchAlgorithmException {
    SecureRandom weak =
        SecureRandom.getInstance("DRBG", DrbgParameters.instantiation(128, Capability.NONE, null));
    var refusal = assertThrows(IllegalStateException.class, () -> Entropy.requireNotWeaker(weak));
    assertTrue(refusal.getMessage().contains("128 bits of strength"), refusal::getMessage);
  }
}
