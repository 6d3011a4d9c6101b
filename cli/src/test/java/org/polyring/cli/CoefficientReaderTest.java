package org.polyring.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CoefficientReaderTest {
  private static BigInteger[] read(String text) {
    return CoefficientReader.read(new TextFile("a.txt", text), BigInteger.valueOf(997)::equals);
  }

  private static String refusal(String text) {
    return assertThrows(IllegalArgumentException.class, () -> read(text)).getMessage();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 -20 0 400",
        "1\n-20\n0\n400\n",
        "\r\n1\r\n-20\r\n0\r\n400\r\n\r\n",
        "# low\n\n1\n-20\n# high\n0\n400\n\n# end",
        "[1, -20,\n\n 0, 400]",
        "1\r-20\r0\r400",
        "1\r\r\n-20\r\r\n0\r\r\n400\r\r\n",
        "# low\n1\n-20\n\n# high\n\n0\n400",
        "1\t-20\t0\t400\t\n",
        "1,-20,0,400,,\n,,,,,\n",
        "1;-20;0;400",
        "\t1 -20 0 400",
        "\t1\t\n\t-20\n\t0\n\t400",
        "1,\n-20,\n0,\n400",
        "1, -20; 0\t400",
        "\"1\",\"-20\",\"0\",\"400\"",
        "# a, in order\n+1 # the constant\n\u221220\n-0\n0400",
        "[1, -20, 0, 400]",
        "[\n  1, # one; the first\n  -20,\n  0,\n  400,\n]\n",
        "(1, -20, 0, 400)",
        "{1, -20, 0, 400};",
        "[1,-20,0,400]~",
        "[1;-20;0;400]",
        "Vecsmall([1, -20, 0, 400])",
        "[  1 -20\n   0 400]",
        "[  1. -20.   0. 400.]",
        "[[1, -20, 0, 400]]",
        "Mat([1, -20, 0, 400])",
        "List([1, -20, 0, 400])",
        "Matrix([[1], [-20], [0], [400]])",
        "[Mod(1, 997), Mod(-20, 997), 0, Mod(400,997)]",
        "coefficient\n1\n-20\n0\n400",
        "\"x\"\n1\n-20\n0\n400",
        "Key 7 (mod 997), saved 2026-01-05,,\n,,\n\nvalue\n1\n-20\n0\n400",
        "Quarterly keys\n\"\"\nvalue\n1\n-20\n0\n400",
        "c0,c1,c2,c3\n1,-20,0,400",
        "a =\n\n   1 -20 0 400",
        "sep=;\r\n1;-20;0;400",
        "\"sep=,\"\ncoefficient\n1\n-20\n0\n400",
        "#######\n# title\n#######\n1\n-20\n##\n## high\n##\n0\n400",
        "#######\n#TODO\n1 -20 0 400",
        "#low\n1 #C0\n-20 #C1\n#5\n#N 4\n#NOTE these are high\n0\n400",
        "#ID,VALUE\n1\n-20\n0\n400 ## last",
        "1  -20  0  400",
        "1  -20 0 400",
        "[[  1]\n [-20]\n [  0]\n [400]]",
        "array([  1, -20,\n         0, 400], dtype=int32)",
        "[np.int64(1), np.int64(-20), np.uint8(0), np.float64(400.0)]",
        "1.000000000000000000e+00\n-2.000000000000000000e+01\n0.000000000000000000e+00\n4.00e+02"
      })
  void readsTheSameFromEveryTool(String text) {
    assertEquals("[1, -20, 0, 400]", Arrays.toString(read(text)));
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        arguments("1\r\n2\r\n2.5", "line 3, column 1: coefficient 2 is not an integer"),
        arguments("1 2 3x", "line 1, column 5: coefficient 2 is not an integer"),
        arguments("1 - 2", "column 3: coefficient 1 is not an integer"),
        arguments("1-2", "coefficient 0 is not an integer"),
        arguments("1\nvalue\n2", "line 2, column 1: coefficient 1 is not an integer; put #"),
        arguments("value\n\"\"\n2", "line 2, column 1: this line may be an empty cell"),
        arguments("x + y", "line 1, column 1: no integers follow this text"),
        arguments("index,value\n0,5", "line 1, column 1: these names do not count up"),
        arguments("c2;c1;c0\n1;2;3", "line 1, column 1: these names do not count up"),
        arguments("sep=;\n1,5", "line 2, column 2: this may be a decimal comma"),
        arguments("sep=;\n1 234", "line 2, column 2: this may be a thousands separator"),
        arguments("[Mod(1, 17)]", "coefficient 0 has another modulus"),
        arguments("4 97  5 0 11 2", "column 5: what stands before these two spaces may be FLINT's"),
        arguments("3  1 -2 3\n", "FLINT's"),
        arguments("2 3  1 2 3 4 5 6", "FLINT's"),
        arguments("[1, 2; 3, 4]", "column 6: this semicolon may end a row of a matrix"),
        arguments("[1 2; 3 4]", "matrix"),
        arguments("[1 2;\n 3]", "matrix"),
        arguments("1 2 3; 4 5 6", "matrix"),
        arguments("[1 2]\n\n[3 4]", "brackets must enclose the whole"),
        arguments("1,#Error,3", "column 3: coefficient 1 is a spreadsheet's error"),
        arguments("# value\n#####\n2\n3", "line 2, column 1: coefficient 0 is a spreadsheet's"),
        arguments("1\n####\n####\n4", "line 2, column 1: coefficient 1 is a spreadsheet's"),
        arguments("\"1,234\"\n5", "coefficient 0 is not an integer"),
        arguments("1\u00a0234\n5", "coefficient 0 is not an integer"),
        arguments("5\n1.000", "line 2, column 1: coefficient 1 has a point"),
        arguments("1.23457E+11", "may have been rounded"),
        arguments("9007199254740992.0", "may have been rounded"),
        arguments("[1 2 ... 8 9]", "tolist()"),
        arguments("1\n#DIV/0!\n3", "line 2, column 1: coefficient 1 is a spreadsheet's error"),
        arguments("1,#N/A,3", "column 3: coefficient 1 is a spreadsheet's error"),
        arguments("1,,3", "column 4: the cell before this one is empty"),
        arguments(",2,3", "column 2: the cell before this one is empty"),
        arguments("\t2\t3", "line 1, column 4: the tab that starts this row may be an empty"),
        arguments("1\t\t3", "column 4: the cell before this one is empty"),
        arguments("1\n\"\"\n3", "line 2, column 1: coefficient 1 is empty"),
        arguments("1\r\n\r\n\r\n4", "line 2, column 1: this line may be an empty cell"),
        arguments("1,\n,\n3,", "line 2, column 2: this line may be an empty cell"),
        arguments("4*x^3 + 1", "give polynomial text with -e"),
        arguments("0,5\n1,7", "line 2, column 1: several rows and several columns"),
        arguments("7\n1,234", "line 2, column 3: several rows and several columns"),
        arguments("[[1, 2], [3, 4]]", "several rows and several columns"),
        arguments("1,234; 7", "column 2: this may be a thousands separator"),
        arguments("7, 1,234", "column 5: this may be a thousands separator"),
        arguments("7;1 234", "column 4: this may be a thousands separator"),
        arguments("1,5;2,5", "column 2: this may be a decimal comma"),
        arguments("1\n(5)\n3", "line 2, column 1: brackets must enclose the whole"),
        arguments("[1, (5)]", "brackets must enclose the whole"),
        arguments("[1, 2]\n[3, 4]", "line 2, column 1: brackets must enclose the whole"),
        arguments("[1] 2", "brackets must enclose the whole"),
        arguments("\n[1, 2", "line 2, column 1: this bracket is never closed"),
        arguments("[1, 2)", "column 6: this bracket has no partner"),
        arguments("1]", "column 2: this bracket has no partner"),
        arguments("# nothing\n", "holds no coefficients"),
        arguments("[]", "holds no coefficients"));
  }

  @ParameterizedTest
  @MethodSource("refused")
  void refusesWhatIsAmbiguousOrNoInteger(String text, String words) {
    String message = refusal(text);
    assertTrue(message.startsWith("a.txt") && message.contains(words), message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "#WERT!",
        "#NV",
        "#VALEUR!",
        "#######",
        "##",
        "#¡DIV/0!",
        "#¿NOMBRE?",
        "#Н/Д",
        "#名前?",
        "#HIÁNYZIK",
        "#GETTING_DATA",
        "#Num!",
        "#n/a"
      })
  void refusesAFailedCellWhereverItStands(String cell) {
    for (String layout : List.of(
        "1\n%s\n3",
        "1\r\n%s\r\n", "1,\n%s,\n3,", "1,%s,3", "1;%s", "1\t%s\t3", "1 %s 3", "[1,\n%s,\n3]")) {
      String message = refusal(layout.formatted(cell));
      assertTrue(message.contains("coefficient 1 is a spreadsheet's error"), layout + message);
    }
    assertTrue(refusal(cell + "\n2\n3").contains("line 1, column 1: coefficient 0 is a"));
    assertTrue(refusal(cell + ",2,3").startsWith("a.txt"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1O",
        "l2",
        "O",
        "12a",
        "ff",
        "x12",
        "NaN",
        "NA",
        "None",
        "TRUE",
        "Err:502",
        "Fehler:502",
        "USD 5",
        "-",
        "?",
        "01-Feb",
        "Feb-01",
        "a,1",
        "first row: 1 2",
        "x^3 + 1"
      })
  void aFirstLineThatMayBeADamagedNumberIsNoHeading(String line) {
    String message = refusal(line + "\n2\n3");
    assertTrue(message.contains("line 1, column 1: coefficient 0 is not an integer"), message);
  }

  @Test
  void namesTheEncodingItNeeds() {
    var file = TextFile.read("a.txt", new ByteArrayInputStream("1 2".getBytes(UTF_16)));
    assertTrue(refusal(file.text()).contains("save the file as UTF-8"));
  }

  @Test
  void keepsValuesOutOfMessages() {
    assertFalse(refusal("987654321.5").contains("987654321"));
  }

  @Test
  void limitsTheSizeOfAValue() {
    BigInteger largest = BigInteger.TWO.pow(16384).subtract(BigInteger.ONE);
    assertArrayEquals(new BigInteger[] {largest.negate()}, read("-" + largest));
    assertTrue(refusal(largest.add(BigInteger.ONE).toString()).contains("16384 bits"));
    assertTrue(refusal("9".repeat(1_000_000)).contains("16384 bits"));
  }

  @Test
  void limitsCountAndDepth() {
    assertTrue(refusal("0\n".repeat(CoefficientReader.MAX_COUNT + 1)).contains("line 1048578"));
    assertTrue(refusal("[".repeat(100_000)).contains("limit of 200"));
  }
}
