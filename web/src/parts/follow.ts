import { useLayoutEffect, useRef } from "preact/hooks";
import type { Entry } from "../entry";

/** For a pane: keeps the newest entry at its top as that grows, until the user scrolls by themselves. */
export function useFollowing(entries: Entry[]) {
  const pane = useRef<HTMLDivElement>(null);
  const newest = entries.at(-1)?.key;
  useLayoutEffect(() => {
    const scroller = pane.current;
    const entry = scroller?.querySelector<HTMLElement>(`[data-entry="${newest}"]`);
    if (!scroller || !entry?.parentElement) return;
    const observer = new ResizeObserver(() => scroller.scrollTo({ top: entry.offsetTop - 20 }));
    observer.observe(entry.parentElement);
    const listening = new AbortController();
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      scroller.addEventListener(type, () => observer.disconnect(), { passive: true, signal: listening.signal });
    }
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [newest]);
  return pane;
}
