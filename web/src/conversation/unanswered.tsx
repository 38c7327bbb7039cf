// A question that was stopped, failed or was declined, and what can be done about it.
import { ask, downloadModelAndAsk } from "../actions";
import type { Entry } from "../entry";
import { Button } from "../parts/button";
import { FailureText } from "../parts/failure";
import { Icon } from "../parts/icon";
import { ProgressBar } from "../parts/progress";
import type { Failure, LocalModel } from "../protocol";
import type { State, Transfer } from "../store";
import { bytes } from "../words";
import { Suggestions } from "./suggestions";

function ModelOffer({ model, question, transfer }: { model: LocalModel; question: string; transfer?: Transfer }) {
  return (
    <div class="card offer">
      <div>
        <strong>Let a local model try it</strong>
        <p class="quiet">
          The model, {model.name}, is downloaded once and runs on this computer, so your data stays here.
        </p>
      </div>
      {transfer ? (
        <ProgressBar transfer={transfer} />
      ) : (
        <Button
          icon="download"
          label={model.bytes > 0 ? `Download the model (${bytes(model.bytes)})` : "Download the model"}
          isPrimary
          onClick={() => downloadModelAndAsk(question)}
        />
      )}
    </div>
  );
}

interface Props {
  entry: Entry;
  failure: Failure;
  isLast: boolean;
  state: State;
}

export function Unanswered({ entry, failure, isLast, state }: Props) {
  const again = isLast && <Button icon="restart" label="Try again" onClick={() => ask(entry.text, entry.isSql)} />;
  if (failure.fault === "cancelled") return <p class="working">Stopped. {again}</p>;
  const isDeclined = failure.fault === "declined";
  const model = isDeclined && state.server?.model.download;
  return (
    <>
      <div class={isDeclined ? "callout doubt" : "callout bad"}>
        <Icon name={isDeclined ? "info" : "alert"} />
        <div>
          <strong>{isDeclined ? "No answer, rather than a guess" : "That did not work"}</strong>
          {/* The hint would send the user to a terminal for what the button below does. */}
          <FailureText failure={model ? { ...failure, hint: "" } : failure} />
        </div>
        {!isDeclined && !entry.isSql && again}
      </div>
      {isLast && isDeclined && failure.suggestions.length > 0 && (
        <div>
          <h3 class="eyebrow">Try one of these</h3>
          <Suggestions questions={failure.suggestions} layout="list" />
        </div>
      )}
      {model && isLast && <ModelOffer model={model} question={entry.text} transfer={state.modelTransfer} />}
    </>
  );
}
