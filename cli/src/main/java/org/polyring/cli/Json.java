package org.polyring.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.polyring.internal.Limits;

/** Moves between JSON and numbers, lists and maps. Integers of any width stay exact. */
final class Json {
  /** A little more than the digits of the widest integer, whose own type then checks it. */
  private static final int MAX_DIGITS = Limits.MAX_BITS / 3;

  /** A data value takes two levels for each of its own, and may end in a tensor. */
  private static final int MAX_DEPTH = 4 * Limits.MAX_NESTING;

  /** An integer that was saved as a float, and is short enough to have lost no digit that way. */
  private static final Pattern WHOLE = Pattern.compile("(0|-?[1-9][0-9]{0,14})\\.0+");

  /** JavaScript writes a wide integer in quotes, since its numbers would round it. */
  private static final Pattern QUOTED_INTEGER =
      Pattern.compile("0|-?[1-9][0-9]{0," + (MAX_DIGITS - 1) + "}");

  /** The floats that JSON has no number for, and that are written as strings. */
  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");

  private static final JsonFactory FACTORY = JsonFactory.builder()
      .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
      // Python's json.dump writes NaN and Infinity without quotes.
      .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
      .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
      .streamReadConstraints(StreamReadConstraints.builder()
          .maxNumberLength(MAX_DIGITS)
          .maxNestingDepth(MAX_DEPTH)
          .build())
      .build();

  private Json() {}

  /** Reads a text that is one list. A refusal gives a place, but no text, which may be secret. */
  static List<Object> readList(TextFile file) {
    try (JsonParser parser = FACTORY.createParser(file.text())) {
      try {
        if (parser.nextToken() != JsonToken.START_ARRAY) {
          throw refusal(file, parser, "expected a JSON list with one item for each parameter");
        }
        List<Object> list = list(file, parser);
        if (parser.nextToken() != null) {
          throw refusal(file, parser, "expected nothing after the list");
        }
        return list;
      } catch (StreamConstraintsException e) {
        throw refusal(
            file,
            parser,
            "past the limit of " + MAX_DIGITS + " digits or " + MAX_DEPTH + " levels");
      } catch (IOException e) {
        throw refusal(file, parser, "not valid JSON; check the commas, brackets and quotes");
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Object> list(TextFile file, JsonParser parser) throws IOException {
    var items = new ArrayList<Object>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      items.add(value(file, parser));
    }
    return items;
  }

  private static Object value(TextFile file, JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_ARRAY -> list(file, parser);
      case START_OBJECT -> {
        var fields = new LinkedHashMap<String, Object>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          fields.put(name, value(file, parser));
        }
        yield fields;
      }
      case VALUE_NUMBER_INT -> parser.getNumberValue();
      case VALUE_NUMBER_FLOAT -> fraction(file, parser);
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> {
        if (QUOTED_INTEGER.matcher(parser.getText()).matches()) {
          yield new BigInteger(parser.getText());
        }
        if (!NOT_FINITE.contains(parser.getText())) {
          throw refusal(
              file,
              parser,
              "expected a number, a list or an object; of numbers, only an integer of up to "
                  + MAX_DIGITS + " digits may stand in quotes");
        }
        yield Double.valueOf(parser.getText());
      }
    };
  }

  /** Keeps every digit, so that the parameter's own type rounds the number once. */
  private static Number fraction(TextFile file, JsonParser parser) throws IOException {
    if (parser.isNaN()) {
      return parser.getDoubleValue();
    }
    String text = parser.getText();
    if (WHOLE.matcher(text).matches()) {
      return parser.getLongValue();
    }
    try {
      var exact = new BigDecimal(text);
      // A BigDecimal has no negative zero.
      return exact.signum() == 0 ? Double.valueOf(text) : exact;
    } catch (NumberFormatException e) {
      throw refusal(file, parser, "the exponent is outside the range of every float");
    }
  }

  private static IllegalArgumentException refusal(TextFile file, JsonParser parser, String reason) {
    JsonLocation at = parser.currentLocation();
    return new IllegalArgumentException(
        "%s:%s:%s: %s".formatted(file.name(), at.getLineNr(), at.getColumnNr(), reason));
  }

  static void write(Object value, Writer out) {
    try (JsonGenerator generator = FACTORY.createGenerator(out)) {
      write(value, generator);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(Object value, JsonGenerator out) throws IOException {
    if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object item : list) {
        write(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        out.writeFieldName(field.getKey().toString());
        write(field.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof BigInteger integer) {
      out.writeNumber(integer);
    } else if (value instanceof Float single) {
      out.writeNumber(single);
    } else {
      out.writeNumber((Double) value);
    }
  }
}
