// What Python can be asked, and what it answers: see engine/calls.py.

export interface Calls {
  check: { given: Changes; value: Fault[] };
  preview: { given: Changes; value: FilePreview[] };
  project: { given: Changes; value: null };
  listNames: { given: null; value: Record<SplitBy, string[]> };
  list: { given: [SplitBy, string]; value: null };
  decide: { given: EditedPacket; value: Decided };
  estimate: { given: Question; value: Estimate };
  ask: { given: Question; value: Graded };
}

export type SplitBy = "property" | "channel";

export interface Fault {
  code: string;
  message: string;
  source: string;
}

export interface Edit {
  id: string;
  summary: string;
  decision: string;
  until: string;
  comment: string;
}

export interface Pin {
  key: string;
  choice: string;
}

export interface Changes {
  day: string;
  edits: Edit[];
  pins: Pin[];
}

export interface FilePreview {
  name: string;
  tables: TablePreview[];
  remark: string;
  faults: string[];
}

export interface TablePreview {
  sheet: string;
  role: string;
  roles: string[];
  roleKey: string;
  channel: string;
  evidence: string[];
  rows: [number, number];
  rowsLeftOut: number;
  fields: Record<string, string>;
  columns: ColumnPreview[];
}

export interface ColumnPreview {
  label: string;
  cells: string[];
  field: string;
  channel: string;
  keys: Record<string, string>;
}

export interface EditedPacket {
  original: { text: string; register_state: string };
  text: string;
  registerState: string;
}

export interface Answer {
  break_class: string;
  break_count: number;
  position: string;
  action: string;
  citation: string | null;
  why: string;
}

export interface Decided {
  answer: Answer;
  rule: string;
  lines: number[];
  notesLeft: number;
}

export interface Question {
  packet: EditedPacket;
  provider: string;
  baseUrl: string;
  model: string;
  apiKey: string;
  maxTokens: number;
}

export interface Estimate {
  prompt: string;
  host: string;
  inputTokens: number;
  mostUsd: number | null;
}

export interface Graded {
  reply: string;
  tokens: { input: number | null; output: number | null };
  usd: number | null;
  fault: string;
  answered: Answer | null;
  rechecked: Answer | null;
  wrongFields: string[];
  isEdited: boolean;
}
