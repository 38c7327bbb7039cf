import { useLayoutEffect, useRef } from "preact/hooks";
import type { State } from "../store";

/** For a pane: keeps its newest part in view as that grows, until the user scrolls by themselves. */
export function useFollowing({ entries, newTable, server }: State) {
  const pane = useRef<HTMLDivElement>(null);
  const newest = newTable ? "files" : entries.at(-1)?.key;
  useLayoutEffect(() => {
    const scroller = pane.current;
    const part = scroller?.querySelector<HTMLElement>(`[data-part="${newest}"]`);
    if (!scroller || !part?.parentElement) return;
    const observer = new ResizeObserver(() =>
      scroller.scrollTo({ top: part.ariaBusy === "true" ? scroller.scrollHeight : part.offsetTop - 28 }),
    );
    observer.observe(part.parentElement);
    const listening = new AbortController();
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      scroller.addEventListener(type, () => observer.disconnect(), { passive: true, signal: listening.signal });
    }
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [newest, server?.edition]);
  return pane;
}
