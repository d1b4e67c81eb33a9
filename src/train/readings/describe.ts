import { Company } from "./company.js";
import { FORM_FEATURES, type FormView, READING_FEATURES, type ReadingView } from "./features.js";
import { type Match, propose, TOPICAL } from "./propose.js";
import type { Understanding } from "./understanding.js";
import { type Likeness, type Surroundings, sum, type Term, usesOf } from "./usage.js";

/** One thing that a form may stand for, with all that speaks for and against it. */
export interface Evidence extends Required<Match> {
  cosine: number;
  /** The share of the form's uses whose neighbours call for it. */
  called: number;
  /** In the order of FEATURE_NAMES. */
  features: Float32Array;
}

/** Only so many readings are described, which a rough merit chooses. */
const SHORTLIST = { word: 7, initials: 3, collocation: 2 };
/** Nor is one whose merit is so far behind the best, or so low. A language has far more forms to get through. */
const HOPELESS = { domain: { behind: 8, least: -28 }, language: { behind: 4.5, least: -19 } };
/** What a nat of the channel and a cosine of 1 are worth in that merit, and the cost of a match that no channel prices. */
const MERIT = { channel: 0.7, cosine: 10, unpriced: 5 };
const UNLIKE: Likeness = { cosine: 0, closer: 200, fit: 0, backFit: 0 };

const [OF_FORM, OF_READING] = [Object.values(FORM_FEATURES), Object.values(READING_FEATURES)];

function costOf({ mistyped, dropped, spelling, target }: Required<Match>): number {
  if (Number.isNaN(mistyped)) return MERIT.unpriced;
  return Math.min(mistyped, Number.isNaN(dropped) ? mistyped : dropped) + Number(spelling !== target);
}

/** The likeliest readings of a form, given the words that it looks like, each with its features. */
export function describe(
  form: Term,
  words: readonly Match[],
  { peers, likenessOf }: Surroundings,
  understanding: Understanding,
): Evidence[] {
  const { usage, general } = understanding;
  const routes = propose(form, words, understanding).sort((a, b) => costOf(a) - costOf(b));
  const ranked = routes
    .filter(({ target }, index) => routes.findIndex((route) => route.target === target) === index)
    .map((match) => {
      const { target } = match;
      const terms = understanding.witnesses(target, form.key);
      const likeness = terms.length > 0 ? likenessOf(terms) : UNLIKE;
      const topic = understanding.topicFit(target);
      const parts = target.split(" ");
      const openers = parts.length > 1 ? understanding.witnesses(parts[0], form.key) : [];
      const opener = openers.length > 0 ? likenessOf(openers) : UNLIKE;
      const rarity = sum(parts.map((word) => general.rarity(word))) - general.cohesion(target);
      const rate = sum(terms.map(usesOf)) / (usage.size + usage.cleanSize);
      const prior = Math.log(rate + Math.exp(TOPICAL.lift * (Math.min(topic, 2) - 1) - rarity));
      const { cosine } = terms.length > 0 ? likeness : opener;
      const merit = prior - MERIT.channel * costOf(match) + MERIT.cosine * cosine;
      const group = match.style in SHORTLIST ? match.style : "word";
      return { match, terms, likeness, opener, topic, parts, rarity, merit, group };
    })
    .sort((a, b) => b.merit - a.merit);
  const glosses = general.glossesOf(form.key);
  const { behind, least } = usage.isWholeLanguage ? HOPELESS.language : HOPELESS.domain;
  const chosen = Object.entries(SHORTLIST).flatMap(([name, most]) =>
    ranked
      .filter(({ group }) => group === name)
      .filter(
        ({ match, merit }, place, [best]) =>
          (place < most && merit >= Math.max(least, best.merit - behind)) ||
          glosses.includes(match.target) ||
          match.style === "variant",
      ),
  );

  if (chosen.length === 0) return [];

  const company = new Company(form, peers, understanding);
  const [own, ...fits] = company.fitsOf(chosen.map(({ match }) => match.target));
  const view: FormView = { form, key: form.key, understanding, usage, general, company, peers, own };
  const shared = OF_FORM.map(([, measure]) => Number(measure(view)));
  return chosen.map((reading, index) => {
    const { match, likeness, merit, group } = reading;
    const rival =
      ranked.find((other) => other !== reading && other.group === group)?.merit ?? merit - MERIT.cosine;
    const ways = routes.filter(({ target }) => target === match.target).length;
    const whole: ReadingView = { ...view, ...reading, ...match, fit: fits[index], lead: merit - rival, ways };
    const features = new Float32Array(OF_FORM.length + OF_READING.length);
    features.set(shared);
    for (let at = 0; at < OF_READING.length; at++)
      features[shared.length + at] = Number(OF_READING[at][1](whole));
    return { ...match, cosine: likeness.cosine, called: fits[index].share, features };
  });
}
