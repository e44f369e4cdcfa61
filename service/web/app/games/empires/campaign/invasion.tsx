import { Swords } from "lucide";
import { type empires, StarkeeperError } from "/client/starkeeper.js";
import { Button } from "../../../../kit/button.tsx";
import { Toggle } from "../../../../kit/fields.tsx";
import { FootBar } from "../../../../kit/layout.tsx";
import { TYPING_PAUSE, useLoad } from "../../../../kit/load.tsx";
import { showOutcome } from "../../../../kit/notify.ts";
import { Problem } from "../../../../kit/problems.tsx";
import { percent } from "../../../../kit/words.ts";
import { useDraft } from "../../../cast/draft.tsx";
import { ref } from "../../../desk/desk.ts";
import { type Change, idOf, type Realm, saveAll } from "../realm.tsx";
import { BLANK_SIDE, forceOf, SidePanel } from "./forces.tsx";
import { useRoll } from "./rolling.tsx";

const BLANK = { attacker: BLANK_SIDE, defender: BLANK_SIDE, allied: false, waiveRespect: false, ending: "" };

/** Return how the invasion has ended, or an empty string if both sides can fight on. */
function endingOf({ attackerResult, defenderResult }: empires.ResolveInvasionResponse): string {
  if (attackerResult?.remaining) return defenderResult?.remaining ? "" : "The attacker wins: no defenders are left.";
  return defenderResult?.remaining ? "The defender holds: no attackers are left." : "Neither side has any troops left.";
}

export function Invasion({ realm }: { realm: Realm }) {
  const { desk } = realm;
  const draft = useDraft(desk, "empires/invasion", BLANK);
  const { allied, waiveRespect, ending } = draft.value;
  const { roll, telling } = useRoll(desk);
  const attacker = forceOf(realm, draft.value.attacker);
  const defender = forceOf(realm, draft.value.defender);
  const isCivilWar = attacker.kept !== undefined && attacker.kept.empire === defender.kept?.empire;
  const isReady = Boolean(attacker.force.units?.length && defender.force.units?.length) && !isCivilWar;
  const lack = isCivilWar ? "Choose armies of two empires." : "Each side needs troops.";
  const forces = { attacker: attacker.force, defender: defender.force, allied, waiveRespect };
  const trial = { ...forces, attackerShips: attacker.ships, defenderShips: defender.ships };
  const forecast = async (signal: AbortSignal) =>
    isReady ? desk.tryOut("empires/invasions:resolve", trial, signal) : undefined;
  const odds = useLoad(forecast, [JSON.stringify(trial), isReady], TYPING_PAUSE);
  const known = odds.isCurrent && !odds.error ? odds.value : undefined;
  const isForbidden = odds.error instanceof StarkeeperError && odds.error.reason === "INVALID_TARGET";

  const fight = async () => {
    const before = draft.value;
    const { reply, trace } = await roll("empires/invasions:resolve", {
      ...forces,
      attackerShips: attacker.ships.map((ship) => ref(idOf(ship))),
      defenderShips: defender.ships.map((ship) => ref(idOf(ship))),
    });
    const changes: Change[] = [];
    for (const [role, { kept }] of [
      ["attacker", attacker],
      ["defender", defender],
    ] as const) {
      const units = reply[role]?.units ?? [];
      const armies = kept?.empire.armies?.map((army) => (army === kept.army ? { ...army, units } : army));
      if (kept) changes.push({ empire: kept.empire, to: { armies } });
      else draft.change({ [role]: { ...before[role], units } });
    }
    const { undo } = await saveAll(desk, changes);
    draft.change({ ending: endingOf(reply) });
    const run = async () => {
      await undo?.run();
      draft.change(before);
    };
    showOutcome({ trace, undo: { isOpen: () => undo?.isOpen() ?? true, run } });
  };
  return (
    <>
      <p class="muted">Each round costs both sides troops. Fight on with the survivors until one side is gone.</p>
      <div class="halves">
        <SidePanel
          realm={realm}
          title="Attacker"
          side={draft.value.attacker}
          onChange={(attacker) => draft.change({ attacker, ending: "" })}
        />
        <SidePanel
          realm={realm}
          title="Defender"
          side={draft.value.defender}
          onChange={(defender) => draft.change({ defender, ending: "" })}
        />
      </div>
      <div>
        <Toggle label="They are allies" value={allied} onChange={(allied) => draft.change({ allied })} />
        {(isForbidden || waiveRespect) && (
          <Toggle
            label="Attack anyway"
            help="The attack goes ahead, though the attacker's government forbids it."
            value={waiveRespect}
            onChange={(waiveRespect) => draft.change({ waiveRespect })}
          />
        )}
        {telling}
      </div>
      <FootBar>
        <Problem error={odds.error} />
        <p class="small" aria-live="polite">
          {!isReady && (ending ? <strong>{ending}</strong> : lack)}
          {known && (
            <>
              Strength {known.attackerResult?.strength} against {known.defenderResult?.strength}.{" "}
              <strong>{percent(known.chance)}</strong> to win this round.
            </>
          )}
        </p>
        <Button look="primary" icon={Swords} disabled={!known} onPress={fight}>
          Fight a round
        </Button>
      </FootBar>
    </>
  );
}
