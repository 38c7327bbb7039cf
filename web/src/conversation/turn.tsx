// One question with its answer, as far as that has come.
import { useEffect, useState } from "preact/hooks";
import { ChartCard } from "../chart/card";
import { answeringResult, type Entry } from "../entry";
import { showWork } from "../notebook/work";
import { Icon } from "../parts/icon";
import { ResultTable } from "../parts/result";
import { Sql } from "../parts/sql";
import type { Answer } from "../protocol";
import type { State } from "../store";
import { capitalised } from "../words";
import { Suggestions, useSuggestions } from "./suggestions";
import { Unanswered } from "./unanswered";

/** A local model can be silent for a minute, so a clock shows that the page is alive. */
function Working({ status }: { status: string }) {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <p class="working">
      <span class="spinner" />
      {capitalised(status)}…{seconds >= 3 && ` ${seconds} s`}
    </p>
  );
}

function Evidence({ entry }: { entry: Entry }) {
  const result = answeringResult(entry);
  // A single value is in the sentence already.
  const isWorthATable = result && result.cells.length * result.columns.length > 1;
  const table = isWorthATable ? <ResultTable entry={entry} result={result} /> : undefined;
  if (entry.chart) return <ChartCard chart={entry.chart} table={table} />;
  return table && !entry.status ? <div class="card">{table}</div> : null;
}

function Answered({ entry, answer }: { entry: Entry; answer: Answer }) {
  return (
    <>
      <p class="sentence">{answer.answer}</p>
      {answer.findings.length > 0 && (
        <ul class="findings" aria-label="Key findings">
          {answer.findings.map((finding) => (
            <li key={finding}>{finding}</li>
          ))}
        </ul>
      )}
      <Evidence entry={entry} />
      {answer.notes.length > 0 && (
        <ul class="notes" aria-label="Notes">
          {answer.notes.map((note) => (
            <li key={note}>
              <Icon name="info" />
              {note}
            </li>
          ))}
        </ul>
      )}
      <p class="byline">
        <strong>Answered by {answer.answered_by === "builtin" ? "the built-in planner" : answer.answered_by}.</strong>{" "}
        {answer.explanation}{" "}
        <button type="button" class="link" onClick={() => showWork(entry)}>
          Show the work
        </button>
      </p>
    </>
  );
}

function FollowUps({ entry, edition }: { entry: Entry; edition?: number }) {
  return <Suggestions questions={useSuggestions(edition, entry.id)} layout="chips" after={entry.id} />;
}

interface Props {
  entry: Entry;
  place: number;
  isLast: boolean;
  state: State;
}

export function Turn({ entry, place, isLast, state }: Props) {
  return (
    <article class="turn" data-part={entry.key} aria-busy={!!entry.status}>
      <h2 class="question">
        <span class="place">{place}</span>
        {entry.isSql ? "Your query" : entry.text}
      </h2>
      {entry.isSql && <Sql text={entry.text} />}
      {entry.answer && <Answered entry={entry} answer={entry.answer} />}
      {entry.answer && !entry.status && <FollowUps entry={entry} edition={state.server?.edition} />}
      {entry.status && !entry.answer && <Working status={entry.status} />}
      {entry.failure && <Unanswered entry={entry} failure={entry.failure} isLast={isLast} state={state} />}
    </article>
  );
}
