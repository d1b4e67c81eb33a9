import { LonghandError } from "../../index.js";

export function chosenModel(argument: string | undefined, flag: string | undefined): string {
  if (argument !== undefined && flag !== undefined) {
    throw new LonghandError("USAGE", "name the model as the argument or with --model, not both");
  }
  return argument ?? flag ?? "builtin";
}
