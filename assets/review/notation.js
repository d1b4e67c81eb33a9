// How an answer is written, in its row's box and in the overrides file: "black | block".

/** As Longhand reads a cell of the file. */
export const tidy = (text) => text.normalize("NFC").replace(/[‘’ʼ]/g, "'").replace(/\s+/g, " ").trim();

export const formatAnswer = (answer) => answer.join(" | ");

/** In the column `readings`, it takes back an earlier answer. */
export const NO_ANSWER = "?";

export const parseAnswer = (text) =>
  [...new Set(text.split("|").map(tidy))].filter((reading) => reading !== "" && reading !== NO_ANSWER);

export const isSame = (one, other) =>
  one.length === other.length && one.every((each) => other.includes(each));
