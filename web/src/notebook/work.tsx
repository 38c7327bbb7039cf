// What was done for one question, in order.
import type { Entry, Work } from "../entry";
import { Icon } from "../parts/icon";
import { update } from "../store";
import { duration, grouped } from "../words";
import { QueryCell } from "./query";

export function showWork(entry: Entry) {
  update({ pane: "notebook" });
  // A narrow screen has to draw the pane first.
  requestAnimationFrame(() => {
    const work = document.querySelector<HTMLElement>(`.work[data-part="${entry.key}"]`);
    work?.focus({ preventScroll: true });
    work?.scrollIntoView();
  });
}

/** Time, tokens and cost. */
export function spending(entries: Entry[]): string {
  const sum = (figures: number[]) => figures.reduce((total, figure) => total + figure, 0);
  const timed = entries.flatMap((entry) => entry.seconds ?? []);
  const parts = timed.length > 0 ? [duration(sum(timed))] : [];
  const usage = entries.flatMap((entry) => entry.usage);
  const paid = usage.filter((one) => !one.from_cache);
  if (paid.length > 0) {
    const [input, output] = [sum(paid.map((one) => one.input_tokens)), sum(paid.map((one) => one.output_tokens))];
    parts.push(`${grouped(input)} tokens in, ${grouped(output)} out`);
    const prices = paid.flatMap((one) => one.dollars ?? []);
    if (prices.length > 0) parts.push(`$${sum(prices).toFixed(4)}`);
  } else if (usage.length > 0) {
    parts.push("a cached reply, at no cost");
  } else if (!entries.some((entry) => entry.work.some((one) => one.kind === "request"))) {
    parts.push("no tokens, no cost");
  }
  return parts.join(" · ");
}

function Cell({ entry, work, isBusy }: { entry: Entry; work: Work; isBusy: boolean }) {
  if (work.kind === "step") return <QueryCell entry={entry} step={work} isBusy={isBusy} />;
  return (
    <details class={work.kind} open={work.kind === "thinking" || undefined}>
      <summary>
        <Icon name="right" />
        {work.kind === "thinking" ? "The model's thinking, unchecked" : `What was sent to ${work.model}`}
      </summary>
      <div class="transcript">{work.text.trim()}</div>
    </details>
  );
}

export function WorkOf({ entry, place, isBusy }: { entry: Entry; place: number; isBusy: boolean }) {
  const outcome =
    entry.failure && { cancelled: "Stopped", declined: "Declined", failed: "Failed" }[entry.failure.fault];
  return (
    <article class="work" data-part={entry.key} aria-busy={!!entry.status} tabIndex={-1}>
      <h3>
        <span class="place">{place}</span>
        <span class="asked">{entry.isSql ? "Your query" : entry.text}</span>
      </h3>
      {entry.work.map((work, i) => (
        <Cell key={i} entry={entry} work={work} isBusy={isBusy} />
      ))}
      <p class="spending">
        {entry.status ? <span class="spinner" /> : [outcome, spending([entry])].filter(Boolean).join(" · ")}
      </p>
    </article>
  );
}
