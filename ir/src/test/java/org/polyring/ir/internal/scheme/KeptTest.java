package org.polyring.ir.internal.scheme;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.registry.Dialects;
import org.polyring.schemes.ckks.Ckks;
import org.polyring.schemes.ckks.CkksParameters;

class KeptTest {
  private static final Op OP = op("ckks.mul_plain");

  private final CkksBackend backend =
      new CkksBackend(Ckks.of(CkksParameters.builder().insecureDegree(8).build()));
  private final Kept kept = new KeyPlan(backend).kept();

  private static Op op(String name) {
    return new Op(requireNonNull(Dialects.ALL.op(name)), 0, null);
  }

  private static Message of(double... values) {
    return new Message(values);
  }

  @Test
  void equalValuesShareOneMessageForEachUse() {
    Message first = kept.message(OP, Types.INDEX, of(1, 2));
    assertSame(first, kept.message(op("ckks.mul_plain"), Types.INDEX, of(1, 2)));
    assertEquals(of(1, 3), kept.message(OP, Types.INDEX, of(1, 3)));
    assertNotSame(first, kept.message(OP, Types.BOOLEAN, first));
  }

  @Test
  void aMatrixIsMadeOnce() {
    Matrix first = matrix(of(1, 2));
    assertSame(first, matrix(of(1, 2)));
    assertNotSame(first, matrix(of(2, 1)));
  }

  private Matrix matrix(Message diagonal) {
    return kept.matrix(
        OP, List.of(diagonal), () -> backend.matrix(new int[] {1}, List.of(diagonal)));
  }
}
