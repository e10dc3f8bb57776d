"use strict";

const ALTERNATIVES = 5;
const find = (selector) => document.querySelector(selector);

// Strings are appended as text nodes, so a user's text is never read as HTML.
function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

// Steps of the golden angle keep any number of neighbouring colours apart.
function mark(words, place) {
  const node = element("mark", words);
  node.style.setProperty("--hue", (205 + place * 137.5) % 360);
  return node;
}

function markedText(result, labels) {
  // The server counts code points, where a JavaScript string counts UTF-16 units.
  const characters = Array.from(result.text);
  const pieces = [];
  let done = 0;
  for (const mention of [...result.mentions].sort((a, b) => a.start - b.start)) {
    const start = Math.max(mention.start, done);
    if (start >= mention.end) continue;
    const node = mark(characters.slice(start, mention.end).join(""), labels.indexOf(label(mention)));
    node.title = label(mention);
    pieces.push(characters.slice(done, start).join(""), node);
    done = mention.end;
  }
  return [...pieces, characters.slice(done).join("")];
}

function label({ slot, value, group }) {
  return (group ? `${group}. ` : "") + (value === null ? slot : `${slot}[${value}]`);
}

function factRow(result, fact, labels) {
  // Facts that share their words, as the two ends of a range do, share the colour of the first.
  const place = ({ start }) => labels.indexOf(label(result.mentions.find((each) => each.start === start)));
  const words = result.mentions
    .filter((mention) => label(mention) === fact)
    .flatMap((mention) => [mark(mention.words, place(mention)), " "]);
  return element("tr", element("td", fact), element("td", ...words));
}

function show(result) {
  const voiced = new Set(result.mentions.map(label));
  const labels = [...new Set([result, ...result.alternatives].flatMap((each) => each.mentions.map(label)))];
  find("#text").replaceChildren(...markedText(result, labels));
  find("#warnings").replaceChildren(
    ...result.warnings.map((warning) => Object.assign(element("p", warning), { className: "warning" })),
  );
  find("#facts tbody").replaceChildren(...[...voiced].map((fact) => factRow(result, fact, labels)));
  find("#facts").hidden = voiced.size === 0;
  find("#alternatives ol").replaceChildren(
    ...result.alternatives.map((alternative) => element("li", ...markedText(alternative, labels))),
  );
  find("#alternatives").hidden = result.alternatives.length === 0;
  find("#result").hidden = false;
  find("#error").hidden = true;
}

function showError(message) {
  find("#error").textContent = message;
  find("#error").hidden = false;
  find("#result").hidden = find("#alternatives").hidden = true;
}

let pending = new AbortController();

async function generate() {
  pending.abort();
  const { signal } = (pending = new AbortController());
  let reply;
  try {
    const response = await fetch("generate", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ input: find("#input").value, nbest: ALTERNATIVES + 1 }),
      signal,
    });
    reply = await response.json();
  } catch {
    reply = { error: "The server did not answer. Is it still running?" };
  }
  if (signal.aborted) return;
  if (reply.error) showError(reply.error);
  else show(reply);
}

find("#form").addEventListener("submit", (event) => {
  event.preventDefault();
  generate();
});
find("#input").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    generate();
  }
});
for (const example of document.querySelectorAll(".example")) {
  example.addEventListener("click", () => {
    find("#input").value = example.textContent;
    generate();
  });
}
if (find("#input").value) generate();
