import { openSample } from "./actions";
import { chooseFiles } from "./files";
import { Icon } from "./parts/icon";
import { ProgressBar } from "./parts/progress";
import type { ServerState } from "./protocol";
import type { Transfer } from "./store";
import { bytes } from "./words";

export function Welcome({ server, transfer }: { server: ServerState; transfer?: Transfer }) {
  return (
    <main class="welcome">
      <h1>Ask your data a question</h1>
      <p class="lead">Write it in plain English. Get a computed answer, a chart and the query behind it.</p>
      {transfer ? (
        <div class="drop-zone">
          <ProgressBar transfer={transfer} />
        </div>
      ) : (
        <button type="button" class="drop-zone" onClick={chooseFiles}>
          <span class="emblem">
            <Icon name="upload" />
          </span>
          <strong>
            Drop files anywhere, or <span class="link">choose them</span>
          </strong>
          <span class="quiet">CSV, Excel, JSON or Parquet, up to {bytes(server.most_upload_bytes)} each</span>
        </button>
      )}
      <p class="assurance">
        <Icon name="lock" /> Your files are read on this computer.
      </p>
      <h2 class="eyebrow">Or try a sample</h2>
      <div class="samples">
        {server.samples.map(({ title, summary }) => (
          <button type="button" key={title} disabled={!!transfer} onClick={() => openSample(title)}>
            <strong>
              <Icon name="table" /> {title}
            </strong>
            <span class="quiet">{summary}</span>
          </button>
        ))}
      </div>
    </main>
  );
}
