package org.polyring.ir.internal.run;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.polyring.NttPoly;
import org.polyring.ParseException;
import org.polyring.Poly;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Source;
import org.polyring.ir.internal.lower.Compilation;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.registry.Dialects;
import org.polyring.ir.internal.syntax.Defines;
import org.polyring.ir.internal.syntax.FileParser;
import org.polyring.ir.internal.value.EngineSpace;

/** Looks at a routine's own memory after a call, which the public API cannot. */
class WipingTest {
  private static final Source SOURCE = new Source("""
      !p = !polynomial.polynomial<ring=<coefficientType=i32, coefficientModulus=17, polynomialModulus=<1 + x**4>>>
      func.func @f(%key: !p, %i: index) -> (tensor<4xi32>, i32) {
        %square = polynomial.mul %key, %key : !p
        %entries = polynomial.to_tensor %square : !p -> tensor<4xi32>
        %entry = tensor.extract %entries[%i] : tensor<4xi32>
        return %entries, %entry : tensor<4xi32>, i32
      }""", ParseException::new);

  private final Op function = FileParser.parse(
          new Lexer(SOURCE), Dialects.ALL, new Defines(Map.of()))
      .region(0)
      .last();
  private final Value key = function.region(0).arguments().get(0);

  private Routine compile(Set<Value> secrets) {
    return new Compilation(SOURCE, Dialects.ALL, secrets, null)
        .compile(function)
        .get(0);
  }

  /** Returns the tensor that the routine itself made. */
  private Cells run(Routine routine, int index) {
    var space = (EngineSpace) new Compilation(SOURCE, Dialects.ALL, Set.of(), null)
        .space(function.polynomial(key.type()));
    try (var invocation = new Invocation(text -> {}, null)) {
      Object[] arguments = {space.ring().fromLongs(1, 1), Cells.index(index)};
      return routine.run(invocation, arguments, results -> (Cells) results[0]);
    }
  }

  private static List<Boolean> buffersAreZero(Routine routine) {
    var zero = new ArrayList<Boolean>();
    for (Object buffer : routine.idleBuffers().get(0)) {
      long[][] residues =
          buffer instanceof Poly poly ? poly.toResidues() : ((NttPoly) buffer).toEvaluations();
      zero.add(Arrays.equals(new long[4], residues[0]));
    }
    return zero;
  }

  @Test
  void secretsAreWipedWhenACallReturns() {
    Routine routine = compile(Set.of(key));
    assertArrayEquals(new long[4], run(routine, 0).words(0));
    assertEquals(List.of(true, true), buffersAreZero(routine));
  }

  @Test
  void secretsAreWipedWhenACallThrows() {
    Routine routine = compile(Set.of(key));
    assertThrows(ParseException.class, () -> run(routine, 4));
    assertEquals(List.of(true, true), buffersAreZero(routine));
  }

  @Test
  void publicValuesAreLeftAlone() {
    Routine routine = compile(Set.of());
    assertArrayEquals(new long[] {1, 2, 1, 0}, run(routine, 0).words(0));
    assertEquals(List.of(false, false), buffersAreZero(routine));
  }
}
