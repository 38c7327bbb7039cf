import { useEffect, useState } from "preact/hooks";
import { ask, attempt } from "../actions";
import { call } from "../api";
import { Icon } from "../parts/icon";
import { focusComposer } from "./composer";

/** Questions about the tables of this `edition`, or ones that follow the entry `after`. */
export function useSuggestions(edition?: number, after?: number) {
  const [questions, setQuestions] = useState<string[]>([]);
  useEffect(() => {
    const suggesting = new AbortController();
    setQuestions([]);
    void attempt("No questions could be suggested", async () =>
      setQuestions(await call("suggestions", { after }, suggesting.signal)),
    );
    return () => suggesting.abort();
  }, [edition, after]);
  return questions;
}

interface Props {
  questions: string[];
  layout: "list" | "chips";
  after?: number;
}

export function Suggestions({ questions, layout, after }: Props) {
  if (questions.length === 0) return null;
  const choose = (question: string, event: MouseEvent) => {
    void ask(question, false, after);
    // The keyboard belongs where the conversation goes on. A tap must not call up a phone's keyboard.
    if (event.detail === 0) focusComposer();
  };
  return (
    <ul class={`suggestions ${layout}`} aria-label="Suggested questions">
      {questions.map((question) => (
        <li key={question}>
          <button type="button" onClick={(event) => choose(question, event)}>
            {question}
            {layout === "list" && <Icon name="arrow" />}
          </button>
        </li>
      ))}
    </ul>
  );
}
