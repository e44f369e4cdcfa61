import { ChartBar, Eye, Pause, Play, Trash2, Tv, UserRound } from "lucide";
import { Button, LinkButton } from "../../../kit/button.tsx";
import { ask, confirm, Dialog } from "../../../kit/dialog.tsx";
import { notify } from "../../../kit/notify.ts";
import { goInstead } from "../../address.ts";
import { namesById } from "../../club/members.ts";
import { GameDesk } from "../../desk/game-desk.ts";
import { TableDesk } from "../../desk/table-desk.ts";
import { Lazy } from "../../lazy.tsx";
import { Buttons } from "./buttons.tsx";
import type { DockProps } from "./dock.tsx";

const loadForecast = async () => ({ default: (await import("../../encounters/running-forecast.tsx")).RunningForecast });

/** The Gamekeeper's tab: the scene's own commands, and the buttons that every scene has, such as Pause. */
export function Gamekeeper({ desk, view, choosing }: DockProps) {
  const { recordId: id, scene, setAside } = view;
  const isOver = scene.turn?.over;
  const members = desk instanceof TableDesk ? desk.members.value : [];
  const names = namesById(members);
  const forecast = () =>
    void ask((close) => (
      <Dialog title="Forecast" onClose={close}>
        <Lazy load={loadForecast} props={{ desk, id }} />
      </Dialog>
    ));
  const pause = async () => {
    const outcome = await desk.setAside(id, !setAside);
    notify(setAside ? "Play goes on." : "Paused. Those in it can shop and heal until you carry on.", outcome);
  };
  const remove = async () => {
    if (!(await confirm(`Delete ${scene.title}?`, "Wounds and losses stay on everyone's sheets.", "Delete"))) return;
    notify(`Deleted ${scene.title}.`, await desk.remove(id));
    goInstead(desk.to("scenes"));
  };
  const isAlone = desk.playsAlone(id);
  const changeSeat = async (game: GameDesk) => {
    if (isAlone && !(await confirm("Be the Gamekeeper?", "You will see all its secrets.", "Show me"))) return;
    await game.setAlone(id, !isAlone);
  };
  return (
    <>
      <Buttons choosing={choosing} commands={choosing.offers.gamekeepers} />
      <div class="row">
        {!isOver && !view.kind.endsWith("Challenge") && (
          <Button look="quiet" icon={ChartBar} onPress={forecast}>
            Forecast
          </Button>
        )}
        {!isOver && (
          <Button look="quiet" icon={setAside ? Play : Pause} onPress={pause}>
            {setAside ? "Carry on" : "Pause"}
          </Button>
        )}
        {desk instanceof GameDesk && (
          <Button look="quiet" icon={UserRound} onPress={() => changeSeat(desk)}>
            {isAlone ? "Be the Gamekeeper" : "Play it alone"}
          </Button>
        )}
        <Button look="quiet" icon={Trash2} onPress={remove}>
          Delete
        </Button>
      </div>
      <h3 class="caption">See what others see</h3>
      <div class="row">
        {members
          .filter(({ role }) => role === "ROLE_PLAYER")
          .map((member) => (
            <LinkButton key={member.id} icon={Eye} to={desk.to("scenes", id, "as", member.id)}>
              {names.get(member.id)}
            </LinkButton>
          ))}
        <LinkButton icon={Eye} to={desk.to("scenes", id, "as")}>
          Everyone
        </LinkButton>
        <LinkButton icon={Tv} to={desk.to("tv")}>
          Big screen
        </LinkButton>
      </div>
    </>
  );
}
