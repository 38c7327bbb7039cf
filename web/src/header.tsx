import { download, setShare, startOver } from "./actions";
import type { Entry } from "./entry";
import { Button } from "./parts/button";
import { Icon } from "./parts/icon";
import type { Model, Share } from "./protocol";

const shares: Record<Share, { title: string; detail: string }> = {
  schema: { title: "Column names", detail: "The names and types of tables and columns. No values." },
  card: { title: "Summaries", detail: "Also counts, ranges, categories and values that you name. No rows." },
  rows: { title: "Some rows", detail: "Also a few sample values and the results of its queries." },
};

export function restoreTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem("theme") ?? "";
}

/** Switching back to the system's theme follows the system again. */
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const wanted = (localStorage.getItem("theme") ?? system) === "dark" ? "light" : "dark";
  if (wanted === system) localStorage.removeItem("theme");
  else localStorage.setItem("theme", wanted);
  restoreTheme();
}

function whoAnswers({ name, planner_first, is_private }: Model): string {
  if (!name) return "The built-in planner, with no model. Nothing leaves this computer.";
  const who = planner_first ? `The built-in planner, then ${name} for what it declines.` : `${name}.`;
  return `${who} ${is_private ? "It runs on this computer." : "It is sent your questions, and what you allow below."}`;
}

function ModelMenu({ model }: { model: Model }) {
  return (
    <>
      <button type="button" class="model-badge" popovertarget="model-menu">
        <Icon name={model.name && !model.is_private ? "eye" : "lock"} />
        <span class="model-name">{model.name ?? "Built-in planner"}</span>
        <span class="quiet wide-only">
          {model.name ? `sees ${shares[model.share].title.toLowerCase()}` : "nothing is shared"}
        </span>
        <Icon name="down" />
      </button>
      <div id="model-menu" class="menu" popover="auto">
        <h2 class="eyebrow">What answers</h2>
        <p>{whoAnswers(model)}</p>
        <fieldset>
          <legend class="eyebrow">What a model may see</legend>
          {(Object.keys(shares) as Share[]).map((level) => (
            <label key={level} class="choice">
              <input type="radio" name="share" checked={model.share === level} onChange={() => setShare(level)} />
              <strong>{shares[level].title}</strong>
              <span class="quiet">{shares[level].detail}</span>
            </label>
          ))}
        </fieldset>
      </div>
    </>
  );
}

export function Header({ model, entries }: { model: Model; entries: Entry[] }) {
  const clear = () => confirm("Clear this conversation? The files stay open.") && startOver();
  return (
    <header class="top">
      <span class="brand">
        <img src="/icon.svg" alt="" width="26" height="26" />
        <span class={entries.length > 0 ? "wide-only" : undefined}>sleuth</span>
      </span>
      <ModelMenu model={model} />
      {entries.some((entry) => entry.answer) && (
        <Button icon="download" label="Report" shows="wide" onClick={() => download("report", {}, "report.md")} />
      )}
      {entries.length > 0 && <Button icon="restart" label="Start over" shows="wide" onClick={clear} />}
      <Button icon="theme" label="Switch between light and dark" shows="icon" onClick={switchTheme} />
    </header>
  );
}
