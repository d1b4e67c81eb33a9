import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

/** Given "standard" or "whitespace", a file of rules and a file of texts, prints each text's tokens after the rules. */
class ApplySynonyms {
  public static void main(String[] args) throws Exception {
    Analyzer analyzer = args[0].equals("standard") ? new StandardAnalyzer() : new WhitespaceAnalyzer();
    SolrSynonymParser parser = new SolrSynonymParser(true, true, analyzer);
    parser.parse(Files.newBufferedReader(Path.of(args[1])));
    SynonymMap rules = parser.build();
    for (String text : Files.readAllLines(Path.of(args[2]))) {
      List<String> words = new ArrayList<>();
      try (TokenStream tokens = new SynonymGraphFilter(analyzer.tokenStream("text", text), rules, false)) {
        CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
        for (tokens.reset(); tokens.incrementToken(); ) words.add(term.toString());
        tokens.end();
      }
      System.out.write((String.join(" ", words) + "\n").getBytes(StandardCharsets.UTF_8));
    }
    System.out.flush();
  }
}
