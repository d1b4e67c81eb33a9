import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} language The code of the language, for screen readers.
 * @property {string} model The path of its file.
 * @property {string} example What the page shows first.
 * @property {string} mended What the example must become. A test holds each model to it.
 */

/** @param {string} path */
const inClone = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const CHAT = {
  language: "en",
  example: `Thx for the mesage! Idk if I can come tmrw, but pls call me b4 u leave.
Ask @jo_92 abt the tickets. I dont think she recieved them.`,
  mended: `Thanks for the message! I don't know if I can come tomorrow, but please call me before you leave.
Ask @jo_92 about the tickets. I don't think she received them.`,
};

/**
 * The page's menu. The first entry is the default.
 * @type {Entry[]}
 */
export const MENU = [
  { label: "Small English", model: inClone("models/english-small.lh"), ...CHAT },
  { label: "English", model: inClone("models/english.lh"), ...CHAT },
];
