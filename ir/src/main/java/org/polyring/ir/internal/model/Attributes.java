package org.polyring.ir.internal.model;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.polyring.CoefficientType;

/**
 * The attributes that have no class of their own elsewhere. The others are held as {@code
 * IntegerLiteral}, {@code IntPolynomial}, {@code RingAttr}, {@code ValueType} and {@code String}.
 */
public final class Attributes {
  private Attributes() {}

  /** An attribute that is read and then ignored. */
  public enum Opaque {
    INSTANCE
  }

  public record FloatLiteral(double value, CoefficientType.Real type) {}

  public record Symbol(String name) {}

  /** {@code array<i64: 1, 2>}. */
  public record Longs(List<Long> values) {}

  /** An array. It compares by identity, since aliases can double its size line by line. */
  public static final class Items {
    private final List<Object> values;

    public Items(List<?> values) {
      this.values = List.copyOf(values);
    }

    public List<Object> values() {
      return values;
    }
  }

  /** A dictionary, which compares by identity too. */
  public static final class Dictionary {
    private final Map<String, Object> entries;

    public Dictionary(Map<String, Object> entries) {
      this.entries = Map.copyOf(entries);
    }

    public Map<String, Object> entries() {
      return entries;
    }
  }

  /** An attribute that has a type of its own, which MLIR's printer repeats after it. */
  public interface Typed {
    ValueType ownType();
  }

  /** A type, and the visibility that was written on it. */
  public record Declared(ValueType type, Visibility visibility) {}

  public record Signature(List<Declared> parameters, List<Declared> results) {
    public List<ValueType> parameterTypes() {
      return parameters.stream().map(Declared::type).toList();
    }

    public List<ValueType> resultTypes() {
      return results.stream().map(Declared::type).toList();
    }
  }

  /** The elements of a tensor. A splat stays one element until it is needed. */
  public static final class Dense {
    private final RankedTensorType type;
    private final @Nullable Cells written;
    private final int hash;

    /** Takes all elements, or one, or null if the text has left them out. */
    public Dense(RankedTensorType type, @Nullable Cells written) {
      this.type = type;
      this.written = written;
      this.hash = Objects.hashCode(written);
    }

    public RankedTensorType type() {
      return type;
    }

    /** Returns a new copy of all elements. */
    public Cells cells() {
      Cells given = written;
      if (given == null) {
        throw new IllegalArgumentException(
            "the elements of this dense_resource are not in the file; print it without eliding");
      }
      return given.size() == type.size()
          ? given.resized(type.size())
          : Cells.ofElements(type.element(), type.size(), i -> given);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return this == other
          || (other instanceof Dense that
              && type.equals(that.type)
              && written != null
              && written.equals(that.written));
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }
}
