// What the reader must know now: what went wrong, and what to do about it.

import { button, type Child, counted, h, own, sentence } from "../runtime/dom.ts";
import type { Drop } from "./dropping.ts";
import type { Session } from "./session.ts";
import type { Keeping } from "./store.ts";
import { isEmpty } from "./work.ts";

const MOST_FAULTS_SHOWN = 10;
const DOWNLOAD_IT =
  "Nothing is lost while this tab stays open. Download the project before you leave.";
const NOT_KEPT: Partial<Record<Keeping, string>> = {
  full: `This browser's storage is full, so your work is not being saved. ${DOWNLOAD_IT}`,
  blocked: `This browser does not let the page save your work. ${DOWNLOAD_IT}`,
  taken: `Another tab has saved work since this one opened, so this tab saves none. ${DOWNLOAD_IT}`,
};

/** What the page has to say of the reader's last action. */
export interface Remarks {
  refused: Drop["refused"];
  failure: string;
  hasRestarted: boolean;
}

export function notices(session: Session, remarks: Remarks, isOnFiles: boolean): Child {
  const { work, trouble, store } = session;
  const again = button("Try again", () => session.change({}));
  const unread = (work.previews ?? []).filter(({ faults }) => faults.length);
  const faults = work.isStale ? [] : work.faults;
  return [
    trouble &&
      notice(
        "bad",
        `roommap is not running: ${trouble}. Your files and decisions are still here.`,
        [button("Try again", () => session.resume())],
      ),
    remarks.failure && notice("bad", sentence(`That could not be done: ${remarks.failure}`)),
    !isEmpty(work) && NOT_KEPT[store.state] && notice("bad", NOT_KEPT[store.state]),
    remarks.refused.map(([name, why]) =>
      notice("bad", [
        h("b", null, own(name)),
        ` was left out: ${why}${why.endsWith("?") ? "" : "."}`,
      ]),
    ),
    remarks.hasRestarted &&
      session.isBusy &&
      notice("", "More files came during the check, so it starts again with all of them."),
    faults.length > 0 &&
      notice("bad", [
        h(
          "b",
          null,
          work.hasFailed ? "These files cannot be checked yet." : "Some hotels were left out.",
        ),
        h(
          "ul",
          null,
          faults
            .slice(0, MOST_FAULTS_SHOWN)
            .map(({ source, message }) =>
              h("li", null, source ? [own(source), `: ${message}`] : sentence(message)),
            ),
          faults.length > MOST_FAULTS_SHOWN &&
            h("li", null, `and ${(faults.length - MOST_FAULTS_SHOWN).toLocaleString("en")} more`),
        ),
        "Under Files, add or remove a file, or correct how a table is read.",
      ]),
    !isOnFiles &&
      unread.length > 0 &&
      notice("warning", [
        `${counted(unread.length, "file")} could not be read in full: `,
        unread.map(({ name }, at) => [at > 0 && ", ", own(name)]),
        ". Files says why.",
      ]),
    work.readerFailure &&
      notice(
        "warning",
        `The notes were not read, since ${work.readerFailure}. Each is listed for you to read.`,
        again,
      ),
    work.isExample && notice("", "This is an invented hotel. Drop your own files to replace it."),
  ];
}

const notice = (tone: string, words: Child, action?: Child) =>
  h("div", { className: `notice ${tone}` }, h("div", null, words), action);
