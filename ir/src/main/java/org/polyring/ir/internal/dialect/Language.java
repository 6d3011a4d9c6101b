package org.polyring.ir.internal.dialect;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Meaning;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.syntax.Grammar;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.verify.Rules;

/** A set of dialects, as the parser, the verifier and lowering each see it. Immutable. */
public final class Language implements Grammar, Rules, Meaning {
  private final Map<String, OpDef> ops = new HashMap<>();
  private final Map<String, OpKind> kinds = new HashMap<>();
  private final Map<String, Grammar.Body<Declared>> types = new HashMap<>();
  private final Map<String, Grammar.Body<Object>> attributes = new HashMap<>();
  private final Map<String, String> properties = new HashMap<>();
  private final Set<String> closed = new HashSet<>();

  public Language(Dialect... dialects) {
    for (Dialect dialect : dialects) {
      for (OpDef op : dialect.ops) {
        OpKind kind = op.kind();
        ops.put(kind.name(), op);
        kinds.put(kind.name(), kind);
      }
      types.putAll(dialect.types);
      attributes.putAll(dialect.attributes);
      properties.putAll(dialect.properties);
      if (dialect.closed) {
        closed.add(dialect.name);
      }
    }
  }

  public List<String> opNames() {
    return ops.keySet().stream().sorted().toList();
  }

  private OpDef definition(Op op) {
    return requireNonNull(ops.get(op.name()));
  }

  @Override
  public @Nullable OpKind op(String name) {
    return kinds.get(name);
  }

  @Override
  public void readOp(OpParser parser, Op op) {
    definition(op).syntax.accept(parser, op);
  }

  @Override
  public Grammar.@Nullable Body<Declared> type(String name) {
    return types.get(name);
  }

  @Override
  public Grammar.@Nullable Body<Object> attribute(String name) {
    return attributes.get(name);
  }

  @Override
  public Grammar.@Nullable Body<Object> property(String key) {
    return attributes.get(properties.get(key));
  }

  @Override
  public boolean isClosed(String dialect) {
    return closed.contains(dialect);
  }

  @Override
  public void verify(Op op) {
    definition(op).verifier.accept(op);
  }

  @Override
  public void verifySymbols(Op op) {
    definition(op).symbolVerifier.accept(op);
  }

  @Override
  public List<Value> dependents(Op op, int operand) {
    return definition(op).flow.apply(op, operand);
  }

  @Override
  public @Nullable String exposure(Op op, int operand) {
    return definition(op).exposure.apply(op, operand);
  }

  @Override
  public List<Node> lower(Op op, Lowering lowering) {
    return definition(op).meaning.lower(op, lowering);
  }
}
