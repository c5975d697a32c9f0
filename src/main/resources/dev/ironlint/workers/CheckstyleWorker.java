import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.puppycrawl.tools.checkstyle.Checker;
import com.puppycrawl.tools.checkstyle.ConfigurationLoader;
import com.puppycrawl.tools.checkstyle.PropertiesExpander;
import com.puppycrawl.tools.checkstyle.XMLLogger;
import com.puppycrawl.tools.checkstyle.api.AuditListener;
import com.puppycrawl.tools.checkstyle.api.Configuration;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Properties;

/**
 * Answers as Checkstyle's command line does. It runs from source, on the project's Java and
 * Checkstyle. A request is a config, a properties file and the files to check, with NUL between
 * them. A reply is the number of errors, a space and the XML report. Each is a line of quoted Base64.
 */
public final class CheckstyleWorker {
  private final List<String> values = new ArrayList<>();
  private List<String> setUpFrom = List.of();
  private Checker checker;

  public static void main(String[] none) throws Exception {
    PrintStream replies = System.out;
    System.setOut(System.err);
    CheckstyleWorker worker = new CheckstyleWorker();
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      String request = new String(Base64.getDecoder().decode(line.replace("\"", "")), UTF_8);
      byte[] reply = worker.check(request.split("\0")).getBytes(UTF_8);
      replies.println('"' + Base64.getEncoder().encodeToString(reply) + '"');
      replies.flush();
    }
  }

  private String check(String[] words) throws Exception {
    if (checker == null || !setUpFrom.equals(sources(words))) {
      setUp(words);
    }
    List<File> files = new ArrayList<>();
    for (int i = 2; i < words.length; i++) {
      files.add(new File(words[i]));
    }
    ByteArrayOutputStream report = new ByteArrayOutputStream();
    AuditListener logger = logger(report);
    checker.addListener(logger);
    int errors = checker.process(files);
    checker.removeListener(logger);
    return errors + " " + report.toString(UTF_8);
  }

  private void setUp(String[] words) throws Exception {
    Properties properties = new Properties();
    try (InputStream file = new FileInputStream(words[1])) {
      properties.load(file);
    }
    Configuration config =
        ConfigurationLoader.loadConfiguration(
            words[0],
            new PropertiesExpander(properties),
            ConfigurationLoader.IgnoredModulesOptions.OMIT);
    values.clear();
    noteValues(config);
    setUpFrom = sources(words);
    checker = new Checker();
    checker.setModuleClassLoader(Checker.class.getClassLoader());
    checker.configure(config);
  }

  @SuppressWarnings("deprecation") // Older versions lack the methods that replace these.
  private void noteValues(Configuration module) throws Exception {
    for (String name : module.getAttributeNames()) {
      values.add(module.getAttribute(name));
    }
    for (Configuration child : module.getChildren()) {
      noteValues(child);
    }
  }

  /**
   * All that a checker reads while it is set up. The config and the properties are named after
   * their content, and any value in the config may name a file, such as one of suppressions.
   */
  private List<String> sources(String[] words) throws Exception {
    List<String> sources = new ArrayList<>(List.of(words[0], words[1]));
    for (String value : values) {
      File file = new File(value.replaceFirst("^file:(//)?", ""));
      sources.add(file.isFile() ? new String(Files.readAllBytes(file.toPath()), ISO_8859_1) : null);
    }
    return sources;
  }

  /** The type of the constructor's second argument differs between versions. */
  private static AuditListener logger(OutputStream report) throws Exception {
    for (Constructor<?> each : XMLLogger.class.getConstructors()) {
      Class<?>[] types = each.getParameterTypes();
      if (types.length == 2 && types[1].isEnum()) {
        return (AuditListener) each.newInstance(report, types[1].getField("CLOSE").get(null));
      }
    }
    throw new NoSuchMethodException("XMLLogger");
  }
}
