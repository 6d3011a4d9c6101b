package org.polyring.ntt.internal.transform;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.jspecify.annotations.Nullable;
import org.polyring.ntt.internal.platform.LaneType;

/**
 * The worst case of each pass, worked out from its butterflies at the largest modulus it takes.
 * Sizes are in units of q. A step throws if its input could break one of its operations.
 */
enum Range {
  DOUBLE(LaneType.DOUBLE.maxBits, 50) {
    /** Covers the second-order rounding terms. */
    private static final double SLACK = 0x1p-40;

    private static final double REDUCED = 0.5 + SLACK;

    private double product(double x) {
      return 0.5 + below(4, x) * (1 + SLACK) / 8 + SLACK;
    }

    private double oneOrTwoProducts(double x) {
      return Math.max(product(x), product(product(x)));
    }

    @Override
    double after(Step step, double x) {
      return below(
          8,
          switch (step) {
            case FORWARD_FIRST, FORWARD2 -> x + product(x);
            case FORWARD_LANES, FORWARD_LAST -> x + oneOrTwoProducts(x);
            case FORWARD4, FORWARD4_FLAT -> REDUCED + product(x) + product(x + product(x));
            case CANONICAL -> 1;
            case PAIR -> REDUCED;
            case BASE_CASE -> product(x) + oneOrTwoProducts(x);
            case INVERSE_FIRST -> needs(x <= 1, 1);
            case INVERSE_LANES -> oneOrTwoProducts(2 * x);
            case INVERSE2 -> product(2 * x);
            case INVERSE4, INVERSE4_FLAT -> product(Math.max(4 * x, 2 * product(2 * x)));
            case INVERSE_LAST -> Math.ceil(below(1, product(2 * x)));
            default -> throw new AssertionError(step);
          });
    }
  },

  LAZY(LazyButterflies.MAX_BITS, 61) {
    /** Since q is below 2^61, a size of exactly 4 still fits. */
    private double product(double x) {
      return needs(x <= 4, 1 + x / 8);
    }

    @Override
    double after(Step step, double x) {
      return switch (step) {
        case FORWARD_FIRST -> x + product(x);
        case FORWARD2, FORWARD_LAST -> below(4, 2 + product(x));
        case CANONICAL -> needs(x < 4, 1);
        case POINTWISE -> 0.5 + x * x / 8;
        case INVERSE_FIRST, INVERSE2 -> Math.max(2, product(2 * x));
        case INVERSE_LAST -> needs(2 * x <= 4, 1);
        default -> throw new AssertionError(step);
      };
    }
  },

  /** Unsigned, so a size is an exclusive upper bound, and 8 is allowed. */
  LONG(LaneType.LONG.maxBits, 61) {
    @Override
    double after(Step step, double x) {
      return switch (step) {
        case FORWARD_FIRST -> needs(x <= 1, 5);
        case FORWARD2, FORWARD_LANES, FORWARD_LAST -> needs(x <= 8, 8);
        case CANONICAL -> needs(x <= 8, 1);
        case POINTWISE -> needs(x <= 1, 3);
        case INVERSE_FIRST, INVERSE_LANES, INVERSE2 -> needs(x <= 4, 4);
        case INVERSE_LAST -> needs(x <= 4, 1);
        default -> throw new AssertionError(step);
      };
    }
  };

  final int bits;

  Range(int bits, int provedFor) {
    assertTrue(bits <= provedFor, "the dispatch threshold is past what these bounds assume");
    this.bits = bits;
  }

  /** The largest output for inputs up to x. */
  abstract double after(Step step, double x);

  @Nullable
  LaneType lane() {
    return this == LAZY ? null : LaneType.valueOf(name());
  }

  Butterflies butterflies() {
    return this == LAZY ? new LazyButterflies() : VectorTransforms.of(lane()).butterflies();
  }

  Butterflies.Shape shape(int lanes) {
    return this == LAZY ? butterflies().shape() : VectorTransforms.shape(lane(), lanes);
  }

  static double below(double limit, double x) {
    assertTrue(
        x < limit, () -> "a value of size " + x + " reaches an operation whose limit is " + limit);
    return x;
  }

  static double needs(boolean condition, double result) {
    assertTrue(condition, "the input is too large");
    return result;
  }
}
