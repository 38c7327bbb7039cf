import { ask } from "../actions";
import { Icon } from "../parts/icon";
import { focusComposer } from "./composer";

export function Suggestions({ questions, layout }: { questions: string[]; layout: "list" | "chips" }) {
  if (questions.length === 0) return null;
  const choose = (question: string, event: MouseEvent) => {
    void ask(question);
    // The button is about to go, and the keyboard's place with it. A tap must not call up a phone's keyboard.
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
