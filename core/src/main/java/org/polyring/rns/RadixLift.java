package org.polyring.rns;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.Stream;
import org.polyring.internal.limb.Basis;
import org.polyring.internal.limb.Limb;
import org.polyring.internal.modular.BalancedRadix;
import org.polyring.ntt.internal.elementwise.Combination;
import org.polyring.ntt.internal.elementwise.RealCombination;

/** The arithmetic of a {@link CenteredLift}: to digits in a mixed radix, and from those to other limbs. */
sealed interface RadixLift {
  /** The quicker of the two that suits the moduli. The centred x is multiplied by a factor. */
  static RadixLift of(Basis from, Basis to, BigInteger factor) {
    boolean small =
        Stream.concat(from.moduli().stream(), to.moduli().stream()).allMatch(BalancedRadix::suits);
    return small && from.size() > 1 ? new InReals(from, to, factor) : new InWords(from, to, factor);
  }

  /** May run in place. */
  void digits(long[][] residues, long[][] out);

  /** Writes limb j of the result. */
  void limb(int j, long[][] digits, Form form, long[] out);

  /** For any moduli that fit words. */
  final class InWords implements RadixLift {
    private final Basis from;
    private final Basis to;
    private final Combination[] targets;

    private InWords(Basis from, Basis to, BigInteger factor) {
      this.from = from;
      this.to = to;
      targets = new Combination[to.size()];
      Arrays.setAll(
          targets, j -> from.radix().centered(to.limb(j).modulus(), to.limb(j).residue(factor)));
    }

    @Override
    public void digits(long[][] residues, long[][] out) {
      from.radix().digits(residues, out, from.degree());
    }

    @Override
    public void limb(int j, long[][] digits, Form form, long[] out) {
      targets[j].apply(digits, out, out.length);
      if (form == Form.EVALUATIONS) {
        to.limb(j).transform().forward(out, out);
      }
    }
  }

  /** For small odd moduli. The transform takes the sums as they come, with their signs. */
  final class InReals implements RadixLift {
    private final BalancedRadix radix;
    private final Basis to;
    private final RealCombination[] targets;

    private InReals(Basis from, Basis to, BigInteger factor) {
      this.radix = from.balancedRadix();
      this.to = to;
      targets = new RealCombination[to.size()];
      Arrays.setAll(
          targets, j -> radix.centered(to.limb(j).modulus(), to.limb(j).residue(factor)));
    }

    @Override
    public void digits(long[][] residues, long[][] out) {
      radix.digits(residues, out);
    }

    @Override
    public void limb(int j, long[][] digits, Form form, long[] out) {
      Limb limb = to.limb(j);
      long bound = limb.modulus().value() - 1;
      targets[j].apply(digits, out);
      if (form == Form.EVALUATIONS) {
        limb.transform().forward(out, bound, out);
      } else {
        limb.arrays.get().reduce(out, bound, out, out.length);
      }
    }
  }
}
