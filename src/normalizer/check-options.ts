import { invalidArgument, LonghandError } from "../errors.js";

export function checkOptionNames(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw invalidArgument("options", "an object", options);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new LonghandError(
      "USAGE",
      `unknown option ${JSON.stringify(unknown)}; the options are ${names.join(", ")}`,
    );
  }
}

export const isText = (value: unknown): value is string => typeof value === "string" && value.trim() !== "";

export function toPaths(name: string, value: unknown): string[] {
  const paths = [value].flat();
  if (!paths.every(isText)) throw invalidArgument(name, "a path or an array of paths", value);
  return paths;
}
