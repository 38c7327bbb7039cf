import { Icon, type IconName } from "./icon";

interface Props {
  label: string;
  icon?: IconName;
  /** Where the label is not shown, it still names the button. */
  shows?: "label" | "wide" | "icon";
  isPrimary?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function Button({ label, icon, shows = "label", isPrimary, disabled, onClick }: Props) {
  return (
    <button
      type="button"
      class={isPrimary ? "button primary" : "button"}
      aria-label={label}
      title={shows === "icon" ? label : undefined}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {shows !== "icon" && <span class={shows === "wide" ? "wide-only" : undefined}>{label}</span>}
    </button>
  );
}
