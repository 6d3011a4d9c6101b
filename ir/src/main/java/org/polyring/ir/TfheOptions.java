package org.polyring.ir;

import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType.Signedness;
import org.polyring.ParseException;
import org.polyring.ir.internal.model.Attributes.Signature;
import org.polyring.ir.internal.model.Messages;
import org.polyring.ir.internal.registry.Dialects;
import org.polyring.ir.internal.syntax.TypeParser;
import org.polyring.schemes.tfhe.TfheParameters;

/**
 * The options that only a cggi function has.
 *
 * @param parameters null where the caller has left the choice to us
 */
record TfheOptions(
    @Nullable Signature sourceTypes,
    Signedness signedness,
    @Nullable TfheParameters parameters) {
  static final TfheOptions NONE = new TfheOptions(null, Signedness.SIGNLESS, null);

  static Signature parse(String functionType) {
    try {
      return TypeParser.parse(functionType, Dialects.ALL, TypeParser::signature);
    } catch (ParseException e) {
      throw new IllegalArgumentException(
          "the source types must be a function type such as (i8, tensor<4xi8>) -> i1: "
              + Messages.bounded(e.getMessage()),
          e);
    }
  }
}
