import { useEffect, useState } from "preact/hooks";
import { ask } from "../actions";
import { chooseFiles } from "../files";
import { Button } from "../parts/button";

export const focusComposer = () => document.getElementById("question")?.focus();

interface Props {
  hasTables: boolean;
  isFollowUp: boolean;
  /** Set while a question is being answered. */
  stop?: () => void;
}

export function Composer({ hasTables, isFollowUp, stop }: Props) {
  const [text, setText] = useState("");
  const canSend = hasTables && !stop && text.trim() !== "";

  useEffect(() => {
    if (matchMedia("(pointer: fine)").matches) focusComposer();
  }, []);

  const send = () => {
    if (!canSend) return;
    void ask(text.trim());
    setText("");
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") stop?.();
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  };
  const invitation = isFollowUp ? "Ask a follow-up" : "Ask a question";

  return (
    <div class="composer">
      <Button icon="plus" label="Add files" shows="icon" onClick={chooseFiles} />
      <textarea
        id="question"
        aria-label="Question"
        rows={1}
        placeholder={hasTables ? invitation : "Add a file to ask about"}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {stop ? (
        <Button icon="stop" label="Stop" isPrimary onClick={stop} />
      ) : (
        <Button icon="send" label="Ask" shows="icon" isPrimary disabled={!canSend} onClick={send} />
      )}
    </div>
  );
}
