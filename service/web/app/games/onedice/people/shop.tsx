import { PackageOpen } from "lucide";
import type { onedice } from "/client/starkeeper.js";
import { Budget } from "../../../../kit/bars.tsx";
import { Button } from "../../../../kit/button.tsx";
import { confirm } from "../../../../kit/dialog.tsx";
import { Stepper } from "../../../../kit/fields.tsx";
import { Empty, FootBar, Panel, Screen, Tabs } from "../../../../kit/layout.tsx";
import { Loaded, useLoad } from "../../../../kit/load.tsx";
import { showOutcome } from "../../../../kit/notify.ts";
import { Problem } from "../../../../kit/problems.tsx";
import { counted } from "../../../../kit/words.ts";
import { useDraft } from "../../../cast/draft.tsx";
import { backToSheet } from "../../../cast/sheet.tsx";
import { type Desk, ref } from "../../../desk/desk.ts";
import { useSheet } from "../../shared/sheets.ts";
import type { ToolProps } from "../../things.ts";
import { Basket, Changes, type Purchase, Shelves, useBasket } from "./market.tsx";
import { credits } from "./words.ts";
import "../../shared/shared.css";
import { NotLoaded } from "../../../../kit/load.tsx";

interface CounterProps {
  desk: Desk;
  id: string;
  character: onedice.Character;
}

export default function Shop({ desk, id, path: [side] }: ToolProps) {
  const loading = useSheet(desk, "onedice.Character", id);
  const isSelling = side === "sell";
  const tabs = [
    { to: desk.to("cast", id, "shop"), label: "Buy", isCurrent: !isSelling },
    { to: desk.to("cast", id, "shop", "sell"), label: "Sell", isCurrent: isSelling },
  ];
  const back = backToSheet(desk, id);
  const about = loading.value && `${back.label} has ${counted(loading.value.credits ?? 0, "credit")}.`;
  const Counter = isSelling ? Selling : Buying;
  return (
    <Screen title="Shop" about={about} back={back}>
      <Tabs label="Buy or sell" tabs={tabs} />
      <Loaded from={loading}>{(character) => <Counter desk={desk} id={id} character={character} />}</Loaded>
    </Screen>
  );
}

function Buying({ desk, id, character }: CounterProps) {
  const draft = useDraft(desk, `buy/${id}`, { purchases: [] as Purchase[] });
  const basket = useBasket(desk, character, draft.value.purchases);
  const { items, total, purse, left, loading } = basket;
  const onChange = (purchases: Purchase[]) => draft.change({ purchases });
  const buy = async () => {
    const cost = `This costs ${counted(total, "credit")}. A shop pays less for anything that is sold back.`;
    if (!desk.isGamekeeper && !(await confirm("Buy what is in the basket?", cost, "Buy"))) return;
    showOutcome(await desk.call("onedice/gear:buy", { character: ref(id), items }));
    draft.clear();
  };
  return (
    <>
      <div class="columns">
        <Panel title="For sale">
          <Shelves basket={basket} onChange={onChange} />
        </Panel>
        <Panel title="Basket">
          <Basket basket={basket} onChange={onChange} />
        </Panel>
      </div>
      <FootBar>
        <Budget label="Credits" spent={total} total={purse} />
        <Button look="primary" disabled={!items.length || left < 0 || Boolean(loading.value?.fault)} onPress={buy}>
          {items.length ? `Buy for ${credits(total)}` : "Buy"}
        </Button>
      </FootBar>
    </>
  );
}

const titleOf = ({ name, weapon }: onedice.Ware) => (weapon ? `${name} from ${weapon}` : name);

function Selling({ desk, id, character }: CounterProps) {
  const draft = useDraft(desk, `sell/${id}`, { counts: {} as Record<string, number> });
  const { counts } = draft.value;
  const shop = useLoad((signal) => desk.tryOut("onedice/shopChoices:list", { character }, signal), [character]);
  const goods = shop.value?.goods ?? [];
  const countOf = (good: onedice.Ware) => Math.min(counts[titleOf(good)] ?? 0, good.most);
  // Sell attachments first, while their weapons are still there.
  const chosen = goods.filter(countOf).sort((one, other) => other.weapon.length - one.weapon.length);
  const items = chosen.map((good) => ({ name: good.name, weapon: good.weapon, quantity: countOf(good) }));
  const quote = useLoad(
    async (signal) => (items.length ? desk.tryOut("onedice/gear:sell", { character, items }, signal) : undefined),
    [shop.value, counts],
  );
  const total = quote.value?.total ?? 0;
  const sell = async () => {
    if (!desk.isGamekeeper && !(await confirm("Sell these?", "Buying them back costs the full price.", "Sell"))) return;
    showOutcome(await desk.call("onedice/gear:sell", { character: ref(id), items }));
    draft.clear();
  };
  if (!shop.value) return <NotLoaded from={shop} />;
  if (!goods.length) {
    return (
      <Empty icon={PackageOpen} title="Nothing to sell" advice="What they buy, loot or are given can be sold here." />
    );
  }
  return (
    <>
      <Panel title="What a shop would pay">
        <p class="muted">Choose how many of each to sell. A weapon's attachments go with it, and are in its price.</p>
        <div class="steppers">
          {goods.map((good) => (
            <Stepper
              key={titleOf(good)}
              label={titleOf(good)}
              help={`${credits(good.price ?? 0)}${good.most > 1 ? ` each, of ${good.most}` : ""}`}
              value={countOf(good)}
              max={good.most}
              onChange={(count) => draft.change({ counts: { ...counts, [titleOf(good)]: count } })}
            />
          ))}
        </div>
        <Problem error={quote.error} />
        <Changes before={character} after={quote.value?.character ?? character} />
      </Panel>
      <FootBar>
        <span aria-live="polite">
          Purse afterwards: <strong class="figure">{credits((character.credits ?? 0) + total)}</strong>
        </span>
        <Button look="primary" disabled={!items.length || !quote.isCurrent || Boolean(quote.error)} onPress={sell}>
          {items.length ? `Sell for ${credits(total)}` : "Sell"}
        </Button>
      </FootBar>
    </>
  );
}
