// Written by scripts/shared-header.mjs from the TypeScript, which describes each name. Do not edit.
// clang-format off
#pragma once

#include "model/shared.h"

namespace longhand::layer {

// src/layer/table.ts
constexpr int32_t kEndingLetters = 2;
constexpr std::u16string_view kEndingMark = u" ";
constexpr int32_t kEntryFields = 12;
namespace EntryField {
constexpr int Flags = 0;
constexpr int Id = 1;
constexpr int First = 2;
constexpr int Last = 3;
constexpr int Ending = 4;
constexpr int FirstSense = 5;
constexpr int FirstPair = 6;
constexpr int Backoff = 7;
constexpr int EndingBackoff = 8;
constexpr int Rarity = 9;
constexpr int Terseness = 10;
constexpr int Topics = 11;
}
namespace EntryFlag {
constexpr int Right = 1;
constexpr int Own = 2;
constexpr int Opens = 4;
}
constexpr int32_t kLayerValues = 2;
namespace LayerValue {
constexpr int Topics = 0;
constexpr int Words = 1;
}
constexpr int32_t kMaxSenses = 64;
constexpr int32_t kMaxTopics = 32;
constexpr int32_t kNoEntry = 0;
constexpr std::u16string_view kNumberMark = u"<num>";
constexpr int32_t kSenseFields = 3;
constexpr int32_t kShortestInflected = 5;
namespace SenseField {
constexpr int Entry = 0;
constexpr int Cost = 1;
constexpr int Kind = 2;
}

// src/layer/places.ts
constexpr std::u16string_view kCodeJoiners = u"._\\=+*@:~^|";
constexpr int32_t kLongestIndex = 2;
constexpr int32_t kShortestPiece = 3;

// src/layer/neighbours.ts
constexpr std::u16string_view kEdgeKey = u".";
constexpr std::u16string_view kOne = u"1";

// src/layer/genre.ts
constexpr int32_t kMostProse = 524288;
constexpr int32_t kMostTerse = 262144;
constexpr int32_t kPlainestWord = 98304;
constexpr int32_t kTersePrior = 98304;

// src/layer/chain.ts
constexpr int32_t kEndingWeight = 6;
constexpr int32_t kGeneralWeight = 11;
constexpr int32_t kMostLift = 524288;

// src/layer/claim.ts
constexpr int32_t kGlossaryMargin = 19661;
namespace Ground {
constexpr int Readings = 0;
constexpr int Glossary = 1;
constexpr int Typo = 2;
}

// src/layer/mender.ts
constexpr int32_t kMenderCache = 65536;
constexpr int32_t kMendingBeam = 262144;
constexpr int32_t kMendingBudget = 300;
constexpr int32_t kMendingDoubt = 131072;
constexpr int32_t kMistypedCost = 163840;
constexpr int32_t kMostMendings = 4;
constexpr int32_t kNearCost = 655360;
constexpr int32_t kRarestWord = 720896;
constexpr int32_t kShortenedCost = 196608;
constexpr int32_t kShortestMended = 4;

// src/layer/layer.ts
constexpr int32_t kCapitalsCost = 196608;
constexpr int32_t kFormRarity = 557056;
constexpr int32_t kKnownNameCost = 327680;
constexpr int32_t kSurelyTerse = 262144;
constexpr int32_t kSureSense = 16384;

}
