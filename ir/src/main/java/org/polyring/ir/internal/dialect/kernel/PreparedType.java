package org.polyring.ir.internal.dialect.kernel;

import java.util.Map;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.AttributeParser;
import org.polyring.ir.internal.syntax.Fields;
import org.polyring.ir.internal.syntax.OpParser;

/**
 * A matrix that is ready for ciphertexts of one level.
 *
 * @param slots the length of its diagonals, once they are filled up with zeros
 * @param logRatio HEIR's wish for the split into baby and giant steps, which Polyring chooses itself
 */
record PreparedType(long level, long slots, long logRatio) implements ValueType {
  static final String NAME = "!kernel.prepared_linear_transform";

  static PreparedType read(AttributeParser p, int offset) {
    var fields = new Fields(
        p.in(), NAME, Map.of("level", p::word, "slots", p::word, "log_bsgs_ratio", p::word));
    return new PreparedType(
        fields.get("level", Long.class),
        fields.get("slots", Long.class),
        fields.get("log_bsgs_ratio", Long.class));
  }

  /** In the dialect's own ops the type leaves out its name. */
  static ValueType readInOp(OpParser p) {
    return p.in().at("<") ? read(p.attributes(), p.in().offset()) : p.type();
  }

  @Override
  public String toString() {
    return "%s<level = %s, slots = %s, log_bsgs_ratio = %s>"
        .formatted(NAME, level, slots, logRatio);
  }
}
