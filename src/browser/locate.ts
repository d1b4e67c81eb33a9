import { invalidArgument, LonghandError } from "../errors.js";

/** The URL that an option gives, which may be relative to the page. */
export function urlOf(option: string, given: string): URL {
  const { document, location } = globalThis as {
    document?: { baseURI: string };
    location?: { href: string };
  };
  try {
    return new URL(given, document?.baseURI ?? location?.href);
  } catch {
    throw invalidArgument(option, "a URL", given);
  }
}

/** This finds a file where the package is served as it is. A bundler is not made to copy every model and pack. */
export function packageUrl(path: string, what: string, remedy: string): URL {
  const here: string | undefined = import.meta.url;
  if (/\/browser\/locate\.js(\?|$)/.test(here ?? "")) return new URL(`../../${path}`, here);
  throw new LonghandError(
    "IO",
    `a bundle holds no ${what}: serve longhand/${path} with the page, and ${remedy}`,
  );
}
