package org.polyring.ir.internal.dialect.polyring;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.polyring.internal.Limits;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.model.Attributes.Declared;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.ValueType;
import org.polyring.ir.internal.model.Visibility;
import org.polyring.ir.internal.syntax.AttributeParser;

/** A named data type, applied to its type arguments. */
public record NamedType(String name, List<ValueType> arguments) implements ValueType {
  public NamedType {
    checkArguments(arguments);
  }

  /** Bounds the arguments, which aliases could otherwise double line by line. */
  public static void checkArguments(List<ValueType> arguments) {
    if (count(arguments) > Limits.MAX_NESTING) {
      throw new IllegalArgumentException(
          "the type arguments are past the limit of " + Limits.MAX_NESTING + " nested types");
    }
  }

  private static int count(List<ValueType> types) {
    int count = types.size();
    for (ValueType type : types) {
      count += type instanceof NamedType data ? count(data.arguments()) : 0;
    }
    return count;
  }

  static Declared read(AttributeParser p, int offset) {
    Lexer in = p.in();
    in.expect("<");
    String name = AttributeParser.unquote(in.expect(Kind.SYMBOL, "a name such as @Ciphertext"));
    var arguments = new ArrayList<Declared>();
    if (in.accept("<")) {
      in.list(">", () -> arguments.add(p.types().declared()));
    }
    in.expect(">");
    List<ValueType> types = arguments.stream().map(Declared::type).toList();
    return new Declared(
        p.at(offset, () -> new NamedType(name, types)),
        arguments.stream().map(Declared::visibility).reduce(Visibility.UNSET, Visibility::join));
  }

  @Override
  public boolean fitsInTensor() {
    return false;
  }

  @Override
  public List<ValueType> parts() {
    return arguments;
  }

  @Override
  public void verifySymbols(Op user) {
    DataTypes.resolve(user, this);
    arguments.forEach(argument -> argument.verifySymbols(user));
  }

  @Override
  public String summary(Function<ValueType, String> part) {
    return "@" + name
        + (arguments.isEmpty()
            ? ""
            : arguments.stream().map(part).collect(joining(", ", "<", ">")));
  }

  @Override
  public String toString() {
    return "!polyring.data<" + summary(ValueType::toString) + ">";
  }
}
