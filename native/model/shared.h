// Written by scripts/shared-header.mjs from the TypeScript, which describes each name. Do not edit.
// clang-format off
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "model/cost.h"
#include "model/word-ids.h"

namespace longhand {
namespace EditKind {
constexpr int Spelling = 0;
constexpr int Acronym = 1;
constexpr int Split = 2;
constexpr int Merge = 3;
constexpr int Confusion = 4;
}
constexpr int32_t kEditKinds = 5;
namespace Table {
constexpr int Lexicon = 0;
constexpr int Settings = 1;
constexpr int Lm = 2;
constexpr int Spelling = 3;
constexpr int Network = 4;
constexpr int Channel = 5;
constexpr int Drops = 6;
constexpr int Trie = 7;
constexpr int Trees = 8;
}
constexpr std::array<const char*, 9> kTableNames = {"lexicon", "settings", "lm", "spelling", "network", "channel", "drops", "trie", "trees"};

// src/model/cost.ts
static_assert(kCostPerNat == 65536);
constexpr int32_t kNever = 268435456;

// src/model/word-ids.ts
static_assert(kMaxVocabulary == 16777215);
static_assert(kSentenceEnd == 2);
static_assert(kSentenceStart == 1);
static_assert(kUnknown == 0);

// src/model/facts.ts
namespace ArcFlag {
constexpr int Live = 1;
constexpr int Usual = 2;
constexpr int Fixed = 4;
constexpr int Unranked = 8;
constexpr int Attested = 16;
}
constexpr int32_t kChannelPerNat = 4;
constexpr int32_t kCostPerChannel = 16384;
constexpr int32_t kCostPerRarity = 10922;
constexpr int32_t kCostPerScore = 8192;
constexpr int32_t kEvidence = 11;
namespace Evidence {
constexpr int Flags = 0;
constexpr int Kind = 1;
constexpr int Prior = 2;
constexpr int Typo = 3;
constexpr int Cosine = 4;
constexpr int Habit = 5;
constexpr int Dropped = 6;
constexpr int Share = 7;
constexpr int GoldCount = 8;
constexpr int GoldShare = 9;
constexpr int GlossShare = 10;
}
constexpr int32_t kFacts = 15;
namespace Fact {
constexpr int Flags = 0;
constexpr int Listing = 1;
constexpr int Count = 2;
constexpr int Rarity = 3;
constexpr int Noisiness = 4;
constexpr int Capitalised = 5;
constexpr int Shouted = 6;
constexpr int Informality = 7;
constexpr int GoldCount = 8;
constexpr int GoldKept = 9;
constexpr int CleanCount = 10;
constexpr int Frequency = 11;
constexpr int Gloss = 12;
constexpr int GlossKept = 13;
constexpr int Named = 14;
}
namespace Gloss {
constexpr int None = 0;
constexpr int Readings = 1;
constexpr int Unclear = 2;
constexpr int Word = 3;
constexpr int Term = 4;
constexpr int Name = 5;
constexpr int Noise = 6;
constexpr int Slur = 7;
constexpr int Foreign = 8;
}
constexpr int32_t kInformalityPerNat = 32;
namespace Listing {
constexpr int None = 0;
constexpr int Name = 1;
constexpr int Word = 2;
}
constexpr int32_t kNotBy = 127;
constexpr int32_t kNoPrior = -127;
namespace Named {
constexpr int None = 0;
constexpr int Surname = 1;
constexpr int Place = 2;
constexpr int Given = 3;
constexpr int Brand = 4;
constexpr int Word = 5;
}
constexpr std::array<int32_t, 3> kProcessEvidence = {5, 3, 6};
namespace Process {
constexpr int Habit = 0;
constexpr int Typo = 1;
constexpr int Dropped = 2;
}
constexpr int32_t kRarityPerNat = 6;
constexpr int32_t kScorePerNat = 8;
namespace WordFlag {
constexpr int Target = 1;
constexpr int OpensMerge = 2;
constexpr int Banned = 4;
constexpr int British = 8;
constexpr int American = 16;
constexpr int Spared = 32;
constexpr int Unproven = 64;
}

// src/model/settings.ts
constexpr int32_t kLevelFields = 5;
namespace Level {
constexpr int Prior = 0;
constexpr int Kept = 1;
constexpr int Habit = 2;
constexpr int Typo = 3;
constexpr int Dropped = 4;
}
constexpr int32_t kMaxLetters = 65536;
constexpr int32_t kMaxLevels = 8;
constexpr int32_t kMaxLevelCost = 16777216;
constexpr int32_t kMaxSearchBudget = 100000;
constexpr int32_t kMaxSearchLimit = 32;
constexpr int32_t kMaxSetting = 268435456;
namespace Parts {
constexpr int None = 0;
constexpr int Hyphenated = 1;
constexpr int Joined = 2;
}
constexpr int32_t kSettings = 19;
namespace Setting {
constexpr int MinMargin = 0;
constexpr int TypoLimit = 1;
constexpr int TypoBeam = 2;
constexpr int TypoCost = 3;
constexpr int TypoBudget = 4;
constexpr int DroppedLimit = 5;
constexpr int DroppedBeam = 6;
constexpr int DroppedCost = 7;
constexpr int DroppedBudget = 8;
constexpr int ShortestGuess = 9;
constexpr int SplitCost = 10;
constexpr int MergeCost = 11;
constexpr int ReadsParts = 12;
constexpr int NovelCost = 13;
constexpr int ForeignCost = 14;
constexpr int NameCost = 15;
constexpr int RegionCost = 16;
constexpr int Doubt = 17;
constexpr int Close = 18;
}

// src/model/lexicon.ts
constexpr int32_t kMaxArcs = 64;
constexpr int32_t kMaxEntryLength = 400;
constexpr int32_t kMaxProbes = 1024;

// src/model/hearsay.ts
constexpr int32_t kHearsayProbes = 32;

// src/lm/spelling-model.ts
constexpr int32_t kMaxSpellingAlphabet = 256;

// src/channel/drops.ts
constexpr int32_t kDropRuns = 4;
constexpr int32_t kDropStep = 4096;
constexpr int32_t kMaxDropAlphabet = 63;
constexpr int32_t kPlaces = 3;
namespace Place {
constexpr int First = 0;
constexpr int Middle = 1;
constexpr int Last = 2;
}

// src/channel/drop-search.ts
constexpr int32_t kChildrenPerStep = 32;
constexpr int32_t kCostPerUnexplained = 131072;

// src/candidates/passage.ts
constexpr std::u16string_view kHyphens = u"-\u2010\u2011";
constexpr std::u16string_view kListJoiners = u"/&";
constexpr int32_t kShortestSigned = 4;

// src/candidates/reading.ts
constexpr int32_t kGuessed = -1;
constexpr int32_t kLeastOwedShare = 10;

// src/candidates/proposer.ts
constexpr int32_t kCostPerLetter = 163840;
constexpr int32_t kLongestMerge = 6;
constexpr int32_t kMaxSpellingCost = 33554432;
constexpr int32_t kShortestPart = 4;

// src/candidates/sources.ts
constexpr int32_t kLongestRun = 3;
constexpr int32_t kShortestCounted = 3;
constexpr int32_t kStretchCost = 65536;

// src/candidates/sentence.ts
constexpr std::u16string_view kOperators = u"=(){}[]<>;|*_$\\`+^";

// src/rank/features.ts
constexpr int32_t kFeatures = 93;
namespace Feature {
constexpr int Attested = 0;
constexpr int Kind = 1;
constexpr int Mined = 2;
constexpr int Typo = 3;
constexpr int Cosine = 4;
constexpr int Habit = 5;
constexpr int Dropped = 6;
constexpr int Share = 7;
constexpr int PairCount = 8;
constexpr int PairShare = 9;
constexpr int Seen = 10;
constexpr int Listing = 11;
constexpr int Count = 12;
constexpr int Rarity = 13;
constexpr int Noisiness = 14;
constexpr int Capitalised = 15;
constexpr int Shouted = 16;
constexpr int Informality = 17;
constexpr int GoldCount = 18;
constexpr int GoldKept = 19;
constexpr int CleanCount = 20;
constexpr int Frequency = 21;
constexpr int Length = 22;
constexpr int LengthGain = 23;
constexpr int CommonPrefix = 24;
constexpr int CommonSuffix = 25;
constexpr int SameLetters = 26;
constexpr int Subsequence = 27;
constexpr int Strangeness = 28;
constexpr int StrangenessGain = 29;
constexpr int HasDigit = 30;
constexpr int TargetListing = 31;
constexpr int TargetRarity = 32;
constexpr int TargetCapitalised = 33;
constexpr int TargetNoisiness = 34;
constexpr int CountGain = 35;
constexpr int FrequencyGain = 36;
constexpr int Region = 37;
constexpr int Channel = 38;
constexpr int Prior = 39;
constexpr int Posterior = 40;
constexpr int Lift = 41;
constexpr int Network = 42;
constexpr int Context = 43;
constexpr int Base = 44;
constexpr int Lead = 45;
constexpr int Case = 46;
constexpr int StandsOut = 47;
constexpr int Opens = 48;
constexpr int Part = 49;
constexpr int Repeated = 50;
constexpr int Before = 51;
constexpr int BeforeStandsOut = 52;
constexpr int BeforeRarity = 53;
constexpr int After = 54;
constexpr int AfterStandsOut = 55;
constexpr int AfterRarity = 56;
constexpr int Words = 57;
constexpr int Capitals = 58;
constexpr int Unlisted = 59;
constexpr int Shorthand = 60;
constexpr int Elsewhere = 61;
constexpr int LineInformality = 62;
constexpr int Level0 = 63;
constexpr int Level1 = 64;
constexpr int Level2 = 65;
constexpr int Level3 = 66;
constexpr int Level4 = 67;
constexpr int Foreign = 68;
constexpr int Operators = 69;
constexpr int BeforeSign = 70;
constexpr int AfterSign = 71;
constexpr int Tidy = 72;
constexpr int FitBefore = 73;
constexpr int FitAfter = 74;
constexpr int KeptFit = 75;
constexpr int UnknownFit = 76;
constexpr int NetworkFit = 77;
constexpr int BeforeCapitalised = 78;
constexpr int AfterCapitalised = 79;
constexpr int GlossShare = 80;
constexpr int Gloss = 81;
constexpr int GlossKept = 82;
constexpr int Named = 83;
constexpr int TargetGloss = 84;
constexpr int TargetNamed = 85;
constexpr int BeforeGloss = 86;
constexpr int AfterGloss = 87;
constexpr int NearForeign = 88;
constexpr int NearUnseen = 89;
constexpr int Edits = 90;
constexpr int Stem = 91;
constexpr int RarerGain = 92;
}
constexpr int32_t kMaxFeature = 1000;

// src/rank/likeness.ts
namespace Likeness {
constexpr int Length = 0;
constexpr int LengthGain = 1;
constexpr int CommonPrefix = 2;
constexpr int CommonSuffix = 3;
constexpr int SameLetters = 4;
constexpr int Subsequence = 5;
}
constexpr int32_t kMostEdits = 3;

// src/rank/describe.ts
constexpr int32_t kLevelFeatures = 5;
constexpr int32_t kLongestEnding = 4;
constexpr int32_t kMostWords = 30;
constexpr int32_t kRepeatReach = 12;
constexpr int32_t kShortestStem = 4;

// src/rank/margin.ts
constexpr int32_t kMaxMargin = 4194304;

// src/rank/trees.ts
constexpr int32_t kMaxTrees = 65536;
constexpr int32_t kTreeDepth = 6;
constexpr int32_t kTreeLeaves = 64;

// src/rank/tree-ranker.ts
constexpr int32_t kMostRanked = 4;
constexpr int32_t kSurestBase = 393216;

// src/decode/noise.ts
constexpr int32_t kMostEvidence = 393216;

// src/decode/lattice.ts
constexpr int32_t kMaxEdgeCost = 536870912;
constexpr int32_t kMostStates = 24;
constexpr int64_t kNoPath = 1125899906842624;
constexpr int32_t kStateBeam = 786432;

// src/decode/posteriors.ts
constexpr int32_t kHopeless = 1048576;

// src/decode/batch-decoder.ts
constexpr int32_t kFields = 7;
namespace Field {
constexpr int Text = 0;
constexpr int Start = 1;
constexpr int End = 2;
constexpr int Target = 3;
constexpr int Second = 4;
constexpr int Kind = 5;
constexpr int Margin = 6;
}
constexpr int32_t kRowFields = 100;

}
