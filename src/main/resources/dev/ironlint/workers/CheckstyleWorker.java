import static java.nio.charset.StandardCharsets.UTF_8;

import com.puppycrawl.tools.checkstyle.Checker;
import com.puppycrawl.tools.checkstyle.ConfigurationLoader;
import com.puppycrawl.tools.checkstyle.PropertiesExpander;
import com.puppycrawl.tools.checkstyle.XMLLogger;
import com.puppycrawl.tools.checkstyle.api.AuditListener;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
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
  public static void main(String[] none) throws Exception {
    PrintStream replies = System.out;
    System.setOut(System.err);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      String request = new String(Base64.getDecoder().decode(line.replace("\"", "")), UTF_8);
      byte[] reply = check(request.split("\0")).getBytes(UTF_8);
      replies.println('"' + Base64.getEncoder().encodeToString(reply) + '"');
      replies.flush();
    }
  }

  /** A new checker reads the config and its files again, and keeps nothing of the last run. */
  private static String check(String[] words) throws Exception {
    Properties properties = new Properties();
    try (InputStream file = new FileInputStream(words[1])) {
      properties.load(file);
    }
    List<File> files = new ArrayList<>();
    for (int i = 2; i < words.length; i++) {
      files.add(new File(words[i]));
    }
    ByteArrayOutputStream report = new ByteArrayOutputStream();
    Checker checker = new Checker();
    checker.setModuleClassLoader(Checker.class.getClassLoader());
    checker.configure(
        ConfigurationLoader.loadConfiguration(
            words[0],
            new PropertiesExpander(properties),
            ConfigurationLoader.IgnoredModulesOptions.OMIT));
    checker.addListener(logger(report));
    int errors = checker.process(files);
    checker.destroy();
    return errors + " " + report.toString(UTF_8);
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
