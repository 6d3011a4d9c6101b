package org.polyring.ir.internal.dialect.memref;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.model.Attributes.Dense;
import org.polyring.ir.internal.model.Attributes.Opaque;
import org.polyring.ir.internal.model.Attributes.Symbol;
import org.polyring.ir.internal.model.Cells;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.RankedTensorType;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.value.Memory;

/** Named memory. Each call from outside starts with the initial values, so calls share nothing. */
final class GlobalOps {
  private static final String GLOBAL = "memref.global";
  private static final String INITIAL = "initial_value";

  private GlobalOps() {}

  static List<OpDef> all() {
    return List.of(global(), get());
  }

  private static ValueType type(Op global) {
    return global.attribute("type", ValueType.class, "a memref type");
  }

  private static OpDef global() {
    return new OpDef(GLOBAL, 0, 0)
        .syntax((p, op) -> {
          Lexer in = p.in();
          if (in.at(Kind.STRING)) {
            p.set(op, "sym_visibility", p.attributes().attribute());
          }
          in.accept("constant");
          p.set(op, "sym_name", p.symbol());
          in.expect(":");
          p.set(op, "type", p.type());
          if (in.accept("=")) {
            RankedTensorType contents = p.at(op, () -> MemRefOps.contents(op, type(op)));
            p.set(
                op,
                INITIAL,
                in.accept("uninitialized")
                    ? Opaque.INSTANCE
                    : p.attributes().dense().readAs(contents));
          }
          p.dictionary(op);
        })
        .verify(op -> {
          RankedTensorType contents = MemRefOps.contents(op, type(op));
          String name = op.string("sym_name");
          op.require(op.parent().is(OpKind.MODULE), "belongs directly in a module");
          op.require(op.equals(op.lookup(name)), "defines @%s a second time", name);
          if (op.has(INITIAL) && !(op.attributes().get(INITIAL) instanceof Opaque)) {
            op.requireType(
                "its value",
                op.attribute(INITIAL, Dense.class, "dense elements").type(),
                contents);
          }
        });
  }

  private static Op named(Op use) {
    String name = use.attribute("name", Symbol.class, "a symbol").name();
    Op global = use.lookup(name);
    use.require(global != null && global.is(GLOBAL), "names @%s, which is no global memref", name);
    return requireNonNull(global);
  }

  private static OpDef get() {
    return new OpDef("memref.get_global", 0, 1)
        .syntax((p, op) -> {
          p.set(op, "name", new Symbol(p.symbol()));
          p.colon(op);
          p.result(op, p.type());
          p.dictionary(op);
        })
        .verifySymbols(op -> op.requireType("its result", op.resultType(), type(named(op))))
        .lower((op, b) -> {
          Op global = named(op);
          op.require(global.has(INITIAL), "names a global that is defined outside this file");
          RankedTensorType contents = MemRefOps.contents(op, op.resultType());
          return b.step(op)
              .effect()
              .emit(call -> call.global(
                  global,
                  () -> new Memory(
                      contents.shape(),
                      global.attributes().get(INITIAL) instanceof Dense dense
                          ? dense.cells()
                          : Cells.zeros(contents))));
        });
  }
}
