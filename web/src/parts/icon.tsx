const PATHS = {
  games: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  odds: "M4 20v-5M9.3 20V5M14.7 20V9M20 20v-7",
  house: "M3 11l9-7 9 7M5.5 9.5V20h13V9.5M10 20v-6h4v6",
  table: "M3 11h18c0 4-2.5 6.5-5.5 7.5V20h-7v-1.5C5.5 17.5 3 15 3 11zM9 7.5l2-4 4 2-1 2",
  up: "M6 15l6-6 6 6",
  down: "M6 9l6 6 6-6",
  cross: "M6 6l12 12M18 6L6 18",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
