package org.polyring;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.polyring.internal.Limits;
import org.polyring.internal.Text;

/**
 * The type of a ring's coefficients, as MLIR and HEIR spell it. Types are immutable, compare by
 * value, validate on construction, and print as MLIR text. Later versions may add kinds, so give a
 * switch over them a default.
 */
public sealed interface CoefficientType {
  // The records spell out equals and hashCode, as on JDK 17 their own would pin the class loader.

  /** Returns the signless integer type of 1 to 16,384 bits, such as {@code i32}. */
  static Int integer(int width) {
    return new Int(width, Signedness.SIGNLESS);
  }

  /** How an integer type reads its top bit. */
  enum Signedness {
    /** Each operation decides, as in {@code i32}. */
    SIGNLESS,
    /** Two's complement, as in {@code si32}. */
    SIGNED,
    /** Never negative, as in {@code ui32}. */
    UNSIGNED
  }

  /**
   * An integer type.
   *
   * @param width the number of bits, from 1 to 16,384
   * @param signedness how the top bit is read
   */
  record Int(int width, Signedness signedness) implements CoefficientType {
    /** Checks the width. */
    public Int {
      requireNonNull(signedness, "signedness");
      if (width < 1 || width > Limits.MAX_BITS) {
        throw new IllegalArgumentException(
            "integer width must be from 1 to " + Limits.MAX_BITS + " bits, but is " + width);
      }
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Int that && width == that.width && signedness == that.signedness;
    }

    @Override
    public int hashCode() {
      return 31 * width + signedness.hashCode();
    }

    @Override
    public String toString() {
      return switch (signedness) {
        case SIGNLESS -> "i" + width;
        case SIGNED -> "si" + width;
        case UNSIGNED -> "ui" + width;
      };
    }
  }

  /** MLIR's {@code index}: 64 bits wide, but no integer type, so it takes no modulus. */
  record Index() implements CoefficientType {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Index;
    }

    @Override
    public int hashCode() {
      return 0;
    }

    @Override
    public String toString() {
      return "index";
    }
  }

  /** A floating-point type. */
  enum Real implements CoefficientType {
    /** IEEE 754 half precision. */
    F16,
    /** The upper half of an {@code f32}. */
    BF16,
    /** IEEE 754 single precision. */
    F32,
    /** IEEE 754 double precision. */
    F64;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * HEIR's {@code !mod_arith.int}: the integers modulo a number that need not be prime.
   *
   * @param modulus positive, and at least one bit narrower than the storage
   * @param storage the integer type that holds a residue
   */
  record ModArith(BigInteger modulus, Int storage) implements CoefficientType {
    /** Checks that the modulus is positive and leaves the storage's top bit free. */
    public ModArith {
      if (modulus.signum() <= 0) {
        throw new IllegalArgumentException("the modulus of !mod_arith.int must be positive");
      }
      if (modulus.bitLength() >= storage.width()) {
        throw new IllegalArgumentException(
            "the modulus of !mod_arith.int has %s bits, so its storage needs at least %s, but is %s"
                .formatted(modulus.bitLength(), modulus.bitLength() + 1, storage));
      }
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ModArith that
          && modulus.equals(that.modulus)
          && storage.equals(that.storage);
    }

    @Override
    public int hashCode() {
      return 31 * modulus.hashCode() + storage.hashCode();
    }

    @Override
    public String toString() {
      return "!mod_arith.int<" + modulus + " : " + storage + ">";
    }
  }

  /**
   * HEIR's {@code !rns.rns}: an integer held as one residue per limb.
   *
   * @param limbs 1 to 256 types of one storage, whose moduli are pairwise coprime and have a
   *     product of at most 16,384 bits; their order counts
   */
  record Rns(List<ModArith> limbs) implements CoefficientType {
    /** Copies and checks the limbs. */
    public Rns {
      if (limbs.isEmpty() || limbs.size() > Limits.MAX_LIMBS) {
        throw new IllegalArgumentException(
            "an RNS type needs 1 to " + Limits.MAX_LIMBS + " limbs, but has " + limbs.size());
      }
      limbs = List.copyOf(limbs);
      BigInteger product = BigInteger.ONE;
      for (int i = 0; i < limbs.size(); i++) {
        ModArith limb = limbs.get(i);
        if (!limb.storage().equals(limbs.get(0).storage())) {
          throw new IllegalArgumentException(
              "RNS limbs must have one storage type, but limb 0 has %s and limb %s has %s"
                  .formatted(limbs.get(0).storage(), i, limb.storage()));
        }
        if (!product.gcd(limb.modulus()).equals(BigInteger.ONE)) {
          throw new IllegalArgumentException(
              "RNS moduli must be coprime, but limb %s (%s) shares a factor with an earlier limb"
                  .formatted(i, Text.brief(limb.modulus())));
        }
        product = product.multiply(limb.modulus());
        if (product.bitLength() > Limits.MAX_BITS) {
          throw new IllegalArgumentException(
              "the product of the RNS moduli is past the limit of " + Limits.MAX_BITS + " bits");
        }
      }
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Rns that && limbs.equals(that.limbs);
    }

    @Override
    public int hashCode() {
      return limbs.hashCode();
    }

    @Override
    public String toString() {
      return limbs.stream().map(ModArith::toString).collect(joining(", ", "!rns.rns<", ">"));
    }
  }
}
