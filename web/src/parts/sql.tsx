const keywords =
  "select|from|where|group|by|order|having|limit|join|left|right|inner|full|cross|on|using|as|and|or|not|in|is|null|" +
  "nulls|last|first|with|case|when|then|else|end|distinct|asc|desc|over|partition|qualify|filter|between|like|ilike|" +
  "union|all|exists|interval|true|false";
const token = new RegExp(`('(?:[^']|'')*'|"[^"]*"|\\b(?:${keywords}|\\d+(?:\\.\\d+)?)\\b)`, "i");

function classOf(piece: string): string | undefined {
  if (piece.startsWith('"')) return undefined;
  return /^['\d]/.test(piece) ? "constant" : "keyword";
}

export function Sql({ text }: { text: string }) {
  return (
    <pre class="sql">
      {text.split(token).map((piece, i) =>
        i % 2 ? (
          <span key={i} class={classOf(piece)}>
            {piece}
          </span>
        ) : (
          piece
        ),
      )}
    </pre>
  );
}
