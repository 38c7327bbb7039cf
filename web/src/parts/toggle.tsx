interface Props {
  options: string[];
  chosen: string;
  onChoose: (option: string) => void;
}

export function Toggle({ options, chosen, onChoose }: Props) {
  return (
    <span class="toggle">
      {options.map((option) => (
        <button type="button" key={option} aria-pressed={option === chosen} onClick={() => onChoose(option)}>
          {option}
        </button>
      ))}
    </span>
  );
}
