import type { Passage } from "../candidates/passage.js";
import type { Proposer } from "../candidates/proposer.js";
import { kindIndex } from "../candidates/reading.js";
import type { Tables } from "../candidates/tables.js";
import { isShorthand } from "../candidates/traits.js";
import { addLogs, either, NEVER, toCost } from "../model/cost.js";
import { KIND_INDEX } from "../model/edit-kind.js";
import { Fact, Listing } from "../model/facts.js";
import { UNKNOWN } from "../model/word-ids.js";
import type { Option } from "../rank/ranker.js";
import { isWordLike, LetterCase, TokenClass } from "../text/token.js";
import { Chain, type Link } from "./chain.js";
import { type Claim, Ground, type Offer, setMargins } from "./claim.js";
import { Genre } from "./genre.js";
import { Mender } from "./mender.js";
import { Neighbours } from "./neighbours.js";
import { type Place, Places } from "./places.js";
import { EntryField, EntryFlag, type LayerTable, NO_ENTRY, SenseField } from "./table.js";

/** The cost of an average form of a pack, in that trade's notes. */
export const FORM_RARITY = toCost(8.5);
/** A pack's reading of a word whose capitals set it apart, and again if they make a known name of it. */
export const CAPITALS_COST = toCost(3);
export const KNOWN_NAME_COST = toCost(5);
/** With these log-odds a line is taken for a note. */
export const SURELY_TERSE = toCost(4);
/** A form with a reading this likely speaks for that reading's topic. */
export const SURE_SENSE = toCost(0.25);

/** Reads a passage by a layer, after the model has ranked its own options. */
export class Layer {
  private readonly places: Places;
  private readonly mender: Mender;
  private readonly chain: Chain;
  private readonly neighbours: Neighbours;
  /** Whether the passage has a word in small letters, beside which capitals say something. */
  private hasSmall = false;

  constructor(
    readonly table: LayerTable,
    private readonly tables: Tables,
    private readonly proposer: Proposer,
  ) {
    this.places = new Places(table, tables.lexicon);
    this.mender = new Mender(table, tables);
    this.chain = new Chain(table, tables);
    this.neighbours = new Neighbours(table, tables.lexicon);
  }

  /** The places that the layer reads, in order. The options that it rules out or takes over end up not live. */
  claim(passage: Passage, options: readonly Option[]): Claim[] {
    const places = this.places.of(passage);
    const optionsAt = passage.tokens.map((): Option[] => []);
    for (const option of options) if (option.live) optionsAt[option.first].push(option);
    this.spareRight(places, optionsAt);
    const genre = this.genreOf(passage, places);
    if (this.table.isPack && genre.terseWithout(NO_ENTRY) >= SURELY_TERSE) this.spareWords(passage, options);
    this.hasSmall = passage.tokens.some(
      (token) => token.class === TokenClass.Word && token.case === LetterCase.Lower && token.key[0] >= "a",
    );

    const claims: (Claim | undefined)[] = [];
    let merged = 0;
    for (const place of places) {
      const rivals = optionsAt[place.first].filter(({ live }) => live);
      for (const { first, end, margin } of rivals)
        if (end > first + 1 && margin > 0) merged = Math.max(merged, end);
      if (this.table.isForm(place.entry)) claims.push(this.readForm(passage, place, rivals, genre));
      else claims.push(place.first < merged ? undefined : this.mend(passage, place, rivals, genre));
    }
    const made = claims.filter((claim) => claim !== undefined);
    const isTaken = passage.tokens.map(() => false);
    for (const { place } of made) isTaken.fill(true, place.first, place.end);
    for (const option of options)
      if (isTaken.slice(option.first, option.end).includes(true)) option.live = false;

    for (let first = 0, end = 1; first < places.length; first = end++) {
      if (!claims[first]) continue;
      while (claims[end]) end++;
      const before = this.neighbours.before(passage, places[first - 1], optionsAt);
      const run = claims.slice(first, end).map((claim) => (claim as Claim).offers);
      this.chain.weigh(before, run, this.neighbours.after(passage, places[end], optionsAt));
    }
    for (const { offers } of made) setMargins(offers);
    return made;
  }

  /** Rules out each option whose words are all right as they stand. */
  private spareRight(places: readonly Place[], optionsAt: readonly Option[][]): void {
    const isRight = optionsAt.map(() => false);
    for (const { first, end, entry } of places)
      if (this.table.has(entry, EntryFlag.Right)) isRight.fill(true, first, end);
    for (const option of optionsAt.flat())
      if (!isRight.slice(option.first, option.end).includes(false)) option.live = false;
  }

  /**
   * Among shorthand that it cannot read, the model has no context by which to doubt an ordinary word. Nor are a
   * trade's initials those of chat.
   */
  private spareWords({ ids }: Passage, options: readonly Option[]): void {
    const { lexicon } = this.tables;
    for (const option of options) {
      const id = ids[option.first];
      const isWord = lexicon.fact(id, Fact.Listing) === Listing.Word && !isShorthand(lexicon, id);
      if ((isWord && option.end === option.first + 1) || kindIndex(option.reading) === KIND_INDEX.acronym)
        option.live = false;
    }
  }

  private genreOf(passage: Passage, places: readonly Place[]): Genre {
    const { table } = this;
    const genre = new Genre(table, this.tables.lexicon);
    for (const place of table.isPack ? places : []) {
      const { entry, first } = place;
      if (entry === NO_ENTRY && !isWordLike(passage.tokens[first])) continue;
      genre.hearStyle({ id: passage.ids[first], entry, ending: NO_ENTRY });
      const sense = table.field(entry, EntryField.FirstSense);
      if (!table.isForm(entry)) genre.hearTopic(entry);
      else if (table.sense(sense, SenseField.Cost) <= SURE_SENSE)
        genre.hearTopic(table.sense(sense, SenseField.Entry));
    }
    return genre;
  }

  /** A user's form has its listed readings alone. A pack's may also be ordinary text, which the model reads. */
  private readForm(passage: Passage, place: Place, rivals: readonly Option[], genre: Genre): Claim {
    const { table } = this;
    const { entry } = place;
    const isClosed = table.has(entry, EntryFlag.Own);
    const ordinary = isClosed
      ? NEVER
      : table.field(entry, EntryField.Rarity) -
        FORM_RARITY +
        genre.terseWithout(entry) -
        this.capitalsCost(passage, place);
    const offers = [this.keeping(passage, place, ordinary)];
    for (
      let at = table.field(entry, EntryField.FirstSense);
      at < table.field(entry + 1, EntryField.FirstSense);
      at++
    ) {
      const reading = table.sense(at, SenseField.Entry);
      const cost = table.sense(at, SenseField.Cost) + genre.topicCost(reading);
      if (reading === entry) offers[0].cost = either(offers[0].cost, cost);
      else offers.push(this.offerOf(reading, table.sense(at, SenseField.Kind), cost));
    }
    for (const rival of isClosed ? [] : rivals)
      if (rival.margin > 0 && covers(passage, rival, place))
        this.addRival(offers, rival, ordinary - rival.score);
    return { place, ground: isClosed ? Ground.Readings : Ground.Glossary, offers };
  }

  /** An unlisted word may be a typo for one of the layer's. */
  private mend(passage: Passage, place: Place, rivals: readonly Option[], genre: Genre): Claim | undefined {
    const { table } = this;
    const token = passage.tokens[place.first];
    if (token.class !== TokenClass.Word || place.from !== token.start || place.to !== token.end)
      return undefined;
    if (table.has(place.entry, EntryFlag.Right)) return undefined;
    if (this.tables.lexicon.fact(passage.ids[place.first], Fact.Listing) !== Listing.None) return undefined;
    const mendings = this.mender.mendingsOf(this.proposer.formOf(token.key));
    if (mendings.length === 0) return undefined;
    const unlikeNote = addLogs(0, -genre.terseWithout(place.entry)) + this.capitalsCost(passage, place);
    const isProse = genre.terseWithout(place.entry) < 0;
    const offers = [this.keeping(passage, place, 0)];
    for (const { entry, cost } of mendings) {
      const isOwn = table.has(entry, EntryFlag.Own);
      if (!isOwn && (token.case === LetterCase.Mixed || isProse || cost + unlikeNote > 0)) continue;
      const isPhrase = table.field(entry, EntryField.First) !== entry;
      const kind = isPhrase ? KIND_INDEX.split : KIND_INDEX.spelling;
      offers.push(this.offerOf(entry, kind, isOwn ? cost : cost + unlikeNote));
    }
    if (offers.length === 1) return undefined;
    // The ranker's odds are held short, and a mending's are not, so a rival that it accepts gets its own back.
    for (const rival of rivals) {
      const odds = rival.score > 0 ? Math.max(rival.score, rival.prior) : rival.score;
      if (covers(passage, rival, place)) this.addRival(offers, rival, -odds);
    }
    return { place, ground: Ground.Typo, offers };
  }

  private capitalsCost({ tokens, ids }: Passage, { first }: Place): number {
    const letterCase = tokens[first].case;
    const opens = first === 0 || tokens[first - 1].class === TokenClass.Stop;
    if (!this.hasSmall || letterCase === LetterCase.Lower || (letterCase === LetterCase.Title && opens))
      return 0;
    const isName = this.tables.lexicon.fact(ids[first], Fact.Listing) === Listing.Name;
    return CAPITALS_COST + (isName && letterCase === LetterCase.Title ? KNOWN_NAME_COST : 0);
  }

  private keeping(passage: Passage, place: Place, cost: number): Offer {
    const word = this.neighbours.written(passage, place);
    return offer(word, word, cost, UNKNOWN, UNKNOWN, 0);
  }

  private offerOf(entry: number, kind: number, cost: number): Offer {
    const { table, neighbours } = this;
    const first = neighbours.ofEntry(table.field(entry, EntryField.First));
    const last = neighbours.ofEntry(table.field(entry, EntryField.Last));
    return offer(first, last, cost, this.tables.lexicon.size + entry, UNKNOWN, kind);
  }

  /** A reading that both give counts once. */
  private addRival(offers: Offer[], rival: Option, cost: number): void {
    const { reading } = rival;
    const [first, last] = this.neighbours.endsOf(rival);
    const same = offers.find(
      (other, index) =>
        index > 0 &&
        first.entry !== NO_ENTRY &&
        other.first.entry === first.entry &&
        other.last.entry === last.entry,
    );
    if (same) same.cost = either(same.cost, cost);
    else offers.push(offer(first, last, cost, reading.target, reading.second, kindIndex(reading)));
  }
}

function offer(
  first: Link["first"],
  last: Link["last"],
  cost: number,
  target: number,
  second: number,
  kind: number,
): Offer {
  return { first, last, cost, forward: 0, backward: 0, target, second, kind, margin: 0 };
}

function covers({ tokens }: Passage, { first, end }: Option, { from, to }: Place): boolean {
  return tokens[first].start === from && tokens[end - 1].end === to;
}
