package org.polyring.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.polyring.ir.SchemeProgram.Kind;
import org.polyring.ir.SchemeProgram.Value;

/** Random programs in each scheme and spelling decrypt to what they give in the clear. */
class RandomSchemeProgramTest {
  private enum Action {
    ADD,
    SUBTRACT,
    NEGATE,
    ROTATE,
    ADD_PLAIN,
    SUBTRACT_PLAIN,
    MULTIPLY_PLAIN,
    MULTIPLY,
    MULTIPLY_AND_ADD
  }

  /** An op on the latest value, with an earlier one, an amount and a plain operand to take from. */
  private record Step(Action action, int other, int amount, boolean variant, List<Integer> plain) {}

  @Provide
  Arbitrary<List<Integer>> vectors() {
    return Arbitraries.integers().between(-32768, 32768).list().ofSize(SchemeProgram.SLOTS);
  }

  @Provide
  Arbitrary<List<Step>> programs() {
    return Combinators.combine(
            Arbitraries.of(Action.class),
            Arbitraries.integers().between(0, 12),
            Arbitraries.integers().between(-40, 40),
            Arbitraries.of(false, true),
            vectors())
        .as(Step::new)
        .list()
        .ofMinSize(3)
        .ofMaxSize(10);
  }

  @Property(tries = 80)
  void theyAgreeWithTheCleartext(
      @ForAll Kind kind,
      @ForAll boolean newer,
      @ForAll boolean filled,
      @ForAll("programs") List<Step> steps,
      @ForAll("vectors") List<Integer> x,
      @ForAll("vectors") List<Integer> y) {
    var program = new SchemeProgram(kind, newer, filled);
    var values = new ArrayList<>(
        List.of(program.argument(0, slots(kind, x)), program.argument(1, slots(kind, y))));
    for (Step step : steps) {
      values.add(apply(
          program, step, values.get(values.size() - 1), values.get(step.other() % values.size())));
    }
    Value result = values.get(values.size() - 1);
    String text = program.text(result);
    List<?> decrypted;
    try {
      decrypted = kind == Kind.CKKS ? run(text, slots(kind, x), slots(kind, y)) : run(text, x, y);
    } catch (ProgramException e) {
      assertTrue(program.hasWrapped() && e.getMessage().contains("would wrap"), e.getMessage());
      // Without client functions the slots have no type but that of residues.
      decrypted = run(text.replace("func_name = \"f\"", "func_name = \"other\""), x, y);
    }
    double largest = values.stream()
        .flatMap(value -> value.slots().stream())
        .mapToDouble(Math::abs)
        .max()
        .orElseThrow();
    for (int i = 0; i < SchemeProgram.SLOTS; i++) {
      assertEquals(
          result.slots().get(i),
          ((Number) decrypted.get(i)).doubleValue(),
          kind == Kind.CKKS ? 1e-5 * (1 + largest) : 0);
    }
  }

  private static List<?> run(String text, List<?> x, List<?> y) {
    return (List<?>) Program.parse(text)
        .compileEncrypted(EncryptedFunction.Options.DEFAULT.allowInsecure())
        .run(x, y)
        .get(0);
  }

  private static List<Double> slots(Kind kind, List<Integer> integers) {
    return integers.stream()
        .map(i -> kind == Kind.CKKS ? Math.rint(i / 327.68) / 128 : i)
        .toList();
  }

  private static Value apply(SchemeProgram program, Step step, Value a, Value earlier) {
    // An earlier value at the same level has the same scale, or can come down to it.
    Value b = program.align(earlier, a);
    List<Double> plain = slots(program.kind, step.plain()).subList(0, 1 << (step.other() % 4));
    boolean multiplies = step.action().name().startsWith("MULTIPLY");
    return switch (multiplies && a.level() == 1 ? Action.ADD : step.action()) {
      case ADD -> program.sum(a, b, false);
      case SUBTRACT -> program.sum(b, a, true);
      case NEGATE -> program.negate(a);
      case ROTATE -> program.rotate(a, step.amount(), step.variant());
      case ADD_PLAIN -> program.withPlain(a, "add_plain", plain, step.variant());
      case SUBTRACT_PLAIN -> program.withPlain(a, "sub_plain", plain, step.variant());
      case MULTIPLY_PLAIN ->
        program.rescale(program.withPlain(a, "mul_plain", plain, step.variant()));
      case MULTIPLY -> program.rescale(program.relinearize(program.product(a, b)));
      case MULTIPLY_AND_ADD ->
        program.rescale(program.relinearize(
            program.sum(program.product(a, a), program.product(a, b), step.variant())));
    };
  }
}
