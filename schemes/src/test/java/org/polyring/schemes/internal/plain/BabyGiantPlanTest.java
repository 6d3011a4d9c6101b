package org.polyring.schemes.internal.plain;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BabyGiantPlanTest {
  @Test
  void everyDiagonalIsOneGiantStepAndOneBabyStep() {
    var random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      int period = 1 << random.nextInt(10);
      List<Integer> steps = random
          .ints(1 + random.nextInt(40), 0, period)
          .distinct()
          .sorted()
          .boxed()
          .toList();
      List<Integer> planned = BabyGiantPlan.of(steps, period).groups().stream()
          .flatMap(group ->
              group.babies().stream().map(baby -> Math.floorMod(group.giant() + baby, period)))
          .sorted()
          .toList();
      assertEquals(steps, planned);
    }
  }

  @Test
  void theGiantStepsOfADenseMatrixShareOneKey() {
    var plan = BabyGiantPlan.of(IntStream.range(0, 256).boxed().toList(), 256);
    assertEquals(IntStream.rangeClosed(1, 16).boxed().toList(), List.copyOf(plan.keySteps()));
  }

  @Test
  void theMainDiagonalNeedsNoKey() {
    assertEquals(Set.of(), BabyGiantPlan.of(List.of(0), 64).keySteps());
  }
}
