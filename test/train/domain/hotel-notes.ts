import { Random } from "../../../src/random.js";

/** The spellings of each word or phrase, as often as they are repeated here. */
const SPELLINGS = new Map([
  ["reservation", ["reserv", "reserv", "reserv", "reserv", "reservation"]],
  ["housekeeping", ["hskpg", "hskpg", "housekeeping"]],
  ["front desk", ["f/d", "f/d", "f/desk", "fd", "front desk"]],
  ["manager", ["mgr", "manager"]],
  ["towels", ["towels", "towels", "towels", "towels", "towels", "towels", "towles"]],
  ["black", ["blk", "blk", "black"]],
  ["block", ["blk", "blk", "block"]],
  ["breakfast", ["bkfst"]],
  ["and", ["&", "and"]],
]);

const PATTERNS = [
  "guest {cancelled|changed|confirmed|extended} {reservation} for {monday|friday|tonight|sunday}",
  "{housekeeping} {cleaned|checked|stocked} {suite|lobby|kitchen|balcony} {and} {hall|stairs|office}",
  "{keys|parcel|wallet|passport} left at {front desk} {today|overnight|again|yesterday}",
  "{called|paged|told} duty {manager} about {noise|smoke|parking|billing|heating}",
  "{bring|needs|wants} {extra|fresh|clean} {towels} in {suite|gym|pool|sauna}",
  "{window|mirror|shelf|railing} {secured|resecured|unsecured|secured} by {porter|contractor} in B4",
  "{guest|driver|chef} {ordered|wants|spilled} {black} {coffee|tea|pepper|olives}",
  "{lift|boiler|drain} {faulty|noisy|repaired} in {east|west|north|staff} {block} {again|today|overnight}",
  "{served|booked|missed} {early|late|cooked} {breakfast} with {eggs|toast|coffee|juice}",
  "{reset|tested|moved} the zentrix {panel|reader|printer} at 40/80",
];

/** Notes from an invented hotel, whose shorthand is known because it was put there. */
export function hotelNotes(count = 1500, spellings: ReadonlyMap<string, string[]> = SPELLINGS): string[] {
  const random = new Random(7);
  const pick = (choices: readonly string[]): string => choices[random.below(choices.length)];
  return Array.from({ length: count }, () =>
    pick(PATTERNS).replace(/\{(.*?)\}/g, (_, slot: string) => pick(spellings.get(slot) ?? slot.split("|"))),
  );
}

/** Such notes with every word spelt out. */
export const speltNotes = (count: number): string[] => hotelNotes(count, new Map());
