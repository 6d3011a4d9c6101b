package org.polyring.ir.internal.dialect.func;

import static org.polyring.ir.internal.model.OpKind.ANY;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.dialect.Dialect;
import org.polyring.ir.internal.dialect.OpDef;
import org.polyring.ir.internal.dialect.debug.DebugCalls;
import org.polyring.ir.internal.dialect.memref.Printers;
import org.polyring.ir.internal.lower.Lowering;
import org.polyring.ir.internal.lower.Node;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Attributes.Dictionary;
import org.polyring.ir.internal.model.Attributes.Items;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Attributes.Symbol;
import org.polyring.ir.internal.model.Functions;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.Value;
import org.polyring.ir.internal.syntax.OpParser;

/** Modules, functions, calls and returns. */
public final class FuncOps {

  private static final Set<String> LINKAGES = Set.of("public", "private", "nested");

  private FuncOps() {}

  public static Dialect dialect() {
    return new Dialect("func").ops(List.of(module(), function(), call(), returns()));
  }

  private static OpDef module() {
    return new OpDef(OpKind.MODULE, 0, 0)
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
              !op.hasParent() || op.parent().is(OpKind.MODULE), "belongs directly in a module");
        });
  }

  private static OpDef function() {
    return new OpDef(OpKind.FUNCTION, 0, 0)
        .regions(1, Functions.RETURN)
        .isolated()
        .syntax(FuncOps::parseFunction)
        .verify(op -> {
          String name = op.string("sym_name");
          Signature signature = Functions.signature(op);
          op.require(op.parent().is(OpKind.MODULE), "belongs directly in a module");
          op.require(op.equals(op.parent().lookup(name)), "defines @%s a second time", name);
          op.require(
              Functions.isPublic(op) || LINKAGES.contains(op.string("sym_visibility")),
              "must be public, private or nested");
          op.require(
              Functions.hasBody(op) || !Functions.isPublic(op),
              "has no body, so it must be private");
          if (Functions.hasBody(op)) {
            op.requireType(
                "its block's arguments", op.region(0).argumentTypes(), signature.parameterTypes());
          }
        })
        .verifySymbols(op -> {
          Functions.signature(op).parameterTypes().forEach(type -> type.verifySymbols(op));
          Functions.signature(op).resultTypes().forEach(type -> type.verifySymbols(op));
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
    var annotations = new ArrayList<Dictionary>();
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
      annotations.add(p.annotations());
    });
    annotate(p, op, "arg_attrs", annotations);
    p.set(op, "function_type", new Signature(parameters, parseResults(p, op)));
    attributesAfterKeyword(p, op);
    int body = in.offset();
    if (!in.at("{")) {
      p.emptyRegion(op);
      return;
    }
    p.region(op, named ? arguments : List.of());
    if (!Functions.hasBody(op)) {
      throw in.error(body, "a function's body must end with 'return'");
    }
  }

  private static List<Declared> parseResults(OpParser p, Op op) {
    if (!p.in().accept("->")) {
      return List.of();
    }
    if (!p.in().accept("(")) {
      return List.of(p.types().declared());
    }
    var results = new ArrayList<Declared>();
    var annotations = new ArrayList<Dictionary>();
    p.in().list(")", () -> {
      results.add(p.types().declared());
      annotations.add(p.annotations());
    });
    annotate(p, op, "res_attrs", annotations);
    return results;
  }

  private static void annotate(OpParser p, Op op, String list, List<Dictionary> annotations) {
    if (annotations.stream().anyMatch(dictionary -> !dictionary.entries().isEmpty())) {
      p.set(op, list, new Items(annotations));
    }
  }

  private static void attributesAfterKeyword(OpParser p, Op op) {
    p.properties(op);
    if (p.in().accept("attributes")) {
      p.dictionary(op);
    }
  }

  private static OpDef call() {
    return new OpDef(Functions.CALL, ANY, ANY)
        .syntax((p, op) -> {
          p.set(op, "callee", new Symbol(p.symbol()));
          p.operands(op, "(", ")");
          p.colon(op);
          p.signature(op);
        })
        .verifySymbols(op -> {
          Signature signature = Functions.signature(Functions.callee(op));
          op.requireType("its operands", op.operandTypes(), signature.parameterTypes());
          op.requireType("its results", op.resultTypes(), signature.resultTypes());
        })
        .lowerAll(FuncOps::lowerCall);
  }

  private static List<Node> lowerCall(Op op, Lowering b) {
    Op callee = Functions.callee(op);
    if (Functions.hasBody(callee)) {
      return b.call(op, callee);
    }
    if (DebugCalls.isDebugPort(callee)) {
      DebugCalls.lower(op, b);
    } else {
      Printers.lower(op, callee.string("sym_name"), b);
    }
    return List.of();
  }

  private static OpDef returns() {
    return new OpDef(Functions.RETURN, ANY, 0)
        .terminates(OpKind.FUNCTION)
        .syntax(OpParser::yielded)
        .verify(op -> op.requireType(
            "its operands", op.operandTypes(), Functions.signature(op.parent()).resultTypes()));
  }
}
