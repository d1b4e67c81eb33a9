import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Entry
 * @property {string} label
 * @property {string} language The code of the language, for screen readers.
 * @property {string} model The path of its file.
 * @property {string} [domain] The folder of a trade's pack, which is laid over the model.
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
  {
    label: "Support notes",
    language: "en",
    model: inClone("models/english-small.lh"),
    domain: inClone("domains/support"),
    example: `Cust cld to conf pmt on acct.
Adv cust that the bal is due tmrw, will f/u by eml.`,
    mended: `Customer called to confirm payment on account.
Advised customer that the balance is due tomorrow, will follow up by email.`,
  },
  {
    label: "Maintenance notes",
    language: "en",
    model: inClone("models/english-small.lh"),
    domain: inClone("domains/maintenance"),
    example: `Repl l/h hyd cyl, lkg at the seal.
Eng mtg brkt is crkd, and the oil lvl is low.`,
    mended: `Replace left hand hydraulic cylinder, leaking at the seal.
Engine mounting bracket is cracked, and the oil level is low.`,
  },
  {
    label: "Español",
    language: "es",
    model: inClone("languages/es/model.lh"),
    example: `Tambien quiero ir manana, pero no se a q hora sales.
Esta noche mi madre esta en casa.`,
    mended: `También quiero ir mañana, pero no sé a qué hora sales.
Esta noche mi madre está en casa.`,
  },
  {
    label: "Deutsch",
    language: "de",
    model: inClone("languages/de/model.lh"),
    example: `Ich hab heut nix gemacht, vllt komm ich morgen.
Das ist fuer dich, viele gruesse!`,
    mended: `Ich habe heute nichts gemacht, vielleicht komme ich morgen.
Das ist für dich, viele Grüße!`,
  },
  {
    label: "Português",
    language: "pt",
    model: inClone("languages/pt/model.lh"),
    example: `Vc nao vem hj? Tbm quero ir amanha.
Ele e muito legal, mas ta cansado.`,
    mended: `Você não vem hoje? Também quero ir amanhã.
Ele é muito legal, mas está cansado.`,
  },
  {
    label: "Bahasa Indonesia",
    language: "id",
    model: inClone("languages/id/model.lh"),
    example: `Aku gak tau knp dia blm dateng.
Anak2 yg lain sdh pulang.`,
    mended: `Aku tidak tahu kenapa dia belum datang.
Anak-anak yang lain sudah pulang.`,
  },
];
