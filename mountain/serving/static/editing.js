// With `serve --edit`: correct, approve and ban, and take any of them back.
import { answer, open, setPending, show } from "./bench.js";
import { button, element, find, onSubmit, submitOnEnter } from "./dom.js";
import { review, step } from "./review.js";
import { ask, latestOnly } from "./server.js";
import { writing } from "./texts.js";

const askForEdits = latestOnly("edits");
const wording = find("#wording");
const phrase = find("#phrase");
let shown = { source: null, text: "", model: null };
let edits = { files: {}, seen: null };
let listing = null;
// The edit that is being saved, if any.
let latest = null;

function report(className, words) {
  Object.assign(find("#outcome"), { className, textContent: words, hidden: !words });
}

function disableButtons(is) {
  for (const each of document.querySelectorAll("#edit button, #edits button")) each.disabled = is;
}

function labelButton() {
  find("#approve").textContent = wording.value === shown.text ? "Approve" : "Save";
}

// Enter works while the buttons are off. The same edit again is a double press; another waits.
async function edit(route, body, news) {
  const request = JSON.stringify([route, body]);
  while (latest) {
    if (request === latest.request) return false;
    await latest.done;
  }
  latest = { request, done: save(route, body, news) };
  return latest.done;
}

// Whether it was saved. Either way the page then shows the model as it is.
async function save(route, body, news) {
  disableButtons(true);
  setPending("Retraining…");
  report("", "");
  const reply = await ask(route, body);
  if (reply.error && reply.status !== 409) setPending("");
  else await show(find("#input").value);
  await listing;
  latest = null;
  disableButtons(false);
  if (reply.error) report("error", `Not saved: ${reply.error}`);
  else report("saved", news);
  return !reply.error;
}

async function approve() {
  const [source, text] = [shown.source, wording.value];
  await listing;
  const news = `Approved, and saved in ${edits.files.approved}.`;
  if ((await edit("approve", { source, text, seen: edits.seen }, news)) && shown.source === source) {
    if (wording.value === text) wording.value = shown.text;
    labelButton();
  }
}

async function ban() {
  const words = phrase.value.trim();
  const news = `Banned “${words}”, and saved in ${edits.files.banned}.`;
  if (!(await edit("ban", { phrase: words }, news))) return;
  phrase.value = "";
  if (` ${shown.text.toLowerCase()} `.includes(` ${words.toLowerCase()} `)) {
    report("warning", `${news} This text still has those words: a ban reaches neither values nor plain wordings.`);
  }
}

async function listEdits() {
  const reply = await askForEdits({ source: shown.source });
  if (!reply) return;
  if (reply.error) return report("error", reply.error);
  edits = reply;
  const row = (words, route, body) =>
    element("div", { className: "row" }, words, button("link", () => edit(route, body, "Taken back."), "Take back"));
  const approved = edits.approved.map(({ source, text }) =>
    row(Object.assign(button("link", () => open(source), text), writing), "approve", { source, text: null, seen: text }),
  );
  const banned = edits.banned.map((words) => row(element("bdi", {}, words), "unban", { phrase: words }));
  const under = (heading, rows) => (rows.length ? [element("h3", {}, heading), ...rows.reverse()] : []);
  find("#edits div").replaceChildren(
    ...under(`Approved, in ${edits.files.approved}`, approved),
    ...under(`Banned, in ${edits.files.banned}`, banned),
  );
  find("#edits").hidden = approved.length + banned.length === 0;
}

function follow() {
  if (!answer) return;
  const isSameInput = answer.source === shown.source;
  // What the author has typed for this input outlives a retraining.
  const isDraft = isSameInput && wording.value !== shown.text;
  if (answer.texts[0].text !== shown.text) phrase.value = "";
  if (shown.model && answer.model !== shown.model) review();
  shown = { source: answer.source, text: answer.texts[0].text, model: answer.model };
  Object.assign(wording, writing, isDraft ? {} : { value: shown.text });
  if (!isSameInput) report("", "");
  labelButton();
  listing = listEdits();
}

export async function start(isFirstVisit) {
  const first = find("#input").value;
  await review();
  const isUntouched = find("#input").value === first && wording.value === shown.text && !phrase.value;
  if (isFirstVisit && isUntouched && !latest) step(0);
}

document.addEventListener("answer", follow);
document.addEventListener("phrase", (event) => (phrase.value = event.detail));
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!selection.isCollapsed && selection.anchorNode?.parentElement?.closest(".text")) {
    phrase.value = selection.toString().trim();
  }
});
wording.addEventListener("input", labelButton);
submitOnEnter(wording);
submitOnEnter(phrase);
onSubmit("#correct", approve);
onSubmit("#ban", ban);
