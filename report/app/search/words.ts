// How text is cut into words, so that a query finds a word however either side punctuates it.

/** Lower case, without accents or apostrophes: "Hôtel’s" becomes "hotels". */
export function folded(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{M}|['’‘ʼ]/gu, "")
    .toLowerCase();
}

const split = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** A code is one word, so "RM-5" and "rm5" are the same query. Other punctuation parts words. */
export function queryWords(text: string): string[] {
  return split(folded(text).replace(/(?<=\p{L})[\p{Pd}_](?=\p{N})/gu, ""));
}

/** A hyphenated word is indexed whole and in parts: "RM-5" under "rm5", "rm" and "5". */
export function indexWords(text: string): string[] {
  const plain = folded(text);
  const whole = queryWords(plain);
  const hyphenated = plain.match(/[\p{L}\p{N}]+(?:[\p{Pd}_][\p{L}\p{N}]+)+/gu) ?? [];
  const variants = hyphenated.flatMap((word) => {
    const parts = split(word);
    const asQueried = queryWords(word);
    return [...parts, parts.join("")].filter((variant) => !asQueried.includes(variant));
  });
  return [...whole, ...variants];
}
