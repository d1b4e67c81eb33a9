// Usage: spellers aspell|aspell-ultra|hunspell|nuspell DICTIONARY < WORDS
// Prints the seconds that checking and suggesting took, then a line for each word: its first suggestion, or
// nothing. DICTIONARY is the path of a Hunspell dictionary without its ending; Aspell uses its own en_US.
#include <aspell.h>

#include <chrono>
#include <hunspell/hunspell.hxx>
#include <iostream>
#include <nuspell/dictionary.hxx>
#include <string>
#include <vector>

namespace {

template <typename Correct>
int correctAll(Correct correct) {
  std::vector<std::string> words;
  for (std::string word; std::getline(std::cin, word);) words.push_back(word);
  const auto start = std::chrono::steady_clock::now();
  for (std::string& word : words) word = correct(word);
  std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() << '\n';
  for (const std::string& word : words) std::cout << word << '\n';
  return 0;
}

std::string firstOf(const std::vector<std::string>& suggestions) {
  return suggestions.empty() ? "" : suggestions[0];
}

int runAspell(const char* mode) {
  AspellConfig* config = new_aspell_config();
  aspell_config_replace(config, "lang", "en_US");
  aspell_config_replace(config, "encoding", "utf-8");
  aspell_config_replace(config, "sug-mode", mode);
  AspellCanHaveError* opened = new_aspell_speller(config);
  if (aspell_error_number(opened) != 0) {
    std::cerr << aspell_error_message(opened) << '\n';
    return 1;
  }
  AspellSpeller* speller = to_aspell_speller(opened);
  return correctAll([&](const std::string& word) -> std::string {
    if (aspell_speller_check(speller, word.c_str(), -1) != 0) return "";
    AspellStringEnumeration* all =
        aspell_word_list_elements(aspell_speller_suggest(speller, word.c_str(), -1));
    const char* first = aspell_string_enumeration_next(all);
    const std::string result = first ? first : "";
    delete_aspell_string_enumeration(all);
    return result;
  });
}

int runHunspell(const std::string& dictionary) {
  Hunspell speller((dictionary + ".aff").c_str(), (dictionary + ".dic").c_str());
  return correctAll(
      [&](const std::string& word) { return speller.spell(word) ? "" : firstOf(speller.suggest(word)); });
}

int runNuspell(const std::string& dictionary) {
  nuspell::Dictionary speller;
  speller.load_aff_dic(dictionary + ".aff");
  std::vector<std::string> suggestions;
  return correctAll([&](const std::string& word) -> std::string {
    if (speller.spell(word)) return "";
    speller.suggest(word, suggestions);
    return firstOf(suggestions);
  });
}

}  // namespace

int main(int argc, char** argv) {
  const std::string name = argc == 3 ? argv[1] : "";
  if (name == "aspell") return runAspell("normal");
  if (name == "aspell-ultra") return runAspell("ultra");
  if (name == "hunspell") return runHunspell(argv[2]);
  if (name == "nuspell") return runNuspell(argv[2]);
  return 2;
}
