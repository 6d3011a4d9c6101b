package org.polyring.ir.internal.syntax;

import java.util.ArrayList;
import java.util.List;
import org.polyring.internal.syntax.Lexer;
import org.polyring.internal.syntax.Lexer.Kind;
import org.polyring.ir.internal.model.Op;
import org.polyring.ir.internal.model.OpKind;
import org.polyring.ir.internal.model.Region;

/** Reads a whole program: aliases, and the ops of the module that holds everything. */
public final class FileParser {
  private final Lexer in;
  private final Defines defines;
  private final Resources resources;
  private final Aliases aliases = new Aliases();
  private final AttributeParser attributes;
  private final OpParser ops;

  private FileParser(Lexer in, Grammar grammar, Defines defines) {
    this.in = in;
    this.defines = defines;
    this.resources = new Resources(in);
    this.attributes = new AttributeParser(in, grammar, aliases, resources);
    this.ops = new OpParser(in, attributes, grammar);
  }

  /** Returns the outermost module, not yet verified. */
  public static Op parse(Lexer in, Grammar grammar, Defines defines) {
    return new FileParser(in, grammar, defines).module();
  }

  private Op module() {
    var module = new Op(ops.definition(OpKind.MODULE, in.offset()), in.offset(), null);
    var body = new ArrayList<Op>();
    while (!in.at(Kind.END)) {
      if (in.at(Kind.ATTRIBUTE) || in.at(Kind.TYPE)) {
        alias();
      } else if (resources.atSection()) {
        resources.readSection();
      } else {
        body.add(ops.op(module));
      }
    }
    module.regions().add(new Region(List.of(), body, body.size()));
    return module;
  }

  private void alias() {
    int offset = in.offset();
    boolean isType = in.at(Kind.TYPE);
    String name = in.peek();
    if (name.contains(".")) {
      throw in.error("the name of an alias cannot contain a dot");
    }
    in.advance();
    in.expect("=");
    Object value = isType ? attributes.types().declared() : attributes.attribute();
    if (!aliases.define(
        name, in.source().located(offset, () -> defines.apply(name, value, attributes)))) {
      throw in.error(offset, name + " is already defined");
    }
  }
}
