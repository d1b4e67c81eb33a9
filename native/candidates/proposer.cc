#include "candidates/proposer.h"

#include "append.h"

namespace longhand {

// Past this many forms, the cache starts again.
constexpr size_t kCacheSize = 1 << 16;
constexpr TextHash kSpace(u" ");
// Stands for any token that is not word-like. No word that may be proposed holds its text.
const Form kNoWord{{}, kUnknown, {}, 0, 0, kSpace, false, true};

inline Form* Proposer::cached(Text text, WordId id) const {
  if (id != kUnknown) return known_[id];
  const auto found = unseen_.find(text);
  return found == unseen_.end() ? nullptr : found->second;
}

void Proposer::read(const Passage& passage) {
  if (cachedForms_ >= kCacheSize) forget();
  const Lexicon& lexicon = tables_.lexicon;
  formAt_.resize(passage.size());
  for (const WordId id : passage.ids) LONGHAND_PREFETCH(&known_[id]);
  for (uint32_t index = 0; index < passage.size(); ++index) {
    formAt_[index] = &kNoWord;
    if (!passage.tokens[index].isWordLike()) continue;
    const Text text = passage.key(index);
    const WordId id = passage.ids[index];
    Form* form = cached(text, id);
    if (!form) {
      form = &study(text, id);
      form->spelling = spellingOf(text);
      form->own = id == kUnknown ? tables_.settings.values[Setting::NovelCost] + form->spelling
                                 : rarityOf(lexicon, id);
    }
    LONGHAND_PREFETCH(&form->hash);
    LONGHAND_PREFETCH(&form->evidence.back());
    formAt_[index] = form;
  }
  // Nearly every pair of words ends here, and so never gets into the cache.
  mayJoin_.assign(passage.size(), false);
  for (uint32_t index = 0; index + 1 < passage.size(); ++index) {
    const Form &first = formAt(index), &second = formAt(index + 1);
    LONGHAND_PREFETCH(first.hopeful == 0 ? nullptr : first.readings.data());
    const TextHash phrase = first.opensMerge ? first.hash + kSpace + second.hash : kSpace;
    const bool mayBeWord = lexicon.targetWords().mayHold(first.hash + second.hash);
    const bool mayBePhrase = lexicon.sourcePhrases().mayHold(phrase);
    mayJoin_[index] = mayBeWord | (first.opensMerge & mayBePhrase);
  }
}

Span<const FormSpan> Proposer::spansAt(const Passage& passage, uint32_t first) {
  spans_.clear();
  const Token& token = passage.tokens[first];
  if (!token.isWordLike()) return {};
  const Form& form = formAt(first);
  const bool isName = form.id == kUnknown && token.letterCase == LetterCase::Mixed;
  const bool isParticle = passage.isPart[first] && form.text.size() < kShortestPart && !isDomainForm(form);
  if (!isName && !isParticle && !form.readings.empty()) append(spans_, {first, first + 1, &form});
  if (mayJoin(first)) addPhrases(passage, first);
  return spans_;
}

// Whether a domain taught the form its readings. A lone letter in a compound is never one.
bool Proposer::isDomainForm(const Form& form) const {
  return tables_.settings.values[Setting::ReadsParts] == Parts::Joined && form.text.size() > 1 &&
         !form.readings.empty() && (form.readings[0].evidence[Evidence::Flags] & ArcFlag::Unranked) != 0;
}

void Proposer::addPhrases(const Passage& passage, uint32_t first) {
  const std::vector<Token>& tokens = passage.tokens;
  const Lexicon& lexicon = tables_.lexicon;
  const bool opens = formAt(first).opensMerge;
  for (uint32_t last = first + 1; last < std::min(passage.size(), first + kLongestMerge); ++last) {
    const uint32_t gap = tokens[last - 1].end;
    if (!tokens[last].isWordLike() || tokens[last].start != gap + 1 || passage.text[gap] != u' ') break;
    if (tokens[last].letterCase == LetterCase::Title && tokens[first].letterCase == LetterCase::Lower) break;
    if (passage.isPart[first] || passage.isPart[last]) break;
    const Text key = passage.key(first, last + 1);
    const bool merges =
        last == first + 1 && sources_.merged(passage.key(first), passage.key(last)) != kUnknown;
    if (!merges && !(opens && lexicon.sourcePhrases().mayHold(TextHash(key)))) break;
    const WordId id = opens ? lexicon.find(key) : kUnknown;
    if (!merges && id == kUnknown) break;
    Form* form = cached(key, id);
    if (!form) {
      form = &study(key, id);
      for (uint32_t at = first; at <= last; ++at) form->own += formAt(at).own;
    }
    if (!form->readings.empty()) spans_.push_back({first, last + 1, form});
    if (id == kUnknown) break;
  }
}

Cost Proposer::spellingOfEntry(WordId id) const {
  if (spellings_.empty()) spellings_.resize(tables_.lexicon.size());
  if (spellings_[id] == 0) spellings_[id] = spellingOf(tables_.lexicon.word(id));
  return spellings_[id];
}

Cost Proposer::spellingOf(Text word) const {
  const int64_t cost =
      tables_.spelling ? tables_.spelling->cost(word) : static_cast<int64_t>(word.size()) * kCostPerLetter;
  return static_cast<Cost>(std::clamp<int64_t>(cost, 0, kMaxSpellingCost));
}

// Caches a form with its readings, and with costs of 0.
Form& Proposer::study(Text text, WordId id) {
  const Text kept = id == kUnknown ? Text(texts_.keep(text).data(), text.size()) : tables_.lexicon.word(id);
  const bool opensMerge = tables_.lexicon.fact(id, Fact::Flags) & WordFlag::OpensMerge;
  Form& form = forms_.keepOne({kept, id, readingsOf(text, id), 0, 0, TextHash(text), opensMerge});
  (id == kUnknown ? unseen_[kept] : known_[id]) = &form;
  ++cachedForms_;
  return form;
}

// A guess at a target that an earlier source gave adds only its process's cost to an earlier guess.
Span<const Reading> Proposer::readingsOf(Text text, WordId id) {
  found_.clear();
  sources_.addReadings(text, id, found_);
  auto end = found_.begin();
  for (const Reading& reading : found_) {
    const auto isSame = [&](const Reading& other) {
      return other.target == reading.target && other.second == reading.second;
    };
    const auto same = reading.arc == kGuessed ? std::find_if(found_.begin(), end, isSame) : end;
    if (same == end) {
      *end++ = reading;
    } else if (same->arc == kGuessed) {
      for (const int at : kProcessEvidence)
        same->evidence[at] = std::min(same->evidence[at], reading.evidence[at]);
    }
  }
  found_.erase(end, found_.end());
  const Span<Reading> kept = readings_.keep(found_);
  return kept;
}

void Proposer::forget() {
  std::fill(known_.begin(), known_.end(), nullptr);
  unseen_.clear();
  forms_.clear();
  readings_.clear();
  texts_.clear();
  cachedForms_ = 0;
}

}  // namespace longhand
