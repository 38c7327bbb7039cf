// What the server sends: src/ask/events.hpp, src/serve/views.hpp and src/serve/preview.hpp.

export type Share = "schema" | "card" | "rows";
export type Format = "number" | "money" | "percent" | "fraction";

export interface Grid {
  columns: { label: string; is_number: boolean }[];
  cells: string[][];
  total: number;
}

export interface Chart {
  kind: "bar" | "line" | "scatter";
  title: string;
  x_label: string;
  y_label: string;
  format: Format;
  unit: string;
  x: (string | number)[];
  x_cells: string[];
  x_format: Format;
  x_unit: string;
  series: { name: string; values: (number | null)[]; cells: string[] }[];
  highlight: string | null;
  markers: { x: string; label: string }[];
  truncated: boolean;
}

export interface Failure {
  fault: "failed" | "declined" | "cancelled";
  error: string;
  hint: string;
  suggestions: string[];
}

export interface Result extends Omit<Grid, "total"> {
  number: number;
  sql: string;
  purpose: string;
  seconds: number;
  result: { rows: unknown[][]; total: number; truncated: boolean };
}

export interface Answer {
  answered_by: string;
  answer: string;
  findings: string[];
  explanation: string;
  notes: string[];
  answer_step: number | null;
}

export interface Usage {
  from_cache: boolean;
  input_tokens: number;
  output_tokens: number;
  dollars: number | null;
}

export type AskEvent =
  | { type: "asked"; id: number; text: string; is_sql: boolean }
  | { type: "status"; text: string }
  | { type: "thinking"; text: string }
  | { type: "request"; model: string; text: string }
  | ({ type: "usage" } & Usage)
  | { type: "step"; number: number; sql: string }
  | ({ type: "result" } & Result)
  | ({ type: "text" } & Answer)
  | { type: "chart"; chart: Chart }
  | { type: "done"; seconds: number }
  | ({ type: "error"; seconds?: number } & Failure);

export interface Progress {
  label: string;
  done: number;
  total: number;
}

export type TransferEvent =
  ({ type: "progress" } & Progress) | ({ type: "refused"; file: string } & Failure) | ({ type: "error" } & Failure);

export interface Table {
  name: string;
  file: string;
  sheet: string;
  is_sample: boolean;
  rows: number;
  size: string;
  columns: number;
  notes: { text: string; assumed: boolean }[];
}

export interface Column {
  name: string;
  header: string;
  kind: string;
  type: string;
  missing: number;
  summary: string;
  is_histogram: boolean;
  bars: { label: string; count: number }[];
}

export interface Preview {
  head: Grid;
  columns: Column[];
}

export interface LocalModel {
  name: string;
  /** 0 where only a download would tell. */
  bytes: number;
}

export interface Model {
  planner_first: boolean;
  name: string | null;
  is_private: boolean;
  share: Share;
  download: LocalModel | null;
}

/** Empty or 0 for "work it out". */
export interface Reading {
  date_order: string;
  decimal: string;
  header_row: number;
  keep_totals: boolean;
}

export interface ServerState {
  /** Counts the changes of files, after which a table's name can mean other data. */
  edition: number;
  tables: Table[];
  reading: Reading;
  model: Model;
  entries: AskEvent[][];
  samples: { title: string; summary: string }[];
  most_upload_bytes: number;
}
