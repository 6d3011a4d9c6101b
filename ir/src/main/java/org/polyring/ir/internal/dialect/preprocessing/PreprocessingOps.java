package org.polyring.ir.internal.dialect.preprocessing;

import static java.util.stream.Collectors.joining;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.IntegerLiteral;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.Types;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.run.Call;
import org.polyring.ir.internal.run.Kernel;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.OpParser;

/** HEIR's preprocessing dialect: a mutable map from a site and some indices to a value. */
public final class PreprocessingOps {
  private static final String SITE = "site_id";
  private static final String ELEMENT = "element_type";

  /** A storage, and the types of what it may hold. */
  private record StorageType(List<ValueType> parts) implements ValueType {
    @Override
    public boolean fitsInTensor() {
      return false;
    }

    @Override
    public String summary(Function<ValueType, String> part) {
      return parts.stream().map(part).collect(joining(", ", "!preprocessing.storage<", ">"));
    }

    @Override
    public String toString() {
      return summary(ValueType::toString);
    }
  }

  private record Place(BigInteger site, ValueType type, List<Long> indices) {}

  private static final class Storage {
    final Map<Place, Object> values = new HashMap<>();
  }

  private PreprocessingOps() {}

  public static Dialect dialect() {
    return new Dialect("preprocessing")
        .type("!preprocessing.storage", PreprocessingOps::storageBody)
        .ops(List.of(empty(), store(), load()));
  }

  private static ValueType storageBody(AttributeParser p, int offset) {
    var types = new ArrayList<ValueType>();
    p.in().expect("<");
    p.in().list(">", () -> types.add(p.types().type()));
    if (types.size() > Limits.MAX_NESTING
        || types.stream().anyMatch(StorageType.class::isInstance)) {
      throw p.in()
          .error(
              offset, "a storage holds at most " + Limits.MAX_NESTING + " types, and no storage");
    }
    return new StorageType(List.copyOf(types));
  }

  /** In these ops the type leaves out its name. */
  private static ValueType storageType(OpParser p) {
    return p.in().at("<") ? storageBody(p.attributes(), p.in().offset()) : p.type();
  }

  /** Reads {@code %storage[%i] site 0<T> :}. */
  private static void parsePlace(OpParser p, Op op) {
    p.operand(op);
    p.operands(op, "[", "]");
    p.in().expect("site");
    p.set(op, SITE, IntegerLiteral.of(p.in().integer()));
    p.in().expect("<");
    p.set(op, ELEMENT, p.type());
    p.in().expect(">");
    p.colon(op);
  }

  private static void verifyPlace(Op op, int storage, ValueType value) {
    op.integer(SITE);
    op.requireType("its value", value, op.attribute(ELEMENT, ValueType.class, "a type"));
    op.require(
        op.as(op.type(storage), StorageType.class, "a storage").parts().contains(value),
        "has a storage that does not hold %s",
        value);
    for (int i = storage + 1; i < op.operands().size(); i++) {
      op.requireType("each index", op.type(i), Types.INDEX);
    }
  }

  private static Place place(Op op, Call call, int storage) {
    return new Place(
        op.integer(SITE),
        op.attribute(ELEMENT, ValueType.class, "a type"),
        IntStream.range(storage + 1, call.count()).mapToObj(call::word).toList());
  }

  private static OpDef empty() {
    return new OpDef("preprocessing.empty", 0, 1)
        .syntax((p, op) -> {
          p.colon(op);
          p.result(op, storageType(p));
        })
        .verify(op -> op.as(op.resultType(), StorageType.class, "a storage"))
        .lower((op, b) -> b.step(op).effect().emit(call -> new Storage()));
  }

  private static OpDef store() {
    return new OpDef("preprocessing.store", ANY, 0)
        .syntax((p, op) -> {
          p.operand(op);
          p.in().expect(",");
          parsePlace(p, op);
          p.check(op, 0, p.type());
          p.in().expect(",");
          p.check(op, 1, storageType(p));
        })
        .verify(op -> verifyPlace(op, 1, op.type(0)))
        .exposes((op, operand) -> operand == 0
            ? "a value in a storage, from where any function could load it"
            : "an index")
        .lowerAll((op, b) -> {
          b.step(op).effect().retaining().emit(call -> {
            ((Storage) call.value(1)).values.put(place(op, call, 1), call.value(0));
            return Kernel.NOTHING;
          });
          return List.of();
        });
  }

  private static OpDef load() {
    return new OpDef("preprocessing.load", ANY, 1)
        .syntax((p, op) -> {
          parsePlace(p, op);
          p.check(op, 0, storageType(p));
          p.in().expect(",");
          p.result(op, p.type());
        })
        .verify(op -> verifyPlace(op, 0, op.resultType()))
        .exposes(operand -> operand > 0, "an index")
        .lower((op, b) -> b.step(op).effect().retaining().emit(call -> {
          Object value = ((Storage) call.value(0)).values.get(place(op, call, 0));
          if (value == null) {
            throw op.refusal(
                "reads a place of site %s that nothing has stored to", op.integer(SITE));
          }
          return value;
        }));
  }
}
