// Finds and ranks for the site's search box, which is assets/search.js.

import MiniSearch, { type SearchOptions } from "minisearch";
import { indexWords, queryWords } from "./words.ts";

/** As report/search.py writes it. */
type Destination = [title: string, page: string, address: string, text: string, isCard: boolean];

interface Hit {
  title: string;
  page: string;
  address: string;
  isCard: boolean;
  /** The indexed words that matched. */
  terms: string[];
  excerpt(): string;
}

interface Found {
  hits: Hit[];
  /** Nothing matched as typed, and these match a near spelling. */
  isNear: boolean;
}

const WORDS_BEFORE = 7;
const EXCERPT_WORDS = 22;
const AS_TYPED: SearchOptions = {
  tokenize: queryWords,
  combineWith: "AND",
  prefix: true,
  boost: { title: 3 },
  // Length counts in full, so a short section on a word beats a long prompt that repeats it.
  bm25: { k: 1.2, b: 1, d: 0 },
};
// A code that differs by one character is another code, and not a misspelling.
const NEAR: SearchOptions = { fuzzy: (word) => /^\p{L}{5,}$/u.test(word) && 0.2 };

/** Returns the search: pages come before cards, and the whole phrase before scattered words. */
function finderOf(destinations: Destination[]): (query: string) => Found {
  const documents = destinations.map(([title, page, address, text, isCard], id) => {
    // An identifier such as tax_treatment_drift is found by its words, but ranks below the phrase.
    const prose = `${title} ${text}`.replace(/(?<=\p{L})_(?=\p{L})/gu, "");
    const running = ` ${queryWords(prose).join(" ")}`;
    return { id, title, page, address, text, isCard, running };
  });
  const index = new MiniSearch({
    fields: ["title", "text"],
    tokenize: indexWords,
    searchOptions: AS_TYPED,
  });
  index.addAll(documents);

  return (query) => {
    const words = queryWords(query);
    const exact = index.search(query);
    const results = exact.length ? exact : index.search(query, NEAR);
    const hits = results.flatMap(({ id, terms }) => {
      const found = documents[id];
      if (!found) return [];
      const hasPhrase = found.running.includes(` ${words.join(" ")}`);
      // Pages that only mention a card's id must not come before the card itself.
      const isNamed = found.isCard && queryWords(found.title).join("") === words.join("");
      const tier = isNamed ? 0 : (found.isCard ? 3 : 1) + (hasPhrase ? 0 : 1);
      return [{ ...found, terms, tier, excerpt: () => excerptOf(found.text, terms) }];
    });
    // The sort is stable, so MiniSearch's order holds within a tier.
    return { hits: hits.sort((a, b) => a.tier - b.tier), isNear: !exact.length };
  };
}

/** The stretch of the text that starts with most of the terms close together. */
function excerptOf(text: string, terms: string[]): string {
  const words = text.split(" ");
  const matched = words.map((word) => indexWords(word).filter((each) => terms.includes(each)));
  const richness = matched.map((own, at) =>
    own.length ? new Set(matched.slice(at, at + terms.length + 1).flat()).size : 0,
  );
  const best = richness.indexOf(richness.reduce((a, b) => Math.max(a, b), 0));
  const start = Math.max(0, best - WORDS_BEFORE);
  const end = start + EXCERPT_WORDS;
  return `${start ? "…" : ""}${words.slice(start, end).join(" ")}${end < words.length ? "…" : ""}`;
}

Object.assign(window, { finderOf });
