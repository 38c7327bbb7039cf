const paths = {
  alert: "M8 14.5a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13ZM8 5v3.5M8 11h.01",
  arrow: "M3 8h10M9 4l4 4-4 4",
  close: "m4 4 8 8m0-8-8 8",
  down: "m4.5 6.5 3.5 3.5 3.5-3.5",
  download: "M8 2v8M5 7l3 3 3-3M2.5 11v2.5h11V11",
  edit: "m2.5 13.5.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6ZM9.3 4.2l2.5 2.5",
  eye: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8ZM8 10a2 2 0 1 0 0-4 2 2 0 0 0 0 4Z",
  info: "M8 14.5a6.5 6.5 0 1 0 0-13 6.5 6.5 0 0 0 0 13ZM8 7.5V11M8 5h.01",
  lock: "M3.5 7h9v6.5h-9ZM5.5 7V5a2.5 2.5 0 0 1 5 0v2",
  plus: "M8 3v10M3 8h10",
  restart: "M2.5 2.5V6H6M2.8 6a5.5 5.5 0 1 1-.2 3",
  right: "m6.5 4.5 3.5 3.5-3.5 3.5",
  send: "M8 13V3M4 7l4-4 4 4",
  sliders: "M2.5 5h6m3 0h2m-11 6h2m3 0h6M10 3v4M6 9v4",
  stop: "M4.5 4.5h7v7h-7Z",
  table: "M2 3h12v10H2ZM2 6.5h12M6 6.5V13",
  theme: "M13.5 9.5a5.75 5.75 0 0 1-7-7 5.75 5.75 0 1 0 7 7Z",
  upload: "M8 10V2.5M5 5.5l3-3 3 3M2.5 11v2.5h11V11",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
