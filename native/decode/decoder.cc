#include "decode/decoder.h"

#include <algorithm>
#include <cstring>

#include "decode/priors.h"

namespace longhand {

namespace {

// See src/decode/rewrite.ts.
constexpr int32_t kEveryReading = 1 << kEditKinds;
constexpr int32_t kOwnCutOff = 2 * kEveryReading;

bool isAsked(const layer::Offer& offer, unsigned kinds) { return kinds >> offer.kind & 1; }

Rewrite offered(uint32_t index, const layer::Claim& claim, const layer::Offer& offer) {
  return {index, claim.place->from, claim.place->to, offer.target, offer.second, offer.kind, offer.margin};
}

// The rewrites from `first` on are in order of their starts, and stay so.
void insertInOrder(std::vector<Rewrite>& rewrites, size_t first, const Rewrite& rewrite) {
  const auto isBefore = [](const Rewrite& a, const Rewrite& b) { return a.start < b.start; };
  rewrites.insert(std::upper_bound(rewrites.begin() + first, rewrites.end(), rewrite, isBefore), rewrite);
}

}  // namespace

PassageDecoder::PassageDecoder(const DecoderTables& tables, const Alphabet& alphabet)
    : tables_(tables),
      passage_(tables, alphabet),
      proposer_(tables),
      noise_(tables),
      posteriors_(tables, proposer_),
      ranker_(tables, proposer_, tables.trees),
      paths_(tables) {
  if (tables.lm) screen_.emplace(tables);
  if (tables.network) secondOpinion_.emplace(tables);
  if (tables.layer) layer_.emplace(*tables.layer, tables, passage_, proposer_);
}

void PassageDecoder::decode(Text text, uint32_t index, DecodeSettings settings,
                            std::vector<Rewrite>& rewrites) {
  start(text);
  while (decodeNext(index, settings, rewrites)) continue;
}

bool PassageDecoder::decodeNext(uint32_t index, DecodeSettings settings, std::vector<Rewrite>& rewrites) {
  if (!passage_.next()) return false;
  weigh();
  if (!choices_.empty()) ranker_.rank(choices_, settings.kinds);
  const Span<const layer::Claim> claims = layer_ ? layer_->claim(choices_) : Span<const layer::Claim>();
  const size_t first = rewrites.size();
  for (const Option* option : choose(settings.minMargin))
    rewrites.push_back(rewriteOf(index, *option, option->margin));
  for (const layer::Claim& claim : claims) {
    const layer::Offer* chosen = chosenOf(claim, settings.minMargin, settings.kinds & kOwnCutOff);
    if (chosen && isAsked(*chosen, settings.kinds))
      insertInOrder(rewrites, first, offered(index, claim, *chosen));
  }
  if (settings.kinds & kEveryReading) addReadings(index, claims, settings.kinds, rewrites);
  return true;
}

void PassageDecoder::addReadings(uint32_t index, Span<const layer::Claim> claims, unsigned kinds,
                                 std::vector<Rewrite>& rewrites) const {
  const size_t first = rewrites.size();
  for (const Choice& choice : choices_) {
    for (const Option& option : choice.options) {
      if (option.live) rewrites.push_back(rewriteOf(index, option, option.margin));
    }
  }
  for (const layer::Claim& claim : claims) {
    for (const layer::Offer& offer : claim.offers.slice(1, claim.offers.size())) {
      if (isAsked(offer, kinds)) insertInOrder(rewrites, first, offered(index, claim, offer));
    }
  }
  for (size_t at = first; at < rewrites.size(); ++at) rewrites[at].kind |= kEveryReading;
}

void PassageDecoder::describe(Text text, uint32_t index, std::vector<int32_t>& fields) {
  for (passage_.start(text); passage_.next();) {
    weigh();
    for (const Choice& choice : choices_) {
      for (const auto& [option, features, base] : ranker_.rowsOf(choice)) {
        const Rewrite rewrite = rewriteOf(index, *option, static_cast<Cost>(base));
        fields.resize(fields.size() + kFields);
        std::memcpy(&fields[fields.size() - kFields], &rewrite, sizeof rewrite);
        fields.insert(fields.end(), features.begin(), features.end());
      }
    }
  }
}

// Finds each token that has readings, with all that the ranker needs to know of them.
void PassageDecoder::weigh() {
  choices_.clear();
  options_.clear();
  proposer_.read(passage_);
  findSentences(passage_, sentences_);
  for (const Sentence& sentence : sentences_) {
    const size_t before = choices_.size();
    addChoices(sentence);
    const Span<Choice> choices = Span<Choice>(choices_).slice(before, choices_.size());
    if (choices.empty()) continue;
    weighPriors(tables_, proposer_, noise_, sentence, choices);
    if (sentence.words == 1) continue;
    if (screen_) screen_->sift(sentence, choices);
    posteriors_.weigh(sentence, choices);
    if (secondOpinion_) secondOpinion_->ask(sentence, choices);
  }
}

// Unlike the reference, this leaves out the readings that would be dropped for their priors in any sentence.
void PassageDecoder::addChoices(const Sentence& sentence) {
  for (uint32_t first = sentence.first; first < sentence.end; ++first) {
    const bool isHopeless = noise_.isHopeless(proposer_.formAt(first)), isAlone = !proposer_.mayJoin(first);
    if (isHopeless & isAlone) continue;
    const Span<const FormSpan> spans = proposer_.spansAt(passage_, first);
    size_t room = 0;
    for (const FormSpan& span : spans) room += span.form->readings.size();
    Option *const options = options_.take(room).data(), *end = options;
    for (const FormSpan& span : spans) end = noise_.addHopeful(span, end);
    options_.giveBack(options + room - end);
    if (end != options) choices_.emplace_back(&sentence, first, Span<Option>(options, end - options));
  }
}

// The ranked options that have at least `minMargin`, with overlaps settled.
Span<const Option* const> PassageDecoder::choose(Cost minMargin) {
  allowed_.clear();
  for (const Choice& choice : choices_) {
    for (Option& option : choice.options) {
      if (!option.live || option.margin < minMargin) continue;
      // Every allowed option must beat keeping, even one at under even odds.
      option.pathCost = minMargin - option.margin - 1;
      allowed_.push_back(&option);
    }
  }
  if (allowed_.empty()) return {};
  return paths_.find(passage_, allowed_);
}

Rewrite PassageDecoder::rewriteOf(uint32_t index, const Option& option, Cost margin) const {
  const Reading& reading = *option.reading;
  return {index,
          passage_.tokens[option.first].start,
          passage_.tokens[option.end - 1].end,
          reading.target,
          reading.second,
          kindIndex(reading),
          margin};
}

}  // namespace longhand
