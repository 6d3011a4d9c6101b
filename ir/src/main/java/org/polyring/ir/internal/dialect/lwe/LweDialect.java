package org.polyring.ir.internal.dialect.lwe;

import org.polyring.ir.internal.dialect.Dialect;

/** HEIR's lwe dialect: the types of all its schemes, their common arithmetic and the client's ops. */
public final class LweDialect {
  private LweDialect() {}

  public static Dialect dialect() {
    return LweTypes.addTo(LweAttributes.addTo(new Dialect("lwe")))
        .closed()
        .ops(ArithmeticOps.named("lwe.r"))
        .ops(ClientOps.all())
        .ops(ScalarOps.all())
        .ops(InnerOps.all());
  }
}
