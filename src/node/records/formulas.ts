/** What a spreadsheet takes for the start of a formula. */
const SIGN = /^\s*[=+\-@]/;
/** Lists start with "-" and replies with "@", so after those it takes a call, or a cell and an operator. */
const FORMULA = /^\s*([=+]|[-@]+([\w.]*\(|\$?[A-Z]{1,3}\$?\d+\s*[-+*/&^:]))/;

export const isFormula = (cell: string): boolean => FORMULA.test(cell);

/** A formula is left as it is, and so is a cell that would become one. */
export function mayChangeCell(original: string, text: string): boolean {
  return !isFormula(original) && !isFormula(text) && (SIGN.test(original) || !SIGN.test(text));
}
