package org.polyring.ir.internal.registry;

import org.polyring.ir.internal.dialect.Language;
import org.polyring.ir.internal.dialect.affine.AffineOps;
import org.polyring.ir.internal.dialect.arith.ArithOps;
import org.polyring.ir.internal.dialect.bgv.BgvDialect;
import org.polyring.ir.internal.dialect.cggi.CggiDialect;
import org.polyring.ir.internal.dialect.ckks.CkksDialect;
import org.polyring.ir.internal.dialect.debug.ValidateOp;
import org.polyring.ir.internal.dialect.func.FuncOps;
import org.polyring.ir.internal.dialect.kernel.KernelOps;
import org.polyring.ir.internal.dialect.lwe.LweDialect;
import org.polyring.ir.internal.dialect.memref.MemRefOps;
import org.polyring.ir.internal.dialect.modarith.ModArithOps;
import org.polyring.ir.internal.dialect.orion.OrionOps;
import org.polyring.ir.internal.dialect.polynomial.PolynomialDialect;
import org.polyring.ir.internal.dialect.polyring.DataOps;
import org.polyring.ir.internal.dialect.pphlo.PphloTypes;
import org.polyring.ir.internal.dialect.preprocessing.PreprocessingOps;
import org.polyring.ir.internal.dialect.rns.RnsOps;
import org.polyring.ir.internal.dialect.scf.ControlOps;
import org.polyring.ir.internal.dialect.tensor.TensorOps;
import org.polyring.ir.internal.dialect.tensorext.RotateOp;

/** Every dialect that a program may use. A new one is a package, and a line here. */
public final class Dialects {
  public static final Language ALL = new Language(
      FuncOps.dialect(),
      ControlOps.dialect(),
      AffineOps.dialect(),
      ArithOps.dialect(),
      TensorOps.dialect(),
      RotateOp.dialect(),
      MemRefOps.dialect(),
      ModArithOps.dialect(),
      RnsOps.dialect(),
      PolynomialDialect.dialect(),
      PphloTypes.dialect(),
      DataOps.dialect(),
      LweDialect.dialect(),
      BgvDialect.dialect(),
      CkksDialect.dialect(),
      CggiDialect.dialect(),
      KernelOps.dialect(),
      OrionOps.dialect(),
      PreprocessingOps.dialect(),
      ValidateOp.dialect());

  private Dialects() {}
}
