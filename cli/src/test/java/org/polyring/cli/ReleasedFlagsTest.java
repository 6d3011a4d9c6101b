package org.polyring.cli;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every subcommand and flag of release 0f2eb72 keeps working. Rows are added, never changed. */
class ReleasedFlagsTest {
  private static final String PROGRAM = """
      #q = 17 : i32
      func.func @square(%a: !mod_arith.int<#q>) -> !mod_arith.int<#q> {
        %0 = mod_arith.mul %a, %a : !mod_arith.int<#q>
        return %0 : !mod_arith.int<#q>
      }""";

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
          --help                                                           | Usage: polyring
          -h                                                               | Usage: polyring
          --version                                                        | polyring
          -V                                                               | polyring
          help multiply                                                    | Usage: polyring multiply
          lower --help                                                     | Usage: polyring lower
          multiply --degree 2^2 --modulus 2**4+1 -e x^3 -e=2x              | 15
          multiply --ring <coefficientType=i8> -e 16x -e17                 | 16x
          explain --degree 4 --modulus 17                                  | 17
          explain --ring <coefficientType=i32,coefficientModulus=4591>     | 4591
          primes --degree 4096 --bits 17 --count 2                         | 65537
          verify - --split-input-file --define q=97:i32                    | ''
          run - --entry square --args [10] --define q=97:i32               | [3]
          lower - --entry square --define q=97:i32                         | square
          """)
  void works(String args, String words) {
    String out = Outcome.withInput(PROGRAM, args.split(" ", -1)).success();
    assertTrue(out.contains(words), out);
  }
}
