import type { Passage } from "../../candidates/passage.js";
import type { Tables } from "../../candidates/tables.js";
import { Evidence, Fact, RARITY_PER_NAT, SCORE_PER_NAT } from "../../model/facts.js";
import { UNKNOWN } from "../../model/word-ids.js";
import { TokenClass } from "../../text/token.js";
import type { Option } from "../ranker.js";
import { describe } from "./describe.js";
import { Feature } from "./features.js";
import { Line } from "./line.js";
import type { Format1Ranker } from "./ranker.js";

/** The score of an option for all of `passage`, in an imagined informal line that favours it by one nat. */
export function scoreOutOfContext(
  ranker: Format1Ranker,
  tables: Tables,
  passage: Passage,
  option: Option,
): number {
  const { lexicon, lm } = tables;
  const candidate = ranker.candidateOf(option);
  const features = describe({ ...tables, lm: undefined }, new Line(passage, lexicon), candidate);
  if (lm) {
    const kept = lexicon.fact(lm.knows(candidate.source) ? candidate.source : UNKNOWN, Fact.Rarity);
    const commoner = ((kept - features[Feature.TargetRarity]) * SCORE_PER_NAT) / RARITY_PER_NAT;
    features[Feature.ContextGain] = SCORE_PER_NAT;
    features[Feature.OnwardGain] = SCORE_PER_NAT / 2;
    features[Feature.OwnGain] = commoner + features[Feature.OnwardGain];
    features[Feature.Gain] = commoner + features[Feature.ContextGain];
  }
  features[Feature.Before] = features[Feature.After] = TokenClass.Word;
  features[Feature.LineWords] = 12;
  features[Feature.LineUnlisted] = features[Feature.LineInformality] = 8;
  features[Feature.LineShorthand] = 1;
  return ranker.scorer.score(features, candidate.evidence[Evidence.Flags]);
}
