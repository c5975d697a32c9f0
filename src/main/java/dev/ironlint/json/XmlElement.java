package dev.ironlint.json;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An element of another program's XML, without namespaces. No DTD is read or fetched. */
public record XmlElement(
    String name, Map<String, String> attributes, List<XmlElement> children, String text) {

  /** The first element of the text. Whatever follows it is not read. */
  public static XmlElement parse(String document) throws JsonSyntaxException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try {
      XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(document));
      while (!reader.isStartElement()) {
        reader.next();
      }
      return read(reader, 0);
    } catch (XMLStreamException | MissingResourceException e) {
      // The JDK's parser lacks the text of its complaint about a control character in a DTD.
      throw new JsonSyntaxException(String.valueOf(e.getMessage()).strip().replaceAll("\\s+", " "));
    }
  }

  private static XmlElement read(XMLStreamReader reader, int depth) throws XMLStreamException {
    if (depth > JsonReader.MAX_NESTING) {
      throw new XMLStreamException("it is nested too deep");
    }
    String name = reader.getLocalName();
    Map<String, String> attributes = new LinkedHashMap<>();
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
    }
    List<XmlElement> children = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    while (reader.next() != XMLStreamConstants.END_ELEMENT) {
      if (reader.isStartElement()) {
        children.add(read(reader, depth + 1));
      } else if (reader.isCharacters()) {
        text.append(reader.getText());
      }
    }
    return new XmlElement(name, attributes, children, text.toString().strip());
  }

  /** An attribute's value, or "" if the element has none of that name. */
  public String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }

  /** The elements that a path of names leads to. */
  public Stream<XmlElement> at(String... path) {
    Stream<XmlElement> found = Stream.of(this);
    for (String step : path) {
      found = found.flatMap(it -> it.children.stream()).filter(it -> it.name.equals(step));
    }
    return found;
  }

  /** The text of the first element that a path of names leads to, or "". */
  public String textAt(String... path) {
    return at(path).findFirst().map(XmlElement::text).orElse("");
  }

  /** This element and all within it that have a name, in the order of the document. */
  public Stream<XmlElement> all(String wanted) {
    return Stream.concat(
        name.equals(wanted) ? Stream.of(this) : Stream.empty(),
        children.stream().flatMap(child -> child.all(wanted)));
  }
}
