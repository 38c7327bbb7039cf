// The page's own figures and labels. Every value from the data arrives spelled by the server.

export const grouped = (count: number) => count.toLocaleString("en-US");
export const counted = (count: number, noun: string) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function bytes(count: number): string {
  const [scale, unit] = count >= 1e9 ? [1e9, "GB"] : count >= 1e6 ? [1e6, "MB"] : [1e3, "kB"];
  return `${Number((count / scale).toFixed(count >= 1e9 ? 1 : 0))} ${unit}`;
}

export function duration(seconds: number): string {
  return seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;
}

export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["result"];
  return `${words.slice(0, 8).join("-")}.${extension}`;
}
