import type { Transfer } from "../store";
import { bytes, capitalised } from "../words";
import { Button } from "./button";

export function ProgressBar({ transfer: { label, done, total, cancel } }: { transfer: Transfer }) {
  return (
    <div class="transfer">
      <strong>{capitalised(label)}</strong>
      <span class="quiet">{total > 0 && `${bytes(done)} of ${bytes(total)}`}</span>
      <Button label="Cancel" onClick={cancel} />
      {total > 0 ? (
        <progress key="known" aria-label={label} value={done} max={total} />
      ) : (
        <progress key="unknown" aria-label={label} />
      )}
    </div>
  );
}
