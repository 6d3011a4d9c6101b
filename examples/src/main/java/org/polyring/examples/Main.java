package org.polyring.examples;

import static org.polyring.circuits.Circuit.Options.DEFAULT;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.polyring.circuits.Circuit;
import org.polyring.schemes.tfhe.TfheParameters;

/** Runs one prototype. Exits with 1 if a decrypted result is wrong, and 2 on bad input. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(run(args, System.out, System.err));
  }

  static int run(String[] args, PrintStream out, PrintStream err) {
    Report report = new Report(out);
    try {
      if (!dispatch(args, report)) {
        err.println("usage: examples/run statistics [CSV], payroll NEW_CSV, or classifier");
        err.println("       examples/run bfv|ckks|pir|federated|tfhe|auction|bootstrap|regression");
        err.println(
            "       examples/run ask FOLDER SECRET, then serve FOLDER, then read FOLDER SECRET");
        err.println("       examples/run seal [PORT], a server for examples/seal/client.js");
        return 2;
      }
    } catch (IOException e) {
      err.println("cannot use a file: " + e);
      return 2;
    } catch (IllegalArgumentException | IllegalStateException e) {
      err.println(e.getMessage());
      return 2;
    }
    report.line("Steps timed once include the JVM's warm-up, so their times are no benchmark.");
    report.line("This is teaching code, not audited cryptography.");
    return report.agrees() ? 0 : 1;
  }

  /** Runs the program that the arguments name, if there is one. */
  private static boolean dispatch(String[] args, Report report) throws IOException {
    switch (args.length == 0 ? "" : args[0] + " PATH".repeat(args.length - 1)) {
      case "statistics" -> statisticsOfPayroll(report);
      case "statistics PATH" -> Statistics.run(DEFAULT, Path.of(args[1]), report);
      case "payroll PATH" -> Payroll.write(Path.of(args[1]), Payroll.ROWS);
      case "classifier" -> Classifier.run(DEFAULT, report);
      case "bfv" -> BfvDemo.run(report);
      case "ckks" -> CkksDemo.run(report);
      case "pir" -> PrivateRetrieval.run(report);
      case "federated" -> FederatedAverage.run(report);
      case "tfhe" -> TfheDemo.run(report);
      case "auction" -> new Auction(TfheParameters.UINT4, report).run();
      case "bootstrap" -> BootstrapDemo.run(BootstrapDemo.parameters().build(), report);
      case "regression" ->
        LogisticRegression.run(LogisticRegression.parameters().build(), report);
      case "ask PATH PATH" -> client(InferenceClient.plan(DEFAULT), args).ask(report);
      case "serve PATH" -> InferenceServer.serve(storedCircuit(args), Path.of(args[1]), report);
      case "read PATH PATH" -> client(storedCircuit(args), args).read(report);
      case "seal" -> serveSeal("8080", report);
      case "seal PATH" -> serveSeal(args[1], report);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static void statisticsOfPayroll(Report report) throws IOException {
    Path folder = Files.createTempDirectory("payroll"), file = folder.resolve("payroll.csv");
    try {
      Payroll.write(file, Payroll.ROWS);
      Statistics.run(DEFAULT, file, report);
    } finally {
      Files.deleteIfExists(file);
      Files.delete(folder);
    }
  }

  /** Serves until the process is stopped. */
  private static void serveSeal(String port, Report report) {
    if (!port.matches("[0-9]{1,5}")) {
      throw new IllegalArgumentException("the port is " + port + ", but must be a number");
    }
    try (var server = new ScoringServer(Integer.parseInt(port))) {
      report.line("Scoring at %s", server.url());
      Thread.currentThread().join();
    } catch (IOException e) {
      throw new IllegalStateException("cannot listen on port " + port + ": " + e.getMessage(), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Circuit storedCircuit(String[] args) throws IOException {
    return InferenceServer.readCircuit(Path.of(args[1]));
  }

  private static InferenceClient client(Circuit circuit, String[] args) {
    return new InferenceClient(circuit, Path.of(args[1]), Path.of(args[2]));
  }
}
