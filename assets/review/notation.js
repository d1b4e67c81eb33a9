// How an answer is written, in its row's box and in the overrides file: "black | block".

/** As Longhand reads a cell of the file. */
export const tidy = (text) => text.normalize("NFC").replace(/[‘’ʼ]/g, "'").replace(/\s+/g, " ").trim();

export const formatAnswer = (answer) => answer.join(" | ");

export const parseAnswer = (text) => [...new Set(text.split("|").map(tidy).filter(Boolean))];
