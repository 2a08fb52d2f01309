// The form of house rules. All that it offers comes from the outline of the loaded rules.
import type { RenderableProps } from "preact";
import { contents } from "../contents";
import type { Outline } from "../engine/documents";
import { jsonJob, useAnswer } from "../engine/use_answer";
import { variantOf } from "../games";
import { usePage } from "../page";
import { Field, GamePicker, Tick } from "../parts/fields";
import { Icon } from "../parts/icon";
import type { House, RuleFile } from "../saved/formats";
import { type Entry, useEntries } from "../shelves";
import { customLines, rankOrder } from "./house_lines";

interface Props {
  house: House;
  onChange: (changed: Partial<House>) => void;
}

/** A custom is offered where it loads: on the set alone, and then with those already ticked. */
function Custom({ entry, house, onChange }: Props & { entry: Entry<RuleFile> }) {
  const { say } = usePage();
  const others = house.customs.filter(({ name }) => name !== entry.file.name);
  const checked = others.length < house.customs.length;
  const useFailure = (customs: RuleFile[]) => {
    const game = variantOf(house.base, "custom.rules", customs.flatMap(customLines));
    const { answer } = useAnswer(jsonJob("outline", [game]));
    return answer && answer.output === undefined;
  };
  const isForeign = useFailure([entry.file]) ?? true;
  const clashes = useFailure([...others, entry.file]) === true && !checked;
  return isForeign && !checked ? null : (
    <Tick
      checked={checked}
      disabled={clashes}
      onChange={(on) => onChange({ customs: on ? [...others, entry.file] : others })}
    >
      {entry.summary} {clashes && <small>{say("customClashes")}</small>}
    </Tick>
  );
}

function Ranks({ house, onChange, outline }: Props & { outline: Outline }) {
  const { say } = usePage();
  const order = rankOrder(house, outline);
  const words = new Map(
    outline.categories.map((rank) => [rank.name, say([rank.words, rank.words_zh])]),
  );
  const mover = (name: string, step: 1 | -1) => {
    const place = order.indexOf(name) + step;
    const moved = order.filter((other) => other !== name);
    moved.splice(place, 0, name);
    return (
      <button
        class="round"
        aria-label={say(step < 0 ? "moveUp" : "moveDown", name)}
        disabled={place < 0 || place >= order.length}
        onClick={() => onChange({ order: moved })}
      >
        <Icon name={step < 0 ? "up" : "down"} />
      </button>
    );
  };
  return (
    <ol class="ranks">
      {order.map((name) => (
        <li key={name}>
          <span>
            <b>{name}</b> <small>{words.get(name)}</small>
          </span>
          {mover(name, -1)}
          {mover(name, 1)}
        </li>
      ))}
    </ol>
  );
}

export function HouseForm({
  outline,
  children,
  ...props
}: RenderableProps<Props & { outline?: Outline }>) {
  const { say } = usePage();
  const { house, onChange } = props;
  const customs = useEntries(contents.customs);
  const hasPrizes = outline !== undefined && outline.prizes.length > 0;

  // A field shows what the rules have until it is changed, and again once it is emptied.
  const field = (key: string, label: string, given?: string | number | null, more = {}) => (
    <Field
      key={key}
      label={label}
      value={house.fields[key] ?? String(given ?? "")}
      example={String(given ?? "")}
      onChange={(typed) => onChange({ fields: { ...house.fields, [key]: typed } })}
      {...more}
    />
  );
  return (
    <div class="form">
      <div class="card controls">
        <GamePicker
          label={say("startFrom")}
          game={house.base}
          onChange={(base) => onChange({ base, order: [] })}
        />
        {field("title", say("title"), say("houseTitle"))}
        {hasPrizes && field("players", say("players"), outline.players, { isNumber: true })}
        {field("note", say("sheetNote"), "", { isWide: true })}
      </div>
      {hasPrizes && (
        <section class="card">
          <h2>{say("prizes")}</h2>
          <table class="prizes">
            <thead>
              <tr>
                {(["prize", "label", "stock", "worth"] as const).map((word) => (
                  <th key={word} scope="col">
                    {say(word)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {outline.prizes.map((prize) => (
                <tr key={prize.name}>
                  <th scope="row">{prize.name}</th>
                  {(["label", "stock", "worth"] as const).map((clause) => (
                    <td key={clause}>
                      {clause === "stock" && prize.contested
                        ? prize.stock
                        : field(
                            `${clause} ${prize.name}`,
                            `${prize.name}: ${say(clause)}`,
                            prize[clause],
                            {
                              isNumber: clause !== "label",
                              hidesLabel: true,
                            },
                          )}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
      {(hasPrizes || house.customs.length > 0) && (
        <section class="card">
          <h2>{say("customs")}</h2>
          {customs.map((entry) => (
            <Custom key={entry.file.name} entry={entry} {...props} />
          ))}
        </section>
      )}
      {outline && outline.numbers.length > 0 && (
        <section class="card">
          <h2>{say("numbers")}</h2>
          <div class="controls">
            {outline.numbers.map(({ name, value }) => field(`let ${name}`, name, value))}
          </div>
        </section>
      )}
      {outline && outline.categories.length > 1 && (
        <section class="card">
          <h2>{say("ranks")}</h2>
          <Ranks outline={outline} {...props} />
        </section>
      )}
      {children}
    </div>
  );
}
