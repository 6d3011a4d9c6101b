package org.polyring.ir.internal.ops;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.polyring.ir.internal.data.DataOps;
import org.polyring.ir.internal.syntax.OpDef;
import org.polyring.ir.internal.visibility.Declassify;

/** Every op that a program may use. A new op joins the list of its own file. */
public final class Dialects {
  public static final Map<String, OpDef> OPS = Stream.of(
          FuncOps.all(),
          ControlOps.all(),
          ArithOps.all(),
          CastOps.all(),
          TensorOps.all(),
          SliceOps.all(),
          MemRefOps.all(),
          ModArithOps.all(),
          RnsOps.all(),
          RingOps.all(),
          EntryOps.all(),
          NttOps.all(),
          ConversionOps.all(),
          EncodingOps.all(),
          DataOps.all(),
          List.of(EvalOp.definition(), Declassify.definition()))
      .flatMap(List::stream)
      .collect(toUnmodifiableMap(OpDef::name, definition -> definition));

  private Dialects() {}
}
