#include "layer/layer.h"

namespace longhand::layer {

Layer::Layer(const LayerTable& table, const Tables& tables, const Passage& passage, const Proposer& proposer)
    : table_(table),
      lexicon_(tables.lexicon),
      passage_(passage),
      proposer_(proposer),
      places_(table, tables.lexicon),
      mender_(table, tables),
      chain_(table, tables),
      neighbours_(table, tables.lexicon),
      genre_(table, tables.lexicon) {}

Span<const Claim> Layer::claim(Span<const Choice> choices) {
  const Span<const Place> places = places_.of(passage_);
  optionsAt_.assign(passage_.size(), {});
  for (const Choice& choice : choices) optionsAt_[choice.first] = choice.options;
  if (!choices.empty()) spareRight(places, choices);
  if (table_.isPack()) {
    hearGenre(places);
    if (genre_.terseWithout(kNoEntry) >= kSurelyTerse) spareWords(choices);
  }

  hasSmall_.reset();
  claims_.clear();
  keptOffers_.clear();
  uint32_t merged = 0;
  for (const Place& place : places) {
    for (const Option& option : optionsAt_[place.first]) {
      if (option.live && option.end > option.first + 1 && option.margin > 0)
        merged = std::max(merged, option.end);
    }
    if (table_.hasForms() && table_.isForm(place.entry)) {
      readForm(place);
    } else if (place.first >= merged && passage_.traits[place.first].isUnlisted) {
      mend(place);
    }
  }
  if (claims_.empty()) return {};
  takeOver(choices);
  weighRuns(places);
  for (const Claim& claim : claims_) setMargins(claim.offers);
  return claims_;
}

// Rules out each option whose words are all right as they stand.
void Layer::spareRight(Span<const Place> places, Span<const Choice> choices) {
  isMarked_.assign(passage_.size(), false);
  uint8_t* isRight = isMarked_.data();
  for (const Place& place : places) {
    if (table_.has(place.entry, EntryFlag::Right))
      std::fill(isRight + place.first, isRight + place.end, true);
  }
  for (const Choice& choice : choices) {
    if (!isRight[choice.first]) continue;
    for (Option& option : choice.options) {
      if (std::count(isRight + option.first, isRight + option.end, false) == 0) option.live = false;
    }
  }
}

// Among shorthand that it cannot read, the model has no context by which to doubt an ordinary word. Nor are a
// trade's initials those of chat.
void Layer::spareWords(Span<const Choice> choices) {
  for (const Choice& choice : choices) {
    const WordId id = passage_.ids[choice.first];
    const bool isWord = lexicon_.fact(id, Fact::Listing) == Listing::Word && !isShorthand(lexicon_, id);
    for (Option& option : choice.options) {
      if ((isWord && option.end == option.first + 1) || kindIndex(*option.reading) == EditKind::Acronym)
        option.live = false;
    }
  }
}

void Layer::hearGenre(Span<const Place> places) {
  genre_.start();
  for (const Place& place : places) {
    if (place.entry == kNoEntry && !passage_.tokens[place.first].isWordLike()) continue;
    genre_.hearStyle(passage_.ids[place.first], place.entry);
    const int32_t sense = table_.field(place.entry, EntryField::FirstSense);
    if (!table_.isForm(place.entry)) {
      genre_.hearTopic(place.entry);
    } else if (table_.sense(sense, SenseField::Cost) <= kSureSense) {
      genre_.hearTopic(table_.sense(sense, SenseField::Entry));
    }
  }
}

// A user's form has its listed readings alone. A pack's may also be ordinary text, which the model reads.
void Layer::readForm(const Place& place) {
  const uint32_t entry = place.entry;
  const bool isClosed = table_.has(entry, EntryFlag::Own);
  const int64_t ordinary = isClosed ? kNever
                                    : genre_.terseWithout(entry) + table_.field(entry, EntryField::Rarity) -
                                          kFormRarity - capitalsCost(place);
  startOffers(place, ordinary);
  const int32_t end = table_.field(entry + 1, EntryField::FirstSense);
  for (int32_t at = table_.field(entry, EntryField::FirstSense); at < end; ++at) {
    const uint32_t reading = table_.sense(at, SenseField::Entry);
    const int64_t cost = table_.sense(at, SenseField::Cost) + genre_.topicCost(reading);
    if (reading == entry) {
      offers_[0].cost = either(offers_[0].cost, cost);
    } else {
      addOffer(reading, table_.sense(at, SenseField::Kind), cost);
    }
  }
  for (const Option& rival : optionsAt_[place.first]) {
    if (!isClosed && rival.margin > 0 && covers(rival, place)) addRival(rival, ordinary - rival.score);
  }
  claims_.push_back({&place, isClosed ? Ground::Readings : Ground::Glossary, keptOffers_.keep(offers_)});
}

// An unlisted word may be a typo for one of the layer's.
void Layer::mend(const Place& place) {
  const Token& token = passage_.tokens[place.first];
  if (token.type != TokenClass::Word || place.from != token.start || place.to != token.end) return;
  if (table_.has(place.entry, EntryFlag::Right)) return;
  const Span<const Mending> mendings = mender_.mendingsOf(proposer_.formAt(place.first));
  if (mendings.empty()) return;
  const int64_t unlikeNote = addLogs(0, -genre_.terseWithout(place.entry)) + capitalsCost(place);
  const bool isProse = genre_.terseWithout(place.entry) < 0;
  startOffers(place, 0);
  for (const auto [entry, cost] : mendings) {
    const bool isOwn = table_.has(entry, EntryFlag::Own);
    if (!isOwn && (token.letterCase == LetterCase::Mixed || isProse || cost + unlikeNote > 0)) continue;
    const bool isPhrase = static_cast<uint32_t>(table_.field(entry, EntryField::First)) != entry;
    addOffer(entry, isPhrase ? EditKind::Split : EditKind::Spelling, isOwn ? cost : cost + unlikeNote);
  }
  if (offers_.size() == 1) return;
  // The ranker's odds are held short, and a mending's are not, so a rival that it accepts gets its own back.
  for (const Option& rival : optionsAt_[place.first]) {
    if (covers(rival, place))
      addRival(rival, -(rival.score > 0 ? std::max(rival.score, rival.prior) : rival.score));
  }
  claims_.push_back({&place, Ground::Typo, keptOffers_.keep(offers_)});
}

// Rules out each option that has a word of a claim.
void Layer::takeOver(Span<const Choice> choices) {
  isMarked_.assign(passage_.size(), false);
  uint8_t* isTaken = isMarked_.data();
  for (const Claim& claim : claims_)
    std::fill(isTaken + claim.place->first, isTaken + claim.place->end, true);
  for (const Choice& choice : choices) {
    for (Option& option : choice.options) {
      if (std::count(isTaken + option.first, isTaken + option.end, true) > 0) option.live = false;
    }
  }
}

// Weighs each run of claims that stand side by side.
void Layer::weighRuns(Span<const Place> places) {
  const auto endsOf = [&](const Place* place) {
    return neighbours_.likely(passage_, *place, optionsAt_[place->first]);
  };
  for (size_t first = 0, end = 1; first < claims_.size(); first = end++) {
    while (end < claims_.size() && claims_[end].place == claims_[end - 1].place + 1) ++end;
    const Place *start = claims_[first].place, *next = claims_[end - 1].place + 1;
    const bool opens = start == places.begin() || passage_.tokens[start[-1].first].type == TokenClass::Stop;
    chain_.weigh(opens ? neighbours_.edge(kSentenceStart) : endsOf(start - 1).second,
                 {&claims_[first], end - first},
                 next == places.end() ? neighbours_.edge(kSentenceEnd) : endsOf(next).first);
  }
}

int64_t Layer::capitalsCost(const Place& place) {
  const std::vector<Token>& tokens = passage_.tokens;
  const uint32_t first = place.first;
  const LetterCase letterCase = tokens[first].letterCase;
  const auto isSmall = [&](const Token& token) {
    return token.type == TokenClass::Word && token.letterCase == LetterCase::Lower &&
           passage_.folded(token.start, token.end)[0] >= u'a';
  };
  const bool opens = first == 0 || tokens[first - 1].type == TokenClass::Stop;
  if (letterCase == LetterCase::Lower || (letterCase == LetterCase::Title && opens)) return 0;
  if (!hasSmall_) hasSmall_ = std::any_of(tokens.begin(), tokens.end(), isSmall);
  if (!*hasSmall_) return 0;
  const bool isName = lexicon_.fact(passage_.ids[first], Fact::Listing) == Listing::Name;
  return kCapitalsCost + (isName && letterCase == LetterCase::Title ? kKnownNameCost : 0);
}

void Layer::startOffers(const Place& place, int64_t keepingCost) {
  const Word word = neighbours_.written(passage_, place);
  offers_.assign(1, {word, word, keepingCost, kUnknown, kUnknown, 0});
}

void Layer::addOffer(uint32_t entry, int32_t kind, int64_t cost) {
  offers_.push_back({neighbours_.ofEntry(table_.field(entry, EntryField::First)),
                     neighbours_.ofEntry(table_.field(entry, EntryField::Last)), cost,
                     lexicon_.size() + entry, kUnknown, kind});
}

// A reading that both give counts once.
void Layer::addRival(const Option& rival, int64_t cost) {
  const Reading& reading = *rival.reading;
  const auto [first, last] = neighbours_.endsOf(rival);
  for (size_t at = 1; at < offers_.size() && first.entry != kNoEntry; ++at) {
    if (offers_[at].first.entry != first.entry || offers_[at].last.entry != last.entry) continue;
    offers_[at].cost = either(offers_[at].cost, cost);
    return;
  }
  offers_.push_back({first, last, cost, reading.target, reading.second, kindIndex(reading)});
}

// Whether a live option rewrites just this place.
bool Layer::covers(const Option& option, const Place& place) const {
  return option.live && passage_.tokens[option.first].start == place.from &&
         passage_.tokens[option.end - 1].end == place.to;
}

}  // namespace longhand::layer
