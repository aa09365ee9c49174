// The Files step: how each table was read, with every role and label open to correction.

import type { ColumnPreview, Fault, FilePreview, Pin, TablePreview } from "../runtime/calls.ts";
import { button, type Child, counted, h, menu, own, sentence } from "../runtime/dom.ts";
import { ask } from "./asking.ts";
import type { Session } from "./session.ts";

const IGNORE = "ignore";

export function filesView(session: Session): Child {
  const { exports, previous, previews, faults, outputs, isStale } = session.work;
  const previewOf = (name: string) => previews?.find((each) => each.name === name);
  const faultsOf = (name: string) => {
    const isHere = ({ source }: Fault) => source === name || /^[[:]/.test(after(name, source));
    const said = isStale ? [] : faults.filter(isHere);
    const told = new Set(said.map(({ message }) => message));
    const placed = ({ source, message }: Fault) =>
      source === name ? message : `${source}: ${message}`;
    return [...said.map(placed), ...(previewOf(name)?.faults ?? []).filter((f) => !told.has(f))];
  };
  const remove = (file: File) => session.change({ exports: exports.filter((f) => f !== file) });
  return [
    previous.length > 0 &&
      h(
        "section",
        { className: "file" },
        heading(
          previous.length === 1 ? (previous[0] as File).name : "An earlier check's folder",
          !outputs.length && (() => removePrevious(session)),
        ),
        h("p", { className: "quiet" }, "The earlier check. Its decisions and answers carry over."),
      ),
    exports.map((file) =>
      h(
        "section",
        { className: "file", ariaLabel: file.name },
        heading(file.name, () => remove(file)),
        faultsOf(file.name).map((fault) => h("p", { className: "fault" }, sentence(fault))),
        contents(previewOf(file.name), session),
      ),
    ),
  ];
}

async function removePrevious(session: Session) {
  const effect = "Its decisions and answers go with it, unless you have downloaded the project.";
  if (await ask("Remove the earlier check?", { remove: ["Remove it", effect] })) {
    session.change({ previous: [] });
  }
}

const after = (start: string, text: string) =>
  text.startsWith(start) ? text.slice(start.length) : "";

function heading(name: string, remove: (() => void) | false) {
  const removal =
    remove && Object.assign(button("Remove", remove), { ariaLabel: `Remove ${name}` });
  return h("header", null, h("h2", null, own(name)), removal);
}

function contents(file: FilePreview | undefined, session: Session): Child {
  return [
    file?.remark && h("p", { className: "quiet" }, sentence(file.remark)),
    file?.tables.map((table, at) => tableView(table, `${file.name}/${at}`, session)),
  ];
}

/** `place` names its controls, so that the focus can be given back after a redraw. */
function tableView(table: TablePreview, place: string, session: Session) {
  const role = menu(
    table.roles.map((each) => [each, each]),
    table.role,
    { name: place, onchange: () => session.pin({ key: table.roleKey, choice: role.value }) },
  );
  const [first, last] = table.rows.map((row) => row.toLocaleString("en"));
  const facts = [
    table.channel && ["Channel: ", own(table.channel), ". "],
    table.rows[1] > 0 && `Rows ${first} to ${last}`,
    table.rowsLeftOut > 0 && `, with ${counted(table.rowsLeftOut, "row")} left out`,
    table.rows[1] > 0 && ". ",
    table.evidence.length > 0 && sentence(`Why: ${table.evidence.join("; ")}`),
  ];
  const row = (cell: (column: ColumnPreview) => Child, tag: "th" | "td") =>
    h(
      "tr",
      null,
      table.columns.map((column) =>
        h(tag, { className: column.field === IGNORE ? "unused" : "" }, cell(column)),
      ),
    );
  const hasLabels = Object.keys(table.fields).length > 0;
  const grid = h(
    "table",
    null,
    h(
      "thead",
      null,
      row((column) => own(column.label), "th"),
      hasLabels && row((column) => labelMenu(table, column, place, session), "td"),
    ),
    h(
      "tbody",
      null,
      table.columns[0]?.cells.map((_, at) => row((column) => own(column.cells[at] ?? ""), "td")),
    ),
  );
  return h(
    "div",
    { className: "table" },
    h(
      "label",
      null,
      table.sheet ? ["The sheet ", h("b", null, own(table.sheet))] : "This table",
      " is read as ",
      role,
    ),
    h("p", { className: "quiet" }, facts),
    table.columns.length > 0 && h("div", { className: "scroll", tabIndex: 0 }, grid),
  );
}

function labelMenu(table: TablePreview, column: ColumnPreview, place: string, session: Session) {
  const fields = Object.entries(table.fields).sort(([, one], [, other]) =>
    one.localeCompare(other),
  );
  const chosen = menu([[IGNORE, "not used"], ...fields], column.field, {
    name: `${place}/${column.label}`,
    ariaLabel: `What "${column.label}" holds`,
    onchange: () => session.pin(...pinsFor(table, column, chosen.value)),
  });
  return [chosen, column.channel && h("small", null, "on ", own(column.channel))];
}

/** The column that had this label gives it up, unless the two belong to different channels. */
function pinsFor(table: TablePreview, column: ColumnPreview, field: string): Pin[] {
  const rivals = table.columns.filter(
    (each) => each.field === field && field !== IGNORE && each.channel === column.channel,
  );
  const pin = (each: ColumnPreview, choice: string) => ({ key: each.keys[field] ?? "", choice });
  return [...rivals.map((each) => pin(each, "")), pin(column, column.label)];
}
