package org.polyring.ir.internal.ops;

import static java.util.Objects.requireNonNull;
import static org.polyring.ir.internal.syntax.OpDef.ANY;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.data.DataTypes;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.syntax.Attributes.Declared;
import org.polyring.ir.internal.syntax.Attributes.Signature;
import org.polyring.ir.internal.syntax.Attributes.Symbol;
import org.polyring.ir.internal.syntax.Op;
import org.polyring.ir.internal.syntax.OpDef;
import org.polyring.ir.internal.syntax.OpParser;
import org.polyring.ir.internal.syntax.Value;

/** Modules, functions, calls and returns. */
public final class FuncOps {
  public static final String CALL = "func.call";
  public static final String RETURN = "func.return";

  private static final Set<String> LINKAGES = Set.of("public", "private", "nested");

  private FuncOps() {}

  static List<OpDef> all() {
    return List.of(module(), function(), call(), returns());
  }

  public static Signature signature(Op function) {
    return function.attribute("function_type", Signature.class, "a function type");
  }

  public static boolean hasBody(Op function) {
    return !function.region(0).isEmpty();
  }

  public static boolean isPublic(Op function) {
    return !function.has("sym_visibility") || function.string("sym_visibility").equals("public");
  }

  /** Returns the function that a call names. */
  public static Op callee(Op call) {
    String name = call.attribute("callee", Symbol.class, "a symbol").name();
    Op function = call.lookup(name);
    call.require(
        function != null && function.is(OpDef.FUNCTION), "names @%s, which is no function", name);
    return requireNonNull(function);
  }

  private static OpDef module() {
    return new OpDef(OpDef.MODULE, 0, 0)
        .regions(1, null)
        .isolated()
        .syntax((p, op) -> {
          if (p.in().at(Kind.SYMBOL)) {
            p.set(op, "sym_name", p.symbol());
          }
          attributesAfterKeyword(p, op);
          p.region(op, List.of());
        })
        .verify(op -> {
          op.require(op.region(0).arguments().isEmpty(), "takes no block arguments");
          op.require(
              !op.hasParent() || op.parent().is(OpDef.MODULE), "belongs directly in a module");
        });
  }

  private static OpDef function() {
    return new OpDef(OpDef.FUNCTION, 0, 0)
        .regions(1, RETURN)
        .isolated()
        .syntax(FuncOps::parseFunction)
        .verify(op -> {
          String name = op.string("sym_name");
          Signature signature = signature(op);
          op.require(op.parent().is(OpDef.MODULE), "belongs directly in a module");
          op.require(op.equals(op.parent().lookup(name)), "defines @%s a second time", name);
          op.require(
              isPublic(op) || LINKAGES.contains(op.string("sym_visibility")),
              "must be public, private or nested");
          op.require(hasBody(op) || !isPublic(op), "has no body, so it must be private");
          if (hasBody(op)) {
            op.requireType(
                "its block's arguments", op.region(0).argumentTypes(), signature.parameterTypes());
          }
        })
        .verifySymbols(op -> {
          signature(op).parameterTypes().forEach(type -> DataTypes.check(op, type));
          signature(op).resultTypes().forEach(type -> DataTypes.check(op, type));
        });
  }

  private static void parseFunction(OpParser p, Op op) {
    Lexer in = p.in();
    if (LINKAGES.contains(in.peek())) {
      p.set(op, "sym_visibility", in.expect(Kind.WORD, "a word"));
    }
    p.set(op, "sym_name", p.symbol());
    var parameters = new ArrayList<Declared>();
    var arguments = new ArrayList<Value>();
    in.expect("(");
    boolean named = in.at(Kind.VALUE);
    in.list(")", () -> {
      int offset = in.offset();
      String name = named ? in.expect(Kind.VALUE, "a parameter such as %a") : "";
      if (named) {
        in.expect(":");
      }
      Declared declared = p.types().declared();
      parameters.add(declared);
      arguments.add(new Value(name, declared.type(), offset));
      p.skipAnnotations();
    });
    p.set(op, "function_type", new Signature(parameters, parseResults(p)));
    attributesAfterKeyword(p, op);
    int body = in.offset();
    if (!in.at("{")) {
      p.emptyRegion(op);
      return;
    }
    p.region(op, named ? arguments : List.of());
    if (!hasBody(op)) {
      throw in.error(body, "a function's body must end with 'return'");
    }
  }

  private static List<Declared> parseResults(OpParser p) {
    if (!p.in().accept("->")) {
      return List.of();
    }
    if (!p.in().accept("(")) {
      return List.of(p.types().declared());
    }
    var results = new ArrayList<Declared>();
    p.in().list(")", () -> {
      results.add(p.types().declared());
      p.skipAnnotations();
    });
    return results;
  }

  private static void attributesAfterKeyword(OpParser p, Op op) {
    if (p.in().accept("attributes")) {
      p.dictionary(op);
    }
  }

  private static OpDef call() {
    return new OpDef(CALL, ANY, ANY)
        .syntax((p, op) -> {
          p.set(op, "callee", new Symbol(p.symbol()));
          p.operands(op, "(", ")");
          p.colon(op);
          p.signature(op);
        })
        .verifySymbols(op -> {
          Signature signature = signature(callee(op));
          op.requireType("its operands", op.operandTypes(), signature.parameterTypes());
          op.requireType("its results", op.resultTypes(), signature.resultTypes());
        })
        .lowerAll(FuncOps::lowerCall);
  }

  private static List<Node> lowerCall(Op op, Lowering b) {
    Op callee = callee(op);
    if (hasBody(callee)) {
      return b.call(op, callee);
    }
    MemRefOps.print(op, callee.string("sym_name"), b);
    return List.of();
  }

  private static OpDef returns() {
    return new OpDef(RETURN, ANY, 0)
        .terminates(OpDef.FUNCTION)
        .syntax(OpParser::yielded)
        .verify(op -> op.requireType(
            "its operands", op.operandTypes(), signature(op.parent()).resultTypes()));
  }
}
