// On the board: edit a packet, and have the real parser and rules decide it again.

import type { Decided, EditedPacket } from "../runtime/calls.ts";
import { messageOf } from "../runtime/channel.ts";
import { button, type Child, counted, fill, h, menu, sentence } from "../runtime/dom.ts";
import { Engine } from "../runtime/engine.ts";
import { answerView } from "./answer.ts";
import { modelForm, post } from "./model.ts";

/** Shows what `action` makes in `place`, with the progress until then, or else why it failed. */
export type Show = (
  place: HTMLElement,
  action: (engine: Engine) => Promise<Child>,
) => Promise<void>;

let waitingIn: HTMLElement | undefined;
const engine = new Engine((words, share) => {
  const far = share === undefined ? "" : ` ${Math.round(share * 100)}%`;
  if (waitingIn) fill(waitingIn, h("p", { className: "remark" }, `${words}…${far}`));
}, post);

const show: Show = async (place, action) => {
  waitingIn = place;
  place.ariaBusy = "true";
  const failure = (error: unknown) => h("p", { className: "why" }, sentence(messageOf(error)));
  const made = await action(engine).catch(failure);
  if (waitingIn === place) waitingIn = undefined;
  fill(place, made).ariaBusy = null;
};

/** `root` carries the packet and the register's states: see board/packets.py. */
function editPacket(root: HTMLElement) {
  const original: EditedPacket["original"] = JSON.parse(root.dataset.packet ?? "");
  const states: string[] = JSON.parse(root.dataset.states ?? "");
  const text = h("textarea", { ariaLabel: "The packet", spellcheck: false, wrap: "off", rows: 22 });
  const register = menu(
    states.map((state) => [state, state.replaceAll("_", " ")]),
    original.register_state,
    {},
  );
  text.defaultValue = original.text;
  const asShown = text.value; // A text area has its own line ends.
  const edited = (): EditedPacket => ({
    original,
    text: text.value === asShown ? original.text : text.value,
    registerState: register.value,
  });
  const outcome = h("div", { className: "outcome", role: "status" });
  const decide = () =>
    show(outcome, async (python) => {
      const { value, readerFailure } = await python.call("decide", edited(), "Deciding");
      return decidedView(value, readerFailure);
    });
  const undo = () => {
    [text.value, register.value] = [original.text, original.register_state];
    outdate();
  };
  const model = modelForm(edited, show);
  const outdate = () => {
    fill(outcome);
    model.withdrawEstimate();
  };
  text.oninput = register.oninput = outdate;
  fill(
    root,
    text,
    h(
      "p",
      { className: "buttons" },
      button("Decide again", decide),
      button("Undo my edits", undo),
      h("label", null, "The register says ", register),
    ),
    outcome,
    model.element,
  );
  text.focus();
}

function decidedView({ answer, rule, lines, notesLeft }: Decided, readerFailure: string): Child {
  const where = lines.length ? ` See line${lines.length > 1 ? "s" : ""} ${lines.join(", ")}.` : "";
  const remark = (words: string) => h("p", { className: "remark" }, words);
  return [
    answerView(answer),
    remark(`Rule ${rule} decides.${where}`),
    notesLeft > 0 && remark(`${counted(notesLeft, "note")} left for a person to read.`),
    readerFailure && remark(`The notes were not read, since ${readerFailure}.`),
  ];
}

Object.assign(window, { editPacket });
