package org.polyring.ir.internal.dialect.polyring;

import static java.util.Objects.requireNonNull;
import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.value.Values.Variant;

/** The ops that define a named data type, make its values, and take them apart. */
public final class DataOps {
  private static final String MATCH = "polyring.match";
  private static final String YIELD = "polyring.yield";

  /** Marks the step that made a value, so that a match on it can be settled while compiling. */
  private record Tag(int position) {}

  private DataOps() {}

  /** Returns Polyring's own dialect: named data, encoding and declassification. */
  public static Dialect dialect() {
    return new Dialect("polyring")
        .closed()
        .declaredType("!polyring.data", NamedType::read)
        .ops(List.of(definition(), construct(), match(), yields(), Declassify.definition()))
        .ops(EncodingOps.all());
  }

  private static OpDef definition() {
    return new OpDef(DataTypes.DEFINITION, 0, 0)
        .syntax(DataOps::parseDefinition)
        .verify(op -> {
          Definition own = DataTypes.definedBy(op);
          op.require(op.parent().is(OpKind.MODULE), "belongs directly in a module");
          Op first = requireNonNull(op.lookup(own.name()));
          op.require(
              first.is(DataTypes.DEFINITION) && DataTypes.definedBy(first).equals(own),
              "conflicts with an earlier definition of @%s",
              own.name());
        })
        .verifySymbols(op -> DataTypes.definedBy(op)
            .constructors()
            .forEach(constructor -> constructor.fields().forEach(type -> type.verifySymbols(op))));
  }

  private static void parseDefinition(OpParser p, Op op) {
    Lexer in = p.in();
    String name = p.symbol();
    var variables = new HashMap<String, ValueType>();
    if (in.accept("<")) {
      in.list(">", () -> {
        if (variables.containsKey(in.peek()) || variables.size() == Limits.MAX_NESTING) {
          throw in.error("type variables must differ, and number at most " + Limits.MAX_NESTING);
        }
        if (in.at(Kind.WORD) && !Character.isUpperCase(in.peek().charAt(0))) {
          throw in.error("a type variable starts with a capital letter");
        }
        variables.put(
            in.expect(Kind.WORD, "a type variable such as T"), new TypeVariable(variables.size()));
      });
    }
    var constructors = new ArrayList<Definition.Alternative>();
    in.expect("{");
    in.list("}", () -> {
      if (constructors.size() == Limits.MAX_NESTING) {
        throw in.error("a data type has at most " + Limits.MAX_NESTING + " constructors");
      }
      String constructor = constructorName(in);
      var fields = new ArrayList<ValueType>();
      if (in.accept("(")) {
        in.list(")", () -> fields.add(p.types().typeWith(variables)));
      }
      constructors.add(new Definition.Alternative(constructor, fields));
    });
    p.set(op, "sym_name", name);
    p.set(op, "definition", p.at(op, () -> new Definition(name, variables.size(), constructors)));
  }

  private static String constructorName(Lexer in) {
    return in.expect(Kind.WORD, "the name of a constructor");
  }

  private static NamedType data(Op op, ValueType type) {
    return op.as(type, NamedType.class, "a !polyring.data type");
  }

  private static int tag(Op op, ValueType type, String constructor) {
    return DataTypes.tag(op, data(op, type), constructor);
  }

  private static OpDef construct() {
    return new OpDef("polyring.construct", ANY, 1)
        .syntax((p, op) -> {
          p.set(op, "constructor", constructorName(p.in()));
          if (p.in().at("(")) {
            p.operands(op, "(", ")");
          }
          p.colon(op);
          p.result(op, p.type());
        })
        .verifySymbols(op -> {
          NamedType type = data(op, op.resultType());
          type.verifySymbols(op);
          String name = op.string("constructor");
          op.requireType(
              "the fields of " + name,
              op.operandTypes(),
              DataTypes.fields(op, type, tag(op, type, name)));
        })
        .lower((op, b) -> {
          int tag = tag(op, op.resultType(), op.string("constructor"));
          return b.step("construct " + op.string("constructor"), op.resultType(), b.operands(op))
              .detail(new Tag(tag))
              .retaining()
              .partial()
              .emit(call -> Variant.of(
                  tag, IntStream.range(0, call.count()).mapToObj(call::value).toList()));
        });
  }

  private static List<String> cases(Op op) {
    return op.items("cases", String.class, "an array of constructor names");
  }

  private static OpDef match() {
    return new OpDef(MATCH, 1, ANY)
        .regions(ANY, YIELD)
        .syntax((p, op) -> {
          p.operand(op);
          p.typeOfOperands(op);
          p.optionalResults(op);
          var cases = new ArrayList<String>();
          while (p.in().accept("case")) {
            cases.add(constructorName(p.in()));
            p.regionWithImplicitEnd(op, p.in().at("(") ? p.arguments(op) : List.of());
          }
          p.set(op, "cases", new Items(cases));
        })
        .verify(op -> {
          op.require(
              cases(op).size() == op.regions().size()
                  && op.regions().stream().noneMatch(region -> region.isEmpty()),
              "needs one region for each case");
          op.require(cases(op).size() <= Limits.MAX_NESTING, "has more cases than a type can have");
          op.requireYields(op.resultTypes());
        })
        .verifySymbols(DataOps::verifyCases)
        // Nothing can branch on a secret, so which constructor made a value is never one.
        .flow((op, operand) ->
            op.regions().stream().flatMap(region -> region.arguments().stream()).toList())
        .lowerAll(DataOps::lowerMatch);
  }

  private static void verifyCases(Op op) {
    NamedType type = data(op, op.type(0));
    var covered = new HashSet<String>();
    for (String name : cases(op)) {
      List<ValueType> fields = DataTypes.fields(op, type, tag(op, type, name));
      op.require(covered.add(name), "has two cases for %s", name);
      op.requireType(
          "the fields of " + name, op.region(covered.size() - 1).argumentTypes(), fields);
    }
    for (Definition.Alternative constructor : DataTypes.resolve(op, type).constructors()) {
      op.require(covered.contains(constructor.name()), "has no case for %s", constructor.name());
    }
  }

  private static List<Node> lowerMatch(Op op, Lowering b) {
    int[] regionOfTag = DataTypes.resolve(op, data(op, op.type(0))).constructors().stream()
        .mapToInt(constructor -> cases(op).indexOf(constructor.name()))
        .toArray();
    Node value = b.operand(op, 0);
    if (value.detail() instanceof Tag known) {
      return b.expand(op.region(regionOfTag[known.position()]), value.inputs());
    }
    return b.results(
        op,
        b.step("match " + cases(op), null, List.of(value))
            .regions(op.regions().stream().map(b::region).toList())
            .retaining()
            .emit(call -> {
              var variant = (Variant) call.value(0);
              return call.run(regionOfTag[variant.tag()], variant.fields().toArray());
            }));
  }

  private static OpDef yields() {
    return new OpDef(YIELD, ANY, 0)
        .terminates(MATCH)
        .syntax(OpParser::yielded)
        .flow((op, operand) -> List.of(op.parent().results().get(operand)));
  }
}
