package org.polyring.ir.internal.dialect.bgv;

import java.util.List;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.lwe.ArithmeticOps;
import org.polyring.ir.internal.dialect.lwe.KeyedOps;
import org.polyring.ir.internal.dialect.lwe.LevelOps;
import org.polyring.ir.internal.dialect.lwe.SchemeParameters;
import org.polyring.ir.internal.syntax.OpParser;

/** HEIR's bgv dialect, which serves BFV too. */
public final class BgvDialect {
  private BgvDialect() {}

  public static Dialect dialect() {
    return new Dialect("bgv")
        .closed()
        .attribute("#bgv.scheme_param", (p, offset) -> SchemeParameters.read(p, false))
        .ops(ArithmeticOps.named("bgv."))
        .ops(List.of(
            KeyedOps.relinearize("bgv.relinearize", 1, op -> {}).syntax(OpParser.conversion("->")),
            KeyedOps.rotate("bgv.rotate_cols"),
            KeyedOps.swapRows("bgv.rotate_rows"),
            LevelOps.rescale("bgv.modulus_switch"),
            LevelOps.reduce("bgv.level_reduce", false)));
  }
}
