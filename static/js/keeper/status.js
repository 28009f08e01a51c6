// Whether everything is saved, and anything that needs the keeper's decision first.

import { html } from "./html.js";
import { refusals, troubles } from "./sync.js";
import { describe } from "./words.js";

const isSaved = (copy) => copy.revision !== null && !copy.waiting.length;

export function refusedStep({ id, copy }) {
  const refusal = refusals.get(id);
  return copy.waiting.find((step) => step.writer === refusal?.writer && step.number === refusal?.number);
}

export function sign(view) {
  const { id, copy } = view;
  const isStuck = copy.conflict || refusedStep(view) || troubles.has(id);
  const [kind, text] = isSaved(copy) ? ["saved", "Saved"] : isStuck ? ["unsaved", "Not saved yet"] : ["saving", "Saving…"];
  return html`<p id="sign" class="sign ${kind} screen-only">${text}</p>`;
}

function choice({ card, copy }) {
  const { key, theirs } = copy.conflict;
  const { subject, say } = describe(card, key);
  return html`<form id="conflict" class="notice warning" data-action="choose">
    <p id="disputed" role="alert">Another tab or device disagrees about ${subject}. Which is right?</p>
    <p class="actions">
      <button name="keep" value="mine" aria-describedby="disputed">Entered here: ${say(card.fields[key])}</button>
      <button name="keep" value="theirs" aria-describedby="disputed">Entered there: ${say(theirs)}</button>
    </p>
  </form>`;
}

function refusal({ id, card }, step) {
  return html`<form id="refused" class="notice warning" data-action="dropRefused">
    <p role="alert">A change to ${describe(card, step.changes[0].key).subject} doesn’t fit the card as it now is. ${refusals.get(id).reason}</p>
    <button>Drop that change</button>
  </form>`;
}

export function problems(view) {
  const { id, copy, notice } = view;
  const step = refusedStep(view);
  const kept = isSaved(copy) ? "You can carry on scoring." : "Your entries are kept on this phone until they can be saved.";
  return html`<div class="problems screen-only">
    <div>${copy.conflict ? choice(view) : step && refusal(view, step)}</div>
    <div>${notice && html`<p class="notice warning" role="alert">${notice}</p>`}</div>
    <div role="status">${troubles.has(id) && html`<p class="note">${troubles.get(id)} ${kept}</p>`}</div>
  </div>`;
}
