package org.polyring.ir;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What each optimization leaves of a program. RandomProgramTest checks that results hold. */
class LoweringTest {
  private static String lower(String body) {
    return Program.parse("""
        !z = !mod_arith.int<17>
        !one = !rns.rns<!z>
        !two = !rns.rns<!z, !mod_arith.int<97>>
        #f = #polynomial.int_polynomial<1 + x**8>
        !p = !polynomial.polynomial<ring=<coefficientType=!one, polynomialModulus=#f>>
        !e = !polynomial.polynomial<ring=<coefficientType=!one, polynomialModulus=#f>, form=eval>
        !q = !polynomial.polynomial<ring=<coefficientType=!two, polynomialModulus=#f>>
        func.func private @times(%a: !p, %b: !p) -> !p {
          %0 = polynomial.mul %a, %b : !p
          return %0 : !p
        }
        func.func @main(%a: !pphlo.sec<!p>, %b: !p, %c: !p, %n: index) -> !p {
        """ + body + "return %r : !p }").compile().explain();
  }

  private static List<String> steps(String listing) {
    return Pattern.compile("%\\d+ = (\\S+)")
        .matcher(listing)
        .results()
        .map(match -> match.group(1))
        .filter(name -> !name.equals("argument"))
        .toList();
  }

  @Test
  void productsShareTransformsAndFuseWithSums() {
    String listing = lower("""
        %ab = func.call @times(%a, %b) : (!p, !p) -> !p
        %ac = polynomial.mul %a, %c : !p
        %r = polynomial.add %ab, %ac : !p
        """);
    assertEquals(List.of("ntt", "ntt", "ntt", "multiply", "multiply-add", "intt"), steps(listing));
    assertTrue(listing.contains("transforms: 4 (3 forward, 1 inverse), and 0 done"), listing);
  }

  @Test
  void aSumStaysInCoefficientsWhenThatSavesATransform() {
    assertEquals(List.of("ntt", "ntt", "multiply", "intt", "add"), steps(lower("""
        %ab = polynomial.mul %a, %b : !p
        %r = polynomial.add %ab, %c : !p
        """)));
  }

  @Test
  void repeatedAndDeadStepsGo() {
    assertEquals(List.of("subtract", "add"), steps(lower("""
        %dead = polynomial.mul %a, %b : !p
        %0 = polynomial.sub %a, %b : !p
        %1 = polynomial.sub %a, %b : !p
        %r = polynomial.add %0, %1 : !p
        """)));
  }

  @Test
  void constantsAreComputedAndTransformedOnce() {
    String listing = lower("""
        %k = polynomial.constant int<1 + x> : !p
        %sum = polynomial.add %k, %k : !p
        %r = polynomial.mul %a, %sum : !p
        """);
    assertEquals(List.of("constant", "ntt", "multiply", "intt"), steps(listing));
    assertTrue(listing.contains("and 1 done at compile time"), listing);
  }

  @Test
  void aRingWithoutAnNttFormPreparesItsConstants() {
    String listing = Program.parse("""
        !p = !polynomial.polynomial<ring=<coefficientType=i32, polynomialModulus=<1 + x**256>>>
        func.func @main(%a: !p) -> !p {
          %k = polynomial.constant int<1 + x> : !p
          %r = polynomial.mul %k, %a : !p
          return %r : !p
        }""").compile().explain();
    assertEquals(List.of("constant", "multiply-prepared"), steps(listing));
  }

  @Test
  void theProgramsOwnTransformsCostNoMore() {
    assertEquals(List.of("ntt", "ntt", "multiply", "intt"), steps(lower("""
        %x = polynomial.ntt %a : !p
        %y = polynomial.ntt %b : !p
        %z = polynomial.mul %x, %y : !e
        %r = polynomial.intt %z : !e
        """)));
  }

  @Test
  void aLoopDoesNotTransformWhatItDoesNotChange() {
    List<String> steps = steps(lower("""
        %c0 = arith.constant 0 : index
        %r = scf.for %i = %c0 to %n step %n iter_args(%x = %a) -> !p {
          %y = polynomial.mul %x, %b : !p
          scf.yield %y : !p
        }
        """));
    assertEquals(List.of("constant", "ntt", "scf.for", "ntt", "multiply", "intt", "result"), steps);
  }

  @Test
  void aLongChainNeedsTwoBuffers() {
    var body = new StringBuilder("%v0 = polynomial.add %a, %b : !p\n");
    for (int i = 1; i <= 50; i++) {
      body.append("%%v%s = polynomial.sub %%v%s, %%v0 : !p\n".formatted(i, i - 1));
    }
    String listing = lower(body + "%r = polynomial.add %v50, %c : !p\n");
    assertTrue(listing.contains("buffer 1"), listing);
    assertFalse(listing.contains("buffer 2"), listing);
  }

  @Test
  void convertingEachCoefficientIsOneBasisExtension() {
    assertEquals(List.of("extend-basis", "slice"), steps(lower("""
        %wide = polynomial.apply_coefficientwise(%a : !p) {
        ^body(%x: !one, %i: index):
          %y = rns.convert_basis %x {targetBasis = !two} : !one -> !two
          polynomial.yield %y : !two
        } -> !q
        %r = polynomial.extract_slice %wide {start = 0, size = 1} : !q -> !p
        """)));
  }

  @Test
  void theListingShowsWhatIsSecret() {
    String listing = lower("""
        %public = polynomial.sub %b, %c : !p
        %secret = polynomial.add %a, %public : !p
        %r = polyring.declassify %secret : !p
        """);
    assertEquals(
        List.of("argument", "add"),
        listing
            .lines()
            .filter(line -> line.contains("secret"))
            .map(line -> line.strip().split(" ", -1)[2])
            .toList());
  }

  @Test
  void callsThatDoubleAtEachLevelAreNotInlinedWithoutEnd() {
    String text = IntStream.range(0, 60)
        .mapToObj(i -> """
            func.func @f%s(%%x: i8) -> i8 {
              %%y = call @f%s(%%x) : (i8) -> i8
              %%z = call @f%2$s(%%y) : (i8) -> i8
              return %%z : i8
            }
            """.formatted(i, i + 1))
        .collect(joining("", "", "func.func @f60(%x: i8) -> i8 { return %x : i8 }"));
    Program program = Program.parse(text);
    assertEquals(1, program.compile("f0").parameterTypes().size());
    assertEquals("[7]", Plain.run(program.compile("f44"), "[7]"));
  }
}
