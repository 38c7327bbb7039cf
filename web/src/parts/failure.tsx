import type { Failure } from "../protocol";
import { type Notice, update } from "../store";
import { capitalised } from "../words";
import { Button } from "./button";
import { Icon } from "./icon";

/** A message of the program's as a sentence, with what stands in backticks as code. */
export function Message({ text }: { text: string }) {
  // A first word such as "sales.csv" or "llama3:8b" is a name, whose case matters.
  const opening = /^[a-z]+[ ,]/.test(text) ? capitalised(text) : text;
  const pieces = (/[.?!]$/.test(text) ? opening : `${opening}.`).split(/`([^`]+)`/);
  return <>{pieces.map((piece, i) => (i % 2 ? <code key={piece}>{piece}</code> : piece))}</>;
}

export function FailureText({ failure }: { failure: Failure }) {
  return (
    <>
      <p>
        <Message text={failure.error} />
      </p>
      {failure.hint && (
        <p class="quiet">
          <Message text={failure.hint} />
        </p>
      )}
    </>
  );
}

export function Notices({ notices }: { notices: Notice[] }) {
  const dismiss = (notice: Notice) => update({ notices: notices.filter((other) => other !== notice) });
  return (
    <>
      {notices.map((notice) => (
        <div key={notice} class="toast callout bad" role="alert">
          <Icon name="alert" />
          <div>
            <strong>{notice.title}</strong>
            <FailureText failure={notice.failure} />
          </div>
          <Button icon="close" label="Dismiss" shows="icon" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </>
  );
}
