const MOST_RESULTS = 60, MOST_ON_A_PAGE = 3, QUOTED = 240;

// The text and the query go through the same changes, so British and American
// spellings meet. The result need not be a word.
const SPELLINGS = [
  [/z/g, "s"], [/(?<=\w{3})our/g, "or"], [/ll/g, "l"], [/tre(?=s?\b)/g, "ter"],
  [/ence(?=s?\b)/g, "ense"], [/gramme/g, "gram"], [/judgem/g, "judgm"], [/\bgrey/g, "gray"],
];

function folded(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const spaced = plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  const respelt = SPELLINGS.reduce((done, [from, to]) => done.replace(from, to), spaced);
  return respelt.replace(/(?<=\w{3})s\b/g, "");
}

// Without spaces, "pre-processing" is "preprocessing".
const joined = (words) => words.replaceAll(" ", "");

// How well a passage answers the query: 0 for not at all, and most for its definition.
function relevance(passage, query) {
  const text = ` ${folded(passage.text)}`;
  const hasPhrase = (within) =>
    ` ${within}`.includes(` ${query}`) || (query.length > 7 && joined(within).includes(joined(query)));
  if (!hasPhrase(text)) return Number(query.split(" ").every((word) => text.includes(` ${word}`)));
  // "True positive rate (TPR)" is the name of both.
  const names = passage.names.flatMap((name) => name.split(/[(),]/)).map(folded);
  const isName = names.some((name) => joined(name) === joined(query));
  const rank = { term: 3, text: 2, heading: 1, code: 0 }[passage.kind];
  if (isName) return 30 + rank;
  return (names.some(hasPhrase) ? 20 : 10) + rank;
}

function quotation(text, query) {
  const wanted = query.split(" ");
  const parts = text.split(/([\p{L}\p{N}]+)/u);
  const matches = (part) => wanted.some((word) => folded(part).startsWith(word));
  const first = Math.max(parts.findIndex(matches) - 24, 0);
  const line = document.createElement("p");
  line.append(first ? "… " : "");
  for (const part of parts.slice(first)) {
    if (line.textContent.length > QUOTED) return line.append("…"), line;
    line.append(matches(part) ? Object.assign(document.createElement("mark"), { textContent: part }) : part);
  }
  return line;
}

function startSearch(pages) {
  const typed = new URLSearchParams(location.search).get("q") ?? "";
  document.querySelector(".fc-search input").value = typed;
  const query = folded(typed);
  if (!query) return;
  // A lesson comes before an exercise or a page of the manual that matches as well.
  const found = Object.entries(pages)
    .flatMap(([page, { title, passages }]) =>
      passages
        .map((passage) => ({ page, title, passage, score: relevance(passage, query) }))
        .filter(({ score }) => score)
        .sort((one, other) => other.score - one.score)
        .slice(0, MOST_ON_A_PAGE))
    .map((hit) => ({ ...hit, score: hit.score + (hit.page.startsWith("notebooks/") ? 2.5 : 0) }))
    .sort((one, other) => other.score - one.score);

  for (const { page, title, passage } of found.slice(0, MOST_RESULTS)) {
    const place = passage.kind === "term" ? passage.names[0] : passage.in;
    const link = Object.assign(document.createElement("a"), {
      href: `${page}.html#${passage.at}`,
      textContent: place === title ? title : `${place} — ${title}`,
    });
    const item = document.createElement("li");
    item.append(link, passage.kind === "heading" ? "" : quotation(passage.text, query));
    document.getElementById("search-results").append(item);
  }
  document.getElementById("search-count").textContent = found.length
    ? `The best matches for “${typed}”, with definitions first.`
    : `Nothing has “${typed}”. Try fewer words, or look in the glossary.`;
}
