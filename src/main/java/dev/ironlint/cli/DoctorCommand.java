package dev.ironlint.cli;

import dev.ironlint.gate.Caches;
import dev.ironlint.os.Invocation;
import dev.ironlint.report.PrintableJson;
import dev.ironlint.setup.doctor.Diagnosis;
import dev.ironlint.setup.doctor.Doctor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "Prove that edits are gated, and say how to mend what is not.")
final class DoctorCommand implements Subcommand {
  @Mixin private DirectoryOption directory = new DirectoryOption();

  @Mixin private HumanOrJson format = new HumanOrJson();

  @Override
  public int run(Invocation invocation, Caches caches) {
    Diagnosis diagnosis = Doctor.examine(directory.find(invocation), invocation, caches);
    invocation
        .out()
        .print(wantsJson() ? PrintableJson.of(diagnosis.json()) : diagnosis.text() + "\n");
    return diagnosis.hasFailure() ? Exit.PROBLEM : Exit.OK;
  }

  @Override
  public boolean wantsJson() {
    return format.isJson();
  }
}
