package dev.ironlint.report;

import dev.ironlint.os.RealPaths;
import dev.ironlint.text.Printable;
import java.nio.file.Path;
import java.util.List;

/** Annotations as GitHub Actions' workflow commands, each exactly one line. */
final class GithubCommands {
  private GithubCommands() {}

  static String of(List<Annotation> annotations, Path top) {
    StringBuilder lines = new StringBuilder();
    for (Annotation annotation : annotations) {
      lines.append(
          switch (annotation.kind()) {
            case BLOCK, COULD_NOT_RUN -> "::error ";
            case WARNING -> "::warning ";
            case DEFERRED -> "::notice ";
          });
      String place = "";
      if (annotation.file() != null) {
        place = RealPaths.relative(top, annotation.file());
        lines.append("file=").append(property(place)).append(',');
      }
      if (annotation.line() > 0) {
        place += ":" + annotation.line();
        lines.append("line=").append(annotation.line()).append(',');
      }
      if (annotation.column() > 0) {
        lines.append("col=").append(annotation.column()).append(',');
      }
      // A job's log shows only the message, and only the first few become annotations.
      String heading = Printable.line((place + " [" + annotation.id() + "] ").stripLeading());
      lines.append("title=").append(property(annotation.id()));
      lines.append("::").append(data(heading + annotation.text())).append('\n');
    }
    return lines.toString();
  }

  private static String data(String text) {
    return text.replace("%", "%25").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(Printable.line(text)).replace(":", "%3A").replace(",", "%2C");
  }
}
