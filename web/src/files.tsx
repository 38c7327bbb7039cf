// The two ways in for a file: dropped anywhere, or chosen.
import { useEffect, useState } from "preact/hooks";
import { addFiles } from "./actions";
import { Icon } from "./parts/icon";

export function chooseFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => addFiles([...(input.files ?? [])]);
  input.click();
}

export function DropVeil() {
  // Each element that the pointer crosses is entered before the last one is left.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", act: (files: FileList) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          act(event.dataTransfer.files);
        },
        { signal: listening.signal },
      );
    on("dragenter", () => setDepth((now) => now + 1));
    on("dragleave", () => setDepth((now) => Math.max(0, now - 1)));
    on("dragover", () => {});
    on("drop", (files) => {
      setDepth(0);
      addFiles([...files]);
    });
    return () => listening.abort();
  }, []);
  return (
    <div class="veil" hidden={depth === 0}>
      <span class="emblem">
        <Icon name="upload" />
      </span>
      Drop to add to the notebook
    </div>
  );
}
