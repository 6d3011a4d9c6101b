package org.polyring.circuits.internal.format;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.polyring.circuits.internal.program.Claim;
import org.polyring.circuits.internal.program.Instruction;
import org.polyring.circuits.internal.program.Plan;
import org.polyring.circuits.internal.program.Plan.Place;
import org.polyring.circuits.internal.program.Port;
import org.polyring.circuits.internal.program.Program;
import org.polyring.circuits.internal.program.Program.Line;
import org.polyring.circuits.internal.program.Slots;
import org.polyring.schemes.Range;
import org.polyring.schemes.ckks.CkksParameters;

/**
 * The bytes of a plan. They hold its instructions and not the user's steps, so a reader plans nothing, and a
 * later planner changes nothing. docs/byte-format.md has the layout.
 */
public final class PlanFormat {
  private final Source in;
  private final CkksParameters parameters;
  private final List<String> names;
  private final List<Line> lines = new ArrayList<>();

  private PlanFormat(Source in, CkksParameters parameters) throws IOException {
    this.in = in;
    this.parameters = parameters;
    this.names = in.list(in.data::readUTF);
  }

  public static void write(Plan plan, OutputStream out) throws IOException {
    write(plan, plan.program().names(), out);
  }

  /** A hash of all but the names, which change when a line of the user's code moves. */
  public static long fingerprint(Plan plan) {
    try {
      var digest = MessageDigest.getInstance("SHA-256");
      write(plan, List.of(), new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return ByteBuffer.wrap(digest.digest()).getLong();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }

  private static void write(Plan plan, List<String> names, OutputStream stream) throws IOException {
    Program program = plan.program();
    var out = new Sink(stream, Kind.CIRCUIT);
    plan.parameters().writeTo(out.data);
    out.list(names, out.data::writeUTF);
    out.list(IntStream.range(0, program.lines().size()).boxed().toList(), i -> {
      Line line = program.lines().get(i);
      InstructionFormat.write(line.instruction(), out);
      out.list(line.operands(), out.data::writeInt);
      out.data.writeInt(line.step());
      out.data.writeInt(plan.places().get(i).level());
      out.data.writeBoolean(plan.places().get(i).bootstraps());
    });
    out.list(program.inputs(), port -> write(port, out));
    out.list(program.outputs(), output -> {
      write(output.port(), out);
      out.data.writeDouble(output.allowed());
      out.data.writeDouble(output.bound());
    });
    out.list(program.claims(), claim -> {
      out.data.writeUTF(claim.kind().name());
      write(claim.port(), out);
      out.data.writeDouble(claim.limit());
    });
    out.end();
  }

  private static void write(Port port, Sink out) throws IOException {
    out.data.writeInt(port.step());
    out.data.writeInt(port.length());
    out.range(port.range());
    out.list(port.registers(), out.data::writeInt);
    out.data.writeDouble(port.factor());
    out.data.writeDouble(port.pivot());
  }

  /** Accepts insecure parameters too. */
  public static Plan read(InputStream stream) throws IOException {
    return Source.read(
        stream, Kind.CIRCUIT, in -> new PlanFormat(in, CkksParameters.readInsecure(in.data))
            .plan());
  }

  private Plan plan() throws IOException {
    List<Place> places = in.list(this::line);
    List<Port> inputs = in.list(this::port);
    var outputs = in.list(() -> new Program.Output(port(), in.number(), in.number()));
    var program = new Program(
        parameters.slotCount(), names, List.copyOf(lines), inputs, outputs, in.list(this::claim));
    List<Integer> loads = IntStream.range(0, lines.size())
        .filter(i -> lines.get(i).instruction() instanceof Instruction.Load)
        .boxed()
        .toList();
    in.require(
        loads.equals(inputs.stream().flatMap(port -> port.registers().stream()).toList())
            && loads.stream().allMatch(i -> i < loads.size()),
        "the order of the inputs");
    return new Plan(parameters, program, places);
  }

  private Place line() throws IOException {
    Instruction instruction = InstructionFormat.read(in, parameters.slotCount());
    List<Integer> operands = registers();
    in.require(
        operands.size() == InstructionFormat.arity(instruction)
            && operands.isEmpty() == (instruction instanceof Instruction.Load),
        "a count of operands");
    lines.add(new Line(instruction, operands, step()));
    var place = new Place(
        in.integer(instruction.depth(), parameters.depth(), "a level"), in.data.readBoolean());
    in.require(parameters.canBootstrap() || !place.bootstraps(), "a bootstrap");
    return place;
  }

  private List<Integer> registers() throws IOException {
    return in.list(() -> in.integer(0, lines.size() - 1, "a register"));
  }

  private int step() throws IOException {
    return in.integer(0, names.size() - 1, "a step");
  }

  private Port port() throws IOException {
    int step = step(), length = in.integer(1, Slots.MAX_LENGTH, "a length");
    Range range = in.range();
    List<Integer> registers = registers();
    in.require(registers.size() == Slots.chunks(length, parameters.slotCount()), "a length");
    return new Port(step, length, range, registers, in.number(), in.number());
  }

  private Claim claim() throws IOException {
    String kind = in.data.readUTF();
    in.require(
        List.of(Claim.Kind.values()).stream().anyMatch(k -> k.name().equals(kind)), "a claim");
    return new Claim(Claim.Kind.valueOf(kind), port(), in.number());
  }
}
