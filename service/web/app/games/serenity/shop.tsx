import type { serenity } from "/client/starkeeper.js";
import { Button } from "../../../kit/button.tsx";
import { confirm } from "../../../kit/dialog.tsx";
import { Stepper } from "../../../kit/fields.tsx";
import { FootBar, Panel, Screen } from "../../../kit/layout.tsx";
import { Loaded, TYPING_PAUSE, useLoad } from "../../../kit/load.tsx";
import { showOutcome } from "../../../kit/notify.ts";
import { Picker } from "../../../kit/picker.tsx";
import { Problem } from "../../../kit/problems.tsx";
import { listing } from "../../../kit/words.ts";
import { useDraft } from "../../cast/draft.tsx";
import { backToSheet } from "../../cast/sheet.tsx";
import { type Desk, ref } from "../../desk/desk.ts";
import { useSheet } from "../shared/sheets.ts";
import type { ToolProps } from "../things.ts";
import { useCatalogue } from "./catalogue.ts";
import { CHARACTER, credits } from "./words.ts";

const MOST_OF_ONE = 10_000;

export default function Shop({ desk, id }: ToolProps) {
  const loading = useSheet(desk, CHARACTER, id);
  const catalogue = useCatalogue(desk);
  const back = backToSheet(desk, id);
  return (
    <Screen title="Shop" about={loading.value && `${back.label} has ${credits(loading.value.credits)}.`} back={back}>
      <Loaded from={loading}>
        {(character) => (
          <Loaded from={catalogue}>
            {({ prices }) => <Counter desk={desk} id={id} character={character} prices={prices} />}
          </Loaded>
        )}
      </Loaded>
    </Screen>
  );
}

interface CounterProps {
  desk: Desk;
  id: string;
  character: serenity.Character;
  prices: serenity.Price[];
}

const groupOf = ({ category }: serenity.Price) => category || "Other";

function Counter({ desk, id, character, prices }: CounterProps) {
  const draft = useDraft(desk, `buy/${id}`, { counts: {} as Record<string, number> });
  const { counts } = draft.value;
  const setCount = (name: string, count: number) => draft.change({ counts: { ...counts, [name]: count } });
  const shelves = [...new Set(prices.map(groupOf))].flatMap((group) => prices.filter((one) => groupOf(one) === group));
  const basket = shelves.filter(({ name }) => counts[name] !== undefined);
  const items = basket.map(({ name }) => ({ name, quantity: counts[name] })).filter(({ quantity }) => quantity);
  const tryBuying = async (signal: AbortSignal) =>
    items.length ? desk.tryOut("serenity/purchases:make", { character, items }, signal) : undefined;
  const trial = useLoad(tryBuying, [character, JSON.stringify(items)], TYPING_PAUSE);
  const bought = trial.error || !items.length ? undefined : trial.value;
  const buy = async () => {
    const cost = `This costs ${credits(bought?.total)}, and nothing can be sold back.`;
    if (!desk.isGamekeeper && !(await confirm("Buy what is in the basket?", cost, "Buy"))) return;
    showOutcome(await desk.call("serenity/purchases:make", { character: ref(id), items }));
    draft.clear();
  };
  const gear = (bought?.character ?? character).gear ?? [];
  return (
    <>
      <div class="columns">
        <Panel title="For sale">
          <Picker
            of="goods"
            entries={shelves}
            listing={(price) => ({
              name: price.name,
              group: groupOf(price),
              price: credits(price.credits),
              effect: [price.unit && `For ${price.unit}`, counts[price.name] && `${counts[price.name]} in the basket`]
                .filter(Boolean)
                .join(" · "),
              isChosen: Boolean(counts[price.name]),
            })}
            onPick={({ name }) => setCount(name, Math.min((counts[name] ?? 0) + 1, MOST_OF_ONE))}
          />
          <p class="help">Weapons and armour have no listed price. The Gamekeeper hands them out, under Edit.</p>
        </Panel>
        <Panel title="Basket">
          {!basket.length && <p class="muted">Tap something that is for sale, to put it here.</p>}
          {basket.map(({ name, credits: each }) => (
            <Stepper
              key={name}
              label={name}
              help={`${credits(each)} each`}
              max={MOST_OF_ONE}
              value={counts[name] ?? 0}
              onChange={(count) => setCount(name, count)}
            />
          ))}
          {gear.length > 0 && (
            <p class="help">
              {bought ? "They will carry" : "They carry"} {listing(gear)}.
            </p>
          )}
        </Panel>
      </div>
      <FootBar>
        <Problem error={trial.error} />
        {!trial.error && (
          <span aria-live="polite">
            Left: <strong class="figure">{credits((bought?.character ?? character).credits)}</strong>
          </span>
        )}
        <Button look="primary" disabled={!bought || !trial.isCurrent} onPress={buy}>
          {bought ? `Buy for ${credits(bought.total)}` : "Buy"}
        </Button>
      </FootBar>
    </>
  );
}
