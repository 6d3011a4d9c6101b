package org.polyring.ir.internal.dialect.orion;

import java.util.List;
import org.polyring.CoefficientType.Real;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.kernel.KernelOps;
import org.polyring.ir.internal.dialect.kernel.TransformOps;
import org.polyring.ir.internal.dialect.lwe.LweTypes;
import org.polyring.ir.internal.dialect.lwe.LweTypes.CiphertextType;

/**
 * The kernels that the Orion front end emits. Their types may not show the levels that they use, so
 * a ciphertext may be at a lower level than its type says.
 */
public final class OrionOps {
  private OrionOps() {}

  public static Dialect dialect() {
    return new Dialect("orion")
        .ops(List.of(
            new OpDef("orion.chebyshev", 1, 1)
                .verify(op -> {
                  LweTypes.ciphertexts(op, op.type(0));
                  LweTypes.ciphertexts(op, op.resultType());
                  op.number("domain_start");
                  op.number("domain_end");
                  KernelOps.verifySeries(op);
                })
                .lower((op, b) -> KernelOps.lowerSeries(
                    op, b, op.number("domain_start"), op.number("domain_end"))),
            new OpDef("orion.linear_transform", 2, 1)
                .verify(op -> {
                  op.as(op.type(0), CiphertextType.class, "a ciphertext");
                  op.as(op.resultType(), CiphertextType.class, "a ciphertext");
                  op.scalars(op.type(1), Real.class, "floats as its diagonals");
                })
                .lower(TransformOps::lower)));
  }
}
