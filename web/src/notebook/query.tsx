// One query with its result. Running an edit of it makes a new entry, so the first answer stays as it was.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../actions";
import type { Entry, Step } from "../entry";
import { Button } from "../parts/button";
import { ResultTable } from "../parts/result";
import { Sql } from "../parts/sql";
import { capitalised, duration } from "../words";

function Editor({ sql, isBusy, onClose }: { sql: string; isBusy: boolean; onClose: () => void }) {
  const [draft, setDraft] = useState(sql);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => field.current?.focus(), []);
  const canRun = !isBusy && draft.trim() !== "";
  const run = () => {
    void ask(draft, true);
    onClose();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") onClose();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && canRun) run();
  };
  return (
    <div class="editor">
      <textarea
        ref={field}
        class="sql"
        aria-label="SQL"
        spellcheck={false}
        autocapitalize="off"
        rows={draft.split("\n").length + 1}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <footer>
        <span class="quiet shortcut wide-only">Ctrl+Enter runs it</span>
        <Button label="Cancel" onClick={onClose} />
        <Button label="Run" isPrimary disabled={!canRun} onClick={run} />
      </footer>
    </div>
  );
}

function remarkOn(step: Step, entry: Entry): string {
  if (step.wasReplaced) return "replaced";
  if (step.result) return step.sql && duration(step.result.seconds);
  return entry.status ? "running" : "no result";
}

export function QueryCell({ entry, step, isBusy }: { entry: Entry; step: Step; isBusy: boolean }) {
  const [isEditing, setEditing] = useState(false);
  const header = useRef<HTMLElement>(null);
  const close = () => {
    setEditing(false);
    header.current?.querySelector("button")?.focus({ preventScroll: true });
  };
  return (
    <div class={step.wasReplaced ? "card query replaced" : "card query"}>
      <header class="caption" ref={header}>
        <strong>{capitalised(step.result?.purpose || (step.sql ? "query" : "the columns"))}</strong>
        <span class="quiet">{remarkOn(step, entry)}</span>
        {step.sql && <Button icon="edit" label="Edit" onClick={() => setEditing(!isEditing)} />}
      </header>
      {isEditing ? <Editor sql={step.sql} isBusy={isBusy} onClose={close} /> : step.sql && <Sql text={step.sql} />}
      {step.result && !step.wasReplaced && <ResultTable entry={entry} result={step.result} />}
    </div>
  );
}
