package org.polyring.ntt.internal;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class JvmTest {
  static final class Sleeper {
    private Sleeper() {}

    public static void main(String[] args) throws InterruptedException {
      Thread.sleep(Long.MAX_VALUE);
    }
  }

  @Test
  void aJvmThatHangsFailsItsTest() {
    var failure = assertThrows(
        AssertionError.class, () -> Jvm.run(Sleeper.class, "-Xint", Duration.ofMillis(50)));
    assertTrue(failure.toString().contains("still ran after"), failure::toString);
  }
}
